import { setFlagsFromString } from 'node:v8';
import { closeCodeCache } from '@/runtime/code-cache';

/** By then the first page and what it asks for have been served. */
const WARM_UP_MS = 2000;

/** Call it at the first request. */
export function endWarmUpSoon(shared: boolean): void {
  setTimeout(() => {
    // This comes first, because V8 takes compiled code back only under the flags that it was saved with.
    closeCodeCache();
    // V8 lets garbage grow to four times what is in use. A shared server needs the speed that this buys, and a laptop the memory.
    if (!shared) setFlagsFromString('--heap-growing-percent=15');
  }, WARM_UP_MS).unref();
}
