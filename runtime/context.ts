import { chmodSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Db, openDatabase } from '@/db/open';
import type { Channel, Context } from '@/lib/context';
import { BackstepError, causeOf } from '@/lib/errors';
import { startDeliverer } from './deliverer';
import {
  claudeDirOf,
  dataDirOf,
  type Env,
  homeOf,
  installRootOf,
  launcherOf,
  memoryGraphEnvOf,
  modelEnvOf,
} from './env';

export const DATABASE = 'backstep.db';

/** Git gets what it needs to run and to find the user's settings, and nothing that redirects it, such as GIT_DIR. */
const TO_RUN_GIT = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|PROGRAMDATA|TMPDIR|TEMP|SUDO_UID|DEVELOPER_DIR)$/i;
/** What signing, hooks and pushing need to reach the user's keys and agents. */
const TO_SIGN_AND_PUSH =
  /^(SSH_AUTH_SOCK|GIT_SSH(_COMMAND)?|(GIT|SSH)_ASKPASS|GNUPGHOME|GPG_TTY|(WAYLAND_)?DISPLAY|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|(HTTPS?|ALL|NO)_PROXY|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR)|LOCALAPPDATA|USER|TZ)$/i;
const GIT_SETTINGS =
  /^(APPDATA|XDG_CONFIG_HOME|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL))$/i;

/** Turns a process's environment into the context that `lib/` works in, creating Backstep's data folder on first use. */
export function openContext(env: Env, channel: Channel): Context {
  const dataDir = prepareDataDir(dataDirOf(env));
  return {
    db: openStore(dataDir, env),
    dataDir,
    home: homeOf(env),
    claudeDir: claudeDirOf(env),
    gitEnv: gitEnvOf(env),
    osUser: osUser(),
    channel,
    launcher: launcherOf(env),
    modelEnv: modelEnvOf(env),
    memoryGraph: memoryGraphEnvOf(env),
    now: Date.now,
    // The dashboard delivers by itself.
    onAnnounced: channel === 'browser' ? undefined : () => startDeliverer(env),
  };
}

/** The anchors' folder is made once the database is whole, and from then on proves that there was one. */
function openStore(dataDir: string, env: Env): Db {
  const [anchors, migrations] = [path.join(dataDir, 'anchors'), path.join(installRootOf(env), 'db', 'migrations')];
  const db = openDatabase(path.join(dataDir, DATABASE), migrations, { existed: existsSync(anchors) });
  mkdirSync(anchors, { recursive: true });
  return db;
}

function gitEnvOf(env: Env): Record<string, string> {
  const passes = (name: string): boolean =>
    TO_RUN_GIT.test(name) || (!env.BACKSTEP_USER_HOME && (GIT_SETTINGS.test(name) || TO_SIGN_AND_PUSH.test(name)));
  const passed = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && passes(name) ? [[name, value]] : [],
  );
  return { ...Object.fromEntries(passed), HOME: homeOf(env) };
}

function prepareDataDir(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    return realpathSync.native(folder);
  } catch (error) {
    throw new BackstepError('data-folder-unusable', { path: folder, cause: causeOf(error) });
  }
}

function osUser(): string {
  try {
    return os.userInfo().username;
  } catch {
    // Containers often run as a user that has a number and no name.
    return `uid ${process.getuid?.()}`;
  }
}
