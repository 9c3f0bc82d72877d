import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { CHECKOUT } from '../tests/support/scratch';
import { expect, open, test } from './support';

test.describe.configure({ mode: 'default', timeout: 900_000 });
test.use({ actionTimeout: 60_000 });

// npm keeps the real home, for its cache and settings, but not what the npm that started these tests passed down.
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache|cafile|userconfig)$)|INIT_CWD|FORCE_COLOR)/.test(name),
  ),
);
const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env: npmEnv, maxBuffer: 2 ** 26 })).stdout;

/** A repository of the files that git sees in this checkout, committed or not. */
async function freshClone(space) {
  const clone = `${space.base}/clone`;
  const files = (await run(CHECKOUT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split(
    '\0',
  );
  for (const file of files.filter((each) => each && fs.existsSync(path.join(CHECKOUT, each))))
    fs.cpSync(path.join(CHECKOUT, file), path.join(clone, file));
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Backstep'],
  ])
    space.git('-C', clone, ...args);
  return clone;
}

async function expectRollsBack(page, space, start) {
  const [old] = ['one', 'two'].map((text) => space.commit({ 'skills/pdf/SKILL.md': text }));
  await open(page, (await start()).url);
  await page.getByRole('link', { name: 'pdf' }).click();
  await page.getByRole('button', { name: `Roll back to ${old}` }).click();
  await page.getByLabel('Reason').press('Enter');
  await page.getByRole('button', { name: 'Done' }).click();
  expect(space.read('skills/pdf/SKILL.md')).toBe('one');
}

const SOURCES = {
  'a tarball': async (space) => {
    const [{ filename }] = JSON.parse(await run(CHECKOUT, 'npm', 'pack', '--json', '--pack-destination', space.base));
    return path.join(space.base, filename);
  },
  'a git URL': async (space) => `git+${pathToFileURL(await freshClone(space))}`,
};

for (const [source, prepare] of Object.entries(SOURCES)) {
  for (const global of [false, true]) {
    test(`installed from ${source}${global ? ' with -g' : ''}, it serves and rolls back`, async ({
      page,
      space,
      serve,
    }) => {
      const prefix = `${space.base}/installed`;
      space.write({ [`${prefix}/package.json`]: '{}' });
      await run(
        prefix,
        'npm',
        'install',
        ...(global ? ['--global', '--prefix', prefix] : []),
        '--prefer-offline',
        '--no-audit',
        await prepare(space),
      );
      space.write({ '../clone': null });
      const bin = path.join(prefix, global ? 'bin' : 'node_modules/.bin', 'backstep');
      await expectRollsBack(page, space, () => serve({ command: [bin] }));
      await promisify(execFile)(bin, ['undo', '--yes'], { cwd: space.root, env: space.env });
      expect(space.read('skills/pdf/SKILL.md')).toBe('two');
    });
  }
}

test('on a fresh clone, npm start serves the demo, and then a folder', async ({ page, space, serve }) => {
  const options = {
    cwd: await freshClone(space),
    env: { ...npmEnv, BACKSTEP_USER_HOME: space.home, BACKSTEP_HOME: `${space.home}/.backstep` },
    command: ['npm', 'start', '--'],
  };
  await open(page, (await serve({ ...options, args: ['--port', '0'] })).url);
  await expect(page.getByRole('heading', { name: 'sql-optimizer' })).toBeVisible();
  await expectRollsBack(page, space, () => serve({ ...options, args: ['../project', '--port', '0'] }));
  expect(space.git('-C', options.cwd, 'status', '--porcelain')).toBe('');
});
