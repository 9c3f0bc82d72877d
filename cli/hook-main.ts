import { runHook } from './commands/hook-run';

void runHook();
