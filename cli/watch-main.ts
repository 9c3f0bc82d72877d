import { parentPort } from 'node:worker_threads';
import { watchProjects } from '@/lib/capture/watch';
import { noticeOf } from '@/lib/errors';
import { openContext } from '@/runtime/context';

// This keeps the thread alive, which the watcher's own timers do not.
parentPort?.ref();
watchProjects(openContext(process.env, 'browser'), (error) => parentPort?.postMessage(noticeOf(error)));
