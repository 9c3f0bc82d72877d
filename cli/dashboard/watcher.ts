import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { type Notice, noticeOf } from '@/lib/errors';
import { installRootOf } from '@/runtime/env';
import { warn } from '../output';

const RESTART_MS = 15_000;

/** Captures edits in a thread of its own, so that no page waits for it. */
export function keepWatching(): void {
  const file = path.join(installRootOf(process.env), 'dist', 'cli', 'watch-main.js');
  new Worker(file, { resourceLimits: { maxYoungGenerationSizeMb: 3 } })
    .on('message', (problem: Notice) => warn([problem]))
    .on('error', (error) => warn([noticeOf(error)]))
    .on('exit', () => setTimeout(keepWatching, RESTART_MS).unref())
    .unref();
}
