import { runHook } from './commands/hook-run';

await runHook();
