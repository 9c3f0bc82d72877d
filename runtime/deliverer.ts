import { spawn } from 'node:child_process';
import path from 'node:path';
import { dataDirOf, type Env, installRootOf } from './env';

/** Sends webhooks and shared entries in a process that no command waits for. If it cannot start, they go out later. */
export function startDeliverer(env: Env): void {
  const root = installRootOf(env);
  spawn(process.execPath, [path.join(root, 'dist', 'cli', 'deliver-main.js')], {
    cwd: root,
    env: { ...env, BACKSTEP_HOME: dataDirOf(env) } as Env as NodeJS.ProcessEnv,
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', () => undefined)
    .unref();
}
