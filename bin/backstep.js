#!/usr/bin/env node
import { fileURLToPath } from 'node:url';

process.env.BACKSTEP_INSTALL_ROOT = fileURLToPath(new URL('..', import.meta.url));
await import('../dist/cli/main.js');
