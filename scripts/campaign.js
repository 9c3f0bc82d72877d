// `npm run campaign [-- --operations 1000 --seed 7 --fault full-project --only checkpoint]`
import { ensureInstalled } from './setup.js';
import { run } from './shell.js';

ensureInstalled();
const { bundle } = await import('./bundle.js');
await bundle(['cli/main.ts'], '.cache/campaign/programs/cli');
await bundle(['tests/faults/campaign/moment.ts'], '.cache/campaign/programs/tests/faults/campaign');
await bundle(['tests/faults/campaign/main.ts'], '.cache/campaign');
run(process.execPath, ['.cache/campaign/main.js', ...process.argv.slice(2)]);
