// `npm run quality -- [--list] DIR...`
import path from 'node:path';
import { ensureInstalled } from './setup.js';
import { root, run } from './shell.js';

ensureInstalled();
const { bundle } = await import('./bundle.js');
await bundle(['bench/quality.ts'], '.cache/quality');
run(process.execPath, [path.join(root, '.cache/quality/quality.js'), ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD ?? process.cwd(),
});
