import { parentPort } from 'node:worker_threads';
import { watchProjects } from '@/lib/capture/watch';
import { noticeOf } from '@/lib/errors';
import { openContext } from '@/runtime/context';

// Waiting to be stopped also keeps the thread alive, which the watcher's own timers do not.
parentPort?.on('message', () => process.exit());
watchProjects(openContext(process.env, 'browser'), (error) => parentPort?.postMessage(noticeOf(error)));
