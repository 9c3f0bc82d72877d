import os from 'node:os';
import path from 'node:path';
import type { ModelEnv } from '@/lib/context';
import { realPathOf } from '@/lib/files/read';
import type { MemoryGraphEnv } from '@/lib/rule-stores/store';

export type Env = Record<string, string | undefined>;

/** BACKSTEP_USER_HOME is how the demo stands in a scratch home. */
export function homeOf(env: Env): string {
  const home = path.resolve(env.BACKSTEP_USER_HOME || env.HOME || os.homedir());
  return realPathOf(home) ?? home;
}

export function dataDirOf(env: Env): string {
  return path.resolve(env.BACKSTEP_HOME || path.join(homeOf(env), '.backstep'));
}

/** The demo sees none of the user's. */
export function claudeDirOf(env: Env): string {
  const moved = !env.BACKSTEP_USER_HOME && env.CLAUDE_CONFIG_DIR;
  return moved ? path.resolve(env.BACKSTEP_START_DIR ?? '.', moved) : path.join(homeOf(env), '.claude');
}

/** Where Backstep itself is. `bin/backstep.js` sets it; the tests and benchmarks run in it. */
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
  // On Windows too the shell is a POSIX one, Git Bash, which knows a path by its forward slashes.
  const quoted = (file: string): string => `'${file.replaceAll(path.sep, '/').replaceAll("'", "'\\''")}'`;
  const usual = dataDirOf(env) === path.join(homeOf(env), '.backstep') && !env.BACKSTEP_USER_HOME;
  const program = [process.execPath, path.join(installRootOf(env), 'bin', 'backstep.js')].map(quoted);
  return [...(usual ? [] : [`BACKSTEP_HOME=${quoted(dataDirOf(env))}`]), ...program].join(' ');
}

/** The demo sees none of the user's MemoryGraph. */
export function memoryGraphEnvOf(given: Env): MemoryGraphEnv {
  const env = given.BACKSTEP_USER_HOME ? {} : given;
  const home = homeOf(given);
  const place = (file: string): string =>
    path.resolve(
      env.BACKSTEP_START_DIR ?? '.',
      file.replace(/^~(?=$|[/\\])/, () => home),
    );
  const command = env.BACKSTEP_MEMORYGRAPH_COMMAND?.trim() || undefined;
  const sqliteFile = place(env.MEMORY_SQLITE_PATH || '~/.memorygraph/memory.db');
  const variables = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('BACKSTEP_')));
  return {
    sqliteFile,
    falkorFile: place(env.MEMORY_FALKORDBLITE_PATH || env.FALKORDBLITE_PATH || '~/.memorygraph/falkordblite.db'),
    backend: env.MEMORY_BACKEND?.trim().toLowerCase() || undefined,
    command: command && /^[~.]/.test(command) ? place(command) : command,
    variables: { ...variables, ...(env.MEMORY_SQLITE_PATH && { MEMORY_SQLITE_PATH: sqliteFile }) },
  };
}
