#!/usr/bin/env node
if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`Backstep needs Node 26 or later, and ${process.execPath} is ${process.version}.`);
  process.exit(1);
}
process.env.BACKSTEP_INSTALL_ROOT = require('node:path').dirname(__dirname);
// An agent waits for the hook on every edit, so it skips the rest of the command line.
require(process.argv.slice(2).join(' ') === 'hook' ? '../dist/cli/hook-main.js' : '../dist/cli/main.js');
