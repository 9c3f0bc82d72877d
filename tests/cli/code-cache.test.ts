import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { PROGRAMS } from '../faults/support';
import { CHECKOUT, scratch, skillText } from '../support/scratch';

const BUNDLE = path.join(PROGRAMS, 'cli');
const filesIn = (folder) => fs.readdirSync(folder).map((name) => path.join(folder, name));

/** A copy of the bundled command line that has run once. */
function installed() {
  const space = scratch();
  const [folder, cache] = [space.at('../cli'), space.at('../cli/compiled')];
  fs.cpSync(BUNDLE, folder, { recursive: true, filter: (file) => path.basename(file) !== 'compiled' });
  space.write({ '../node_modules': { link: `${CHECKOUT}/node_modules` }, 'skills/a/SKILL.md': skillText('a', 'One') });
  const run = (...args) => {
    const options = { cwd: space.root, env: space.env, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, [`${folder}/main.js`, ...args], options);
    expect([status, stderr]).toEqual([0, '']);
    return stdout;
  };
  const lists = () => expect(JSON.parse(run('skill', 'list', '--json')).skills).toMatchObject([{ name: 'a' }]);
  const written = () => filesIn(cache).map((file) => fs.statSync(file).mtimeMs);
  lists();
  return { folder, cache, run, lists, written };
}

it.each([
  ['damaged', (bytes) => bytes.fill(0xa5, (bytes.length / 2) | 0)],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['empty', () => ''],
])('compiles anew where the cache is %s, and uses what it then saved', (_, damage) => {
  const { cache, lists, written } = installed();
  for (const file of filesIn(cache)) fs.writeFileSync(file, damage(fs.readFileSync(file)));
  const damaged = written();
  lists();
  const mended = written();
  expect(mended.filter((time, at) => time === damaged[at])).toEqual([]);
  lists();
  expect(written()).toEqual(mended);
});

it('runs where the cache cannot be written', () => {
  const { cache, lists } = installed();
  // Unlike a folder's mode, a file in its place also stops root.
  fs.rmSync(cache, { recursive: true });
  fs.writeFileSync(cache, 'In the way');
  lists();
  expect(fs.readFileSync(cache, 'utf8')).toBe('In the way');
});

it('runs the new code of a file that keeps its length and date, though V8 compares only the length', () => {
  const { folder, run } = installed();
  expect(run('--help')).toContain('Usage:');
  for (const file of filesIn(folder).filter((each) => each.endsWith('.js'))) {
    const [text, { atime, mtime }] = [fs.readFileSync(file, 'utf8'), fs.statSync(file)];
    if (!text.includes('Usage:')) continue;
    fs.writeFileSync(file, text.replaceAll('Usage:', 'Newer:'));
    fs.utimesSync(file, atime, mtime);
  }
  expect(run('--help')).toContain('Newer:');
});

it('bundles no import(), which code from the cache cannot run', () => {
  const chunks = filesIn(BUNDLE).filter((file) => file.endsWith('.js'));
  expect(chunks.length).toBeGreaterThan(1);
  expect(chunks.filter((file) => /(?<![\w.$])import\(/.test(fs.readFileSync(file, 'utf8')))).toEqual([]);
});
