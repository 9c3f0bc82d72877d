import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Context } from '../context';
import { BackstepError, causeOf } from '../errors';
import { LIMITS, MB } from '../limits';

const TIMEOUT_MS = 300_000;
const MOST_CAUSE_SHOWN = 500;

function wordsOf(command: string | undefined): [program: string, ...args: string[]] {
  if (!command) throw new BackstepError('rule-command-unset');
  if (!command.startsWith('[')) return [command];
  try {
    const [program, ...args]: unknown[] = JSON.parse(command);
    if (typeof program === 'string' && args.every((word) => typeof word === 'string')) return [program, ...args];
  } catch {
    // Not JSON: the same advice applies.
  }
  throw new BackstepError('rule-command-invalid');
}

/** Runs with no shell, and in an empty folder, so that no project's `.env` can point it elsewhere. */
async function run(ctx: Context, folder: string, args: string[]): Promise<void> {
  const [program, ...first] = wordsOf(ctx.memoryGraph.command);
  const child = spawn(program, [...first, ...args], {
    cwd: folder,
    env: ctx.memoryGraph.variables as NodeJS.ProcessEnv,
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
    // Out of reach of the terminal's Ctrl+C, which would stop an import halfway.
    detached: args[0] === 'import',
  });
  let said = '';
  child.stderr.setEncoding('utf8').on('data', (chunk) => {
    said = (said + chunk).slice(-MOST_CAUSE_SHOWN);
  });
  const [status, signal] = await once(child, 'close');
  if (status !== 0) throw new Error(said.trim().split('\n').at(-1) || `${signal ?? `exit status ${status}`}`);
}

async function withFile<T>(ctx: Context, work: (file: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(ctx.dataDir, 'memorygraph-'));
  try {
    return await work(path.join(folder, 'memories.json'));
  } catch (error) {
    throw error instanceof BackstepError ? error : new BackstepError('rule-command-failed', { cause: causeOf(error) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function exportMemories(ctx: Context): Promise<Buffer> {
  return withFile(ctx, async (file) => {
    await run(ctx, path.dirname(file), ['export', '--format', 'json', '--output', file]);
    if ((await stat(file)).size > LIMITS.commandExportBytes)
      throw new BackstepError('rule-export-too-large', {
        name: 'memorygraph export',
        limit: LIMITS.commandExportBytes / MB,
      });
    return readFile(file);
  });
}

export function importMemories(ctx: Context, text: string): Promise<void> {
  return withFile(ctx, async (file) => {
    await writeFile(file, text);
    await run(ctx, path.dirname(file), ['import', '--format', 'json', '--input', file]);
  });
}
