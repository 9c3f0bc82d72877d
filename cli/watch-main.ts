import { parentPort } from 'node:worker_threads';
import { watchProjects } from '@/lib/capture/watch';
import { noticeOf } from '@/lib/errors';
import { openContext } from '@/runtime/context';

// The watcher's own timers hold no thread open.
parentPort?.ref();
watchProjects(openContext(process.env, 'browser'), (error) => parentPort?.postMessage(noticeOf(error)));
