// `npm run bench [-- --scale 10 --seed 7 --only pages --peers DIR]`
import { ensureBrowser } from './browser.js';
import { ensureBuilt, ensureInstalled } from './setup.js';
import { run } from './shell.js';

ensureInstalled();
ensureBrowser();
ensureBuilt();
const { bundle } = await import('./bundle.js');
await bundle(['bench/main.ts'], '.cache/bench', ['@playwright/test']);
run(process.execPath, ['.cache/bench/main.js', ...process.argv.slice(2)]);
