// `npm test`: everything that CI runs, from a bare clone on.
import { ensureBrowser } from './browser.js';
import { ensureBuilt, ensureInstalled } from './setup.js';
import { npm } from './shell.js';

ensureInstalled();
ensureBrowser();
ensureBuilt();
for (const script of ['lint', 'typecheck', 'test:unit', 'test:e2e']) npm(['run', script]);
