// Confirms a plan, and is killed once the given number of its steps are done.
import { confirm } from '@/lib/operations/confirm';
import { openContext } from '@/runtime/context';

const [plan, steps] = process.argv.slice(2);
const onProgress = (done) => done === Number(steps) && process.kill(process.pid, 'SIGKILL');
await confirm({ ...openContext(process.env, 'cli'), onProgress }, plan, 'doomed');
