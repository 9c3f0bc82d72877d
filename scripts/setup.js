import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { npm, root, run, toStderr } from './shell.js';

const BUILD_INPUTS = [
  'app',
  'cli',
  'components',
  'db',
  'demo',
  'lib',
  'messages',
  'public',
  'runtime',
  'scripts',
  'next.config.js',
  'package.json',
  'package-lock.json',
];

/**
 * Does `work` unless it was last done for the same content of `inputs`.
 * @param {string} stampFile
 * @param {string[]} inputs
 * @param {() => void} work
 */
function whenChanged(stampFile, inputs, work) {
  const hash = createHash('sha256');
  /** @param {string} name */
  const add = (name) => {
    const file = path.join(root, name);
    if (!statSync(file).isDirectory()) hash.update(name).update(readFileSync(file));
    else for (const inner of readdirSync(file).sort()) add(`${name}/${inner}`);
  };
  inputs.forEach(add);
  const [stamp, digest] = [path.join(root, stampFile), hash.digest('hex')];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  work();
  writeFileSync(stamp, digest);
}

export function ensureInstalled() {
  whenChanged('node_modules/.installed', ['package-lock.json'], () => {
    console.error('Installing dependencies…');
    // The flags undo what npm passes down when it installs Backstep globally from a git URL.
    npm(
      [
        'ci',
        '--global=false',
        `--prefix=${root}`,
        '--include=dev',
        '--ignore-scripts',
        '--no-audit',
        '--dry-run=false',
      ],
      toStderr,
    );
  });
}

export function ensureBuilt() {
  whenChanged('dist/.built', BUILD_INPUTS, () => {
    console.error('Building Backstep…');
    run(process.execPath, ['scripts/build.js'], toStderr);
  });
}
