// `npm start` serves the demo, and `npm start -- DIR` a project, installing and building first where needed.
import { pathToFileURL } from 'node:url';
import { ensureBuilt, ensureInstalled } from './setup.js';
import { root } from './shell.js';

ensureInstalled();
ensureBuilt();

const args = process.argv.slice(2);
const namesFolder = args.some((arg, at) => !arg.startsWith('-') && !['--port', '--lang'].includes(args[at - 1] ?? ''));
process.argv.splice(2, 0, namesFolder ? 'serve' : 'demo');
// npm runs scripts in the checkout, but DIR is relative to where it was typed.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(`${root}/bin/backstep.js`).href);
