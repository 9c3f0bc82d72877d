import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

/**
 * Runs one real process of the product: the command line, the hook (given `input`), or `program`.
 * `meanwhile` gets the child, and a way to ask whether it is still running.
 */
export async function launch(site, { args, input, program = 'cli/main.js' }, meanwhile) {
  const words = [path.join(site.programs, program), ...args, ...(input ? [] : ['--json', '--yes'])];
  const child = spawn(process.execPath, words, { cwd: site.root, env: site.env, ...site.user });
  const said = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (chunk) => {
      said[stream] += chunk;
    });
  child.stdin.on('error', () => undefined).end(input);
  const [[status, signal]] = await Promise.all([
    once(child, 'close'),
    meanwhile?.(child, () => child.exitCode === null && child.signalCode === null),
  ]);
  const json = !signal && said.stdout ? JSON.parse(said.stdout) : undefined;
  const output = said.stdout + said.stderr;
  // The hook exits with 0 whatever happens, and reports on stderr.
  const error = json?.error ?? (!signal && (status || (input && output)) ? { message: output } : undefined);
  return { status, signal, json, error, output };
}
