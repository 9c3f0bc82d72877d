#!/usr/bin/env node
import { fileURLToPath } from 'node:url';

process.env.BACKSTEP_INSTALL_ROOT = fileURLToPath(new URL('..', import.meta.url));
// An agent waits for the hook on every edit, so it skips the rest of the command line.
await import(process.argv.slice(2).join(' ') === 'hook' ? '../dist/cli/hook-main.js' : '../dist/cli/main.js');
