import { openCodeCache } from '@/runtime/code-cache';

openCodeCache();
void import('./run').then(({ run }) => run());
