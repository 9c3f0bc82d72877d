// npm runs this after installing in a checkout, before packing, and in its own temporary clone of a git URL.
import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { ensureBuilt, ensureInstalled } from './setup.js';
import { root } from './shell.js';

// For `npm install -g <git url>`, npm passes --global on to the install in its clone. That inner install skips the
// development dependencies, links the doomed clone into the prefix, and deletes the dependencies already unpacked there.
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

/** This build serves this machine alone, so it can carry the native library. */
function carryRuntimeDependencies() {
  /** @type {{ packages: Record<string, { dev?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(path.join(root, 'package-lock.json'), 'utf8'));
  const needed = Object.keys(packages).filter(
    (folder) => folder && !packages[folder]?.dev && existsSync(path.join(root, folder)),
  );
  for (const folder of needed) cpSync(path.join(root, folder), path.join(root, 'dist', folder), { recursive: true });
}

if (leakedGlobal) replaceLinkToClone();
if (!existsSync(path.join(root, 'node_modules', 'next'))) ensureInstalled();
ensureBuilt();
if (leakedGlobal) carryRuntimeDependencies();
