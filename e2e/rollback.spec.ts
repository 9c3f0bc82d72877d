import fs from 'node:fs';
import { PNG, skillText } from '../tests/support/scratch';
import { expect, open, test } from './support';

const DIR = '.claude/skills/pdf';
const FILE = `${DIR}/SKILL.md`;

function twoCommits(space) {
  const old = space.commit(
    { [FILE]: skillText('pdf', 'Read the form carefully.'), [`${DIR}/logo.png`]: PNG },
    'Write the skill',
  );
  const expected = space.state(DIR);
  space.commit(
    { [FILE]: skillText('pdf', 'Read the form quickly.'), [`${DIR}/logo.png`]: null, [`${DIR}/new.md`]: 'New\n' },
    'Hurry',
  );
  return { old, expected, newest: space.state(DIR) };
}

async function openSkill(page, serve, name = 'pdf') {
  const server = await serve();
  await open(page, server.url);
  await page.getByRole('link', { name }).click();
  await expect(page.getByRole('heading', { level: 1, name })).toBeVisible();
  return { dialog: page.getByRole('dialog'), server };
}

test('picks a skill, previews, rolls back, finds it in the audit log, and undoes it', async ({
  page,
  space,
  serve,
}) => {
  const { old, expected, newest } = twoCommits(space);
  const { dialog } = await openSkill(page, serve);
  await expect(page.getByRole('row', { name: /Hurry/ })).toContainText('Current');
  await page
    .getByRole('row', { name: /Write the skill/ })
    .getByRole('button', { name: /^Roll back/ })
    .click();

  await expect(dialog.getByRole('heading', { name: '3 changed files' })).toBeVisible();
  await expect(dialog.locator('del mark')).toHaveText(['quickly']);
  await expect(dialog.locator('ins mark')).toHaveText(['carefully']);
  await expect(dialog.getByText(/A binary file of \d+ bytes is added/)).toBeVisible();
  expect(space.state(DIR)).toEqual(newest);

  await dialog.getByLabel('Reason').fill('<b>x</b> =1+1');
  await dialog.getByRole('button', { name: `Roll back to ${old}` }).click();
  await expect(dialog).toContainText(`Rolled back pdf to version ${old}. Previous version preserved in history.`);
  expect(space.state(DIR)).toEqual(expected);

  await dialog.getByRole('link', { name: 'See the audit log' }).click();
  await expect(page.getByRole('row', { name: /Rollback pdf/ })).toContainText(/<b>x<\/b> =1\+1.*Test User.*browser/);
  await expect(page.getByText('Chain verified: 1 entry')).toBeVisible();

  await page.getByRole('button', { name: 'Undo entry 1' }).click();
  await dialog.getByRole('button', { name: /^Undo, back to/ }).click();
  await dialog.getByRole('button', { name: 'Done' }).click();
  expect(space.state(DIR)).toEqual(newest);
  await expect(page.getByText('Chain verified: 2 entries')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Undo entry 1' })).toBeHidden();
});

test('works by keyboard alone, and a dialog is restored by its address', async ({ page, space, serve }) => {
  const { old, expected } = twoCommits(space);
  const { dialog } = await openSkill(page, serve);
  const opener = page.getByRole('button', { name: `Roll back to ${old}` });
  await opener.press('Enter');
  await expect(dialog.getByLabel('Reason')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(opener).toBeFocused();
  await page.keyboard.press('Enter');
  await dialog.getByRole('button', { name: 'Unified' }).press('Enter');
  await page.reload();
  await expect(dialog.getByRole('button', { name: 'Unified' })).toHaveAttribute('aria-pressed', 'true');
  await dialog.getByLabel('Reason').press('Enter');
  await expect(dialog.getByRole('button', { name: 'Done' })).toBeFocused();
  await page.keyboard.press('Enter');
  expect(space.state(DIR)).toEqual(expected);
  await expect(page.getByRole('row', { name: /Rolled back from/ }).getByRole('button', { name: /Undo/ })).toBeVisible();
});

test('refuses a stale preview and offers a fresh one, keeping the reason', async ({ page, space, serve }) => {
  const { old } = twoCommits(space);
  const { dialog } = await openSkill(page, serve);
  await page.getByRole('button', { name: `Roll back to ${old}` }).click();
  await dialog.getByLabel('Reason').fill('Too hasty');
  space.write({ [FILE]: 'Edited meanwhile' });
  await dialog.getByRole('button', { name: /^Roll back to/ }).click();
  await expect(dialog.getByRole('alert')).toContainText('has changed since the preview');
  expect(space.read(FILE)).toBe('Edited meanwhile');
  await dialog.getByRole('button', { name: 'Preview again' }).click();
  await expect(dialog).toContainText('Current file has untracked modifications. Snapshot saved before rollback.');
  await dialog.getByRole('button', { name: /^Roll back to/ }).click();
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await dialog.getByRole('button', { name: /^Undo, back to/ }).click();
  await expect(dialog).toContainText('Undone');
  expect(space.read(FILE)).toBe('Edited meanwhile');
  expect(space.cli('audit', 'list').entries.map(({ outcome, reason }) => [outcome, reason])).toEqual([
    ['done', null],
    ['done', 'Too hasty'],
    ['refused', 'Too hasty'],
  ]);
});

test('goes from a first sight to a snapshot, and disables a rollback that changes nothing', async ({
  page,
  space,
  serve,
}) => {
  space.write({ [FILE]: skillText('pdf', 'Only') });
  const { dialog } = await openSkill(page, serve);
  await expect(page.getByRole('row', { name: /As Backstep first found it/ })).toBeVisible();
  await page.getByRole('button', { name: 'Snapshot now' }).click();
  await dialog.getByLabel('Note').fill('Works well');
  await dialog.getByRole('button', { name: 'Save as 1.0.0' }).click();
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('row', { name: /1\.0\.0/ })).toContainText('Works well');
  await expect(page.getByText('Only one version exists. Nothing to rollback to.')).toBeVisible();

  space.write({ [FILE]: skillText('pdf', 'Edited') });
  await expect(page.getByRole('row', { name: /Saved after an edit/ })).toBeVisible();
  space.cli('skill', 'snapshot', 'pdf', '--yes');
  await page.goto(`${page.url()}?rollback=current`);
  await expect(dialog).toContainText('Nothing would change');
  await expect(dialog.getByRole('button', { name: /^Roll back to/ })).toBeDisabled();
});

test('searches, keeps deleted skills behind a filter, and restores one', async ({ page, space, serve }) => {
  space.commit({
    [FILE]: skillText('pdf', 'Old'),
    'skills/csv/SKILL.md': skillText('csv', 'A'),
    'skills/sql/SKILL.md': skillText('sql', '<img src=x onerror=alert(1)>'),
  });
  space.commit({ '.claude': null });
  await open(page, (await serve()).url);
  const names = page.getByRole('table').getByRole('link');
  await expect(names).toHaveText(['csv', 'sql']);
  await page.keyboard.press('/');
  await page.keyboard.type('sql things');
  await expect(page).toHaveURL(/q=sql\+things/);
  await open(page, page.url());
  await expect(names).toHaveText(['sql']);
  await page.getByRole('button', { name: /Deleted/ }).click();
  await page.getByRole('button', { name: 'Clear the search' }).click();
  await names.click();
  await page.getByRole('button', { name: /^Restore/ }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Restore/ })
    .click();
  await page.getByRole('button', { name: 'Done' }).click();
  expect(space.read(FILE)).toBe(skillText('pdf', 'Old'));
});

test('stays responsive on 100,000 changed lines, reaches the last, and downloads the patch', async ({
  page,
  space,
  serve,
}) => {
  const lines = (word) => Array.from({ length: 100_000 }, (_, at) => `${word} line ${at + 1}\n`).join('');
  const old = space.commit({ [FILE]: skillText('pdf', 'Same'), [`${DIR}/data.txt`]: lines('old') });
  space.commit({ [`${DIR}/data.txt`]: lines('new') });
  const { dialog } = await openSkill(page, serve);
  await page.getByRole('button', { name: `Roll back to ${old}` }).click();
  await expect(dialog.getByText('+100,000').first()).toBeVisible();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('link', { name: /Download the patch/ }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('data.txt.patch');
  expect(fs.readFileSync(await download.path(), 'utf8')).toContain('+old line 100000\n');
  await dialog
    .getByRole('region', { name: 'Changes', exact: true })
    .evaluate((region) => region.scrollTo(0, region.scrollHeight));
  await expect(dialog.locator('ins').last()).toHaveText('old line 100000');
  expect(await dialog.locator('ins').count()).toBeLessThan(200);
});

test('jumps from change to change by keyboard, and opens folded lines', async ({ page, space, serve }) => {
  const text = (word) =>
    Array.from({ length: 2000 }, (_, at) => (at % 50 === 25 ? `${word} change ${(at - 25) / 50}` : `same ${at}`)).join(
      '\n',
    );
  const old = space.commit({ [FILE]: text('old') });
  space.commit({ [FILE]: text('new') });
  const { dialog } = await openSkill(page, serve);
  await page.getByRole('button', { name: `Roll back to ${old}` }).click();
  await dialog.getByRole('button', { name: 'Show 22 unchanged lines' }).click();
  await expect(dialog.getByText('same 0', { exact: true }).first()).toBeVisible();
  await dialog.getByRole('region', { name: 'Changes', exact: true }).focus();
  for (let at = 0; at < 12; at++) {
    await page.keyboard.press('n');
    await expect(dialog.getByText(`old change ${at}`, { exact: true })).toBeInViewport();
  }
  for (let at = 10; at >= 5; at--) {
    await page.keyboard.press('p');
    await expect(dialog.getByText(`old change ${at}`, { exact: true })).toBeInViewport();
  }
});

for (const [button, text] of [
  ['Finish', 'carefully'],
  ['Go back', 'quickly'],
]) {
  test(`offers "${button}" for an interrupted rollback`, async ({ page, space, serve }) => {
    const { old } = twoCommits(space);
    space.crash(space.cli('skill', 'rollback', 'pdf', '--to', old, '--dry-run').operation, 5);
    await open(page, (await serve()).url);
    await page.getByRole('button', { name: 'Finish or go back' }).click();
    await page.getByRole('dialog').getByRole('button', { name: button }).click();
    await page.getByRole('button', { name: 'Done' }).click();
    await expect(page.getByRole('button', { name: 'Finish or go back' })).toBeHidden();
    expect(space.read(FILE)).toContain(text);
  });
}

test('says so when the server has gone, and when the audit log was tampered with', async ({ page, space, serve }) => {
  twoCommits(space);
  space.cli('skill', 'snapshot', 'pdf', '--yes');
  space.write({ '../home/.backstep/anchors': null });
  const { server } = await openSkill(page, serve);
  await page.getByRole('link', { name: 'Audit' }).click();
  await expect(page.getByText('This log cannot be trusted.')).toBeVisible();
  await server.stop();
  await expect(page.getByText('server is not answering')).toBeVisible();
});
