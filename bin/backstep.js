#!/usr/bin/env node
import module from 'node:module';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
process.env.BACKSTEP_INSTALL_ROOT = root;
// Node 22 and later. It is kept beside the code, where only someone who could change the code can write.
module.enableCompileCache?.(`${root}.cache/compiled`);
// An agent waits for the hook on every edit, so it skips the rest of the command line.
await import(process.argv.slice(2).join(' ') === 'hook' ? '../dist/cli/hook-main.js' : '../dist/cli/main.js');
