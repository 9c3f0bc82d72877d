import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');

/**
 * Runs a command in the checkout, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** For setup work, whose chatter must stay out of what the caller reads from stdout. */
export const toStderr = /** @type {import('node:child_process').SpawnSyncOptions} */ ({ stdio: ['ignore', 2, 2] });

/**
 * The npm that started this script, or else the one on PATH.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function npm(args, options) {
  // On Windows the one on PATH is a batch file, which only a shell can start.
  const besideNode = path.join(path.dirname(process.execPath), 'node_modules', 'npm', 'bin', 'npm-cli.js');
  const cli = process.env.npm_execpath ?? (process.platform === 'win32' ? besideNode : undefined);
  if (cli) run(process.execPath, [cli, ...args], options);
  else run('npm', args, options);
}
