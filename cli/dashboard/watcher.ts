import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { type Notice, noticeOf } from '@/lib/errors';
import { installRootOf } from '@/runtime/env';
import { warn } from '../output';

const RESTART_MS = 15_000;

let running: Worker | undefined;

/** Captures edits in a thread of its own, so that no page waits for it. */
export function keepWatching(): void {
  const file = path.join(installRootOf(process.env), 'dist', 'cli', 'watch-main.js');
  running = new Worker(file, { resourceLimits: { maxYoungGenerationSizeMb: 3 } })
    .on('message', (problem: Notice) => warn([problem]))
    .on('error', (error) => warn([noticeOf(error)]))
    .on('exit', () => {
      running = undefined;
      setTimeout(keepWatching, RESTART_MS).unref();
    });
  running.unref();
}

/** The thread ends itself. libsql aborts the process if one is ended from outside in the middle of a query. */
export async function stopWatching(): Promise<void> {
  running?.postMessage('stop');
  if (running) await once(running, 'exit');
}
