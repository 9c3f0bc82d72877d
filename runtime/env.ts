import os from 'node:os';
import path from 'node:path';
import type { ModelEnv } from '@/lib/context';
import { realPathOf } from '@/lib/files/read';

export type Env = Record<string, string | undefined>;

/** BACKSTEP_USER_HOME is how the demo stands in a scratch home. */
export function homeOf(env: Env): string {
  const home = path.resolve(env.BACKSTEP_USER_HOME || env.HOME || os.homedir());
  return realPathOf(home) ?? home;
}

export function dataDirOf(env: Env): string {
  return path.resolve(env.BACKSTEP_HOME || path.join(homeOf(env), '.backstep'));
}

/** Where Backstep itself is. `bin/backstep.js` sets it; under `next dev` it is the working folder. */
export function installRootOf(env: Env): string {
  return env.BACKSTEP_INSTALL_ROOT ?? process.cwd();
}

export function modelEnvOf(env: Env): ModelEnv {
  return {
    model: env.BACKSTEP_MODEL,
    url: env.BACKSTEP_MODEL_URL,
    key: env.BACKSTEP_MODEL_KEY,
    anthropicKey: env.ANTHROPIC_API_KEY,
    seconds: env.BACKSTEP_MODEL_TIMEOUT,
  };
}

export function launcherOf(env: Env): string {
  const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  const usual = dataDirOf(env) === path.join(homeOf(env), '.backstep') && !env.BACKSTEP_USER_HOME;
  const program = [process.execPath, path.join(installRootOf(env), 'bin', 'backstep.js')].map(quoted);
  return [...(usual ? [] : [`BACKSTEP_HOME=${quoted(dataDirOf(env))}`]), ...program].join(' ');
}
