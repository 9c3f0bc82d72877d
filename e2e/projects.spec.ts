import fs from 'node:fs';
import { expect, open, test } from './support';

test('adds, switches, relinks and removes projects', async ({ page, space, serve }) => {
  space.write({ '../other/skills/theirs/SKILL.md': 'theirs', '../home/.claude/skills/mine/SKILL.md': 'mine' });
  await open(page, (await serve()).url);
  await expect(page.getByText('No skills here yet')).toBeVisible();
  await page.getByRole('button', { name: 'Project: project' }).click();
  await page.getByRole('menuitem', { name: /Personal/ }).click();
  await expect(page.getByRole('link', { name: 'mine' })).toBeVisible();

  await page.getByRole('link', { name: 'Settings' }).click();
  const folder = page.getByLabel('Add a project by its folder');
  await folder.fill('/no/such/folder');
  await folder.press('Enter');
  await expect(page.getByText('/no/such/folder is not a folder.')).toBeVisible();
  await folder.fill(`"${space.base}/other"`);
  await folder.press('Enter');
  await expect(page.getByRole('link', { name: 'theirs' })).toBeVisible();

  fs.renameSync(`${space.base}/other`, `${space.base}/moved`);
  await open(page, page.url());
  await expect(page.getByText(/The folder .*other is gone/)).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByLabel('Where is other now?').fill(`${space.base}/moved`);
  await page.getByRole('button', { name: 'Relink' }).click();
  await page.getByRole('button', { name: 'Remove moved' }).click();
  await expect(page.getByRole('button', { name: 'Project: Personal' })).toBeVisible();
  await expect(page.getByRole('listitem')).toHaveCount(2);
  expect(space.read('../moved/skills/theirs/SKILL.md')).toBe('theirs');
});

test('asks before following a link out, and whose a disputed history is', async ({ page, space, serve }) => {
  space.write({
    '../outside/SKILL.md': 'out',
    '.claude/skills/out': { link: '../../../outside' },
    'a/pdf/SKILL.md': 'this',
    'b/pdf/SKILL.md': 'that',
  });
  space.compass('pdf', ['one', 'two']);
  await open(page, (await serve()).url);
  await expect(page.getByRole('link', { name: 'outside' })).toBeHidden();
  await page.getByRole('button', { name: 'Follow this link' }).click();
  await expect(page.getByRole('link', { name: 'outside' })).toBeVisible();
  await page
    .getByRole('row', { name: /a\/pdf/ })
    .getByRole('link')
    .click();
  await page.getByRole('button', { name: /It is this skill/ }).click();
  await expect(page.getByRole('row', { name: /1\.0\.0-evo\.1/ })).toBeVisible();
});

test('keeps what was typed when Enter comes before the scripts', async ({ page, serve }) => {
  await open(page, (await serve()).url);
  const settings = page.url().replace(/skills.*$/, 'settings');
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/_next/static/**/*.js', (route) => released.then(() => route.continue()));
  await page.goto(settings, { waitUntil: 'commit' });
  const folder = page.getByLabel('Add a project by its folder');
  await folder.fill('/no/such/folder');
  await folder.press('Enter');
  release();
  await page.locator('form', { has: folder }).getByRole('button').click();
  await expect(page.getByText('/no/such/folder is not a folder.')).toBeVisible();
  expect(page.url()).toBe(settings);
});
