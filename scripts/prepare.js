// npm runs this after installing in a checkout, before packing, and in its own temporary clone of a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { ensureBuilt, ensureInstalled } from './setup.js';
import { root } from './shell.js';

// For `npm install -g <git url>`, npm passes --global on to the install in its clone. That inner install skips the
// development dependencies, and links the doomed clone into the prefix.
const leakedGlobal = path.basename(root).startsWith('git-clone') && process.env.npm_config_global === 'true';

function replaceLinkToClone() {
  const installed = path.join(
    process.env.npm_config_global_prefix ?? '',
    process.platform === 'win32' ? '' : 'lib',
    'node_modules',
    'backstep',
  );
  if (
    !lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() ||
    realpathSync(installed) !== realpathSync(root)
  )
    return;
  rmSync(installed);
  mkdirSync(installed);
}

if (leakedGlobal) replaceLinkToClone();
if (!existsSync(path.join(root, 'node_modules', 'next'))) ensureInstalled();
ensureBuilt();
