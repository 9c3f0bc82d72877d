import fs from 'node:fs';
import { expect, expectAccessible, open, test } from './support';

const FILE = 'skills/pdf/SKILL.md';
const DEMO = { args: ['demo', '--port', '0'] };

async function openAudit(page, server, query = '') {
  await open(page, server.url);
  await open(page, page.url().replace(/\/skills.*/, `/audit${query}`));
  return { rows: page.locator('main tbody tr'), dialog: page.getByRole('dialog') };
}

async function download(page, item) {
  await page.getByRole('button', { name: 'Export' }).click();
  const saved = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: item }).click();
  return (await saved).path();
}

const tab = (page, name) => page.getByRole('button', { name: new RegExp(`^${name}( ?\\d+)?$`) }).click();

test('filters, opens an entry, takes a note and a review, exports, and undoes in another project', async ({
  page,
  space,
  serve,
}) => {
  const old = space.commit({ [FILE]: 'one\n' });
  space.commit({ [FILE]: 'two\n' }, 'Hurry');
  space.cli('skill', 'rollback', 'pdf', '--to', old, '--reason', '=1+1 <b>x</b>', '--yes');
  space.write({ '../home/.claude/skills/mine/SKILL.md': 'mine' });
  space.cli('skill', 'snapshot', 'mine', '--reason', 'At home', '--yes');
  const server = await serve();
  const { rows, dialog } = await openAudit(page, server);
  await expect(rows).toHaveText([/At home/, /=1\+1 <b>x<\/b>/]);
  await page.getByLabel('Show commits to skills').click();
  await expect(rows.filter({ hasText: 'Hurry' })).toContainText(/Commit pdf.*git/);
  await page.getByLabel('Subject').selectOption('pdf');
  await page.getByRole('button', { name: 'Rollbacks' }).click();
  await expect(rows).toHaveCount(1);

  await page.getByRole('button', { name: 'Rollback pdf' }).press('Enter');
  await expect(page).toHaveURL(/subject=pdf&action=rollback&entry=\d+$/);
  await page.reload();
  await expect(dialog.getByRole('heading', { name: '1 changed file' })).toBeVisible();
  await dialog.getByRole('textbox', { name: 'Note' }).fill('Asked why');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('list', { name: 'Notes and reviews' })).toContainText('Asked why');
  await dialog.getByRole('button', { name: 'Mark reviewed' }).click();
  await expect(dialog).toContainText('Reviewed by Test User');
  await page.keyboard.press('Escape');
  await expect(rows).toHaveText([/Reviewed.*1 note/]);

  const csv = fs
    .readFileSync(await download(page, /CSV/), 'utf8')
    .trimEnd()
    .split('\r\n');
  expect(csv).toEqual([expect.stringContaining('time,project'), expect.stringContaining(`"'=1+1 <b>x</b>"`)]);
  expect(space.cli('audit', 'verify', await download(page, /Signed chain/))).toMatchObject({ valid: true, entries: 3 });

  await page.getByRole('searchbox').fill('nothing like this');
  await page.getByRole('button', { name: 'Show everything' }).click();
  await expect(rows).toHaveCount(4);

  await open(page, `${server.origin}/p/personal/audit`);
  await page.getByRole('button', { name: /^Undo entry/ }).click();
  await dialog.getByRole('button', { name: /^Undo, back to/ }).click();
  await dialog.getByRole('button', { name: 'Done' }).click();
  expect(space.read(FILE)).toBe('two\n');
  await expect(rows.filter({ hasText: 'Rollback pdf' })).toContainText('Undone');
});

test("pages through another tool's log, shows its break, and explains a bad address", async ({
  page,
  space,
  serve,
}) => {
  const line = (at) =>
    JSON.stringify({ type: 'rollback', timestamp: Date.UTC(2026, 0, 1 + at), message: `try ${at}.` });
  const forged = JSON.stringify({ type: 'eval', entryHash: 'made up' });
  space.write({
    '.skill-compass/cc/pdf/audit.jsonl': [...Array.from({ length: 52 }, (_, at) => line(at)), forged].join('\n'),
  });
  space.write({ '../home/.claude/autopilot/history.json': '{"projects": [' });
  const { rows, dialog } = await openAudit(page, await serve());
  await expect(rows).toHaveCount(50);
  await expect(page.getByText('history.json cannot be read')).toBeVisible();
  await page.getByRole('button', { name: 'Older' }).click();
  await expect(rows).toHaveText([/SkillCompass.*Unchained.*try 1\./, /try 0\./]);
  await page.getByLabel('Period').selectOption('dates');
  await page.getByLabel('First day').fill('2026-02-20');
  await expect(rows).toHaveText([/try 51\./, /try 50\./]);
  await page.getByRole('button', { name: 'See all chains' }).click();
  await page.getByRole('button', { name: 'Verify all now' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Broken' })).toContainText('Line 53 does not match');
  await expectAccessible(page);
  await open(page, page.url().replace(/\?.*/, '?since=soon&entry=999'));
  await expect(dialog).toContainText('There is no such entry');
  await page.keyboard.press('Escape');
  await expect(page.getByText('“soon” is not a date')).toBeVisible();
});

test('shares from Settings only after showing what goes out, and sends later entries by itself', async ({
  page,
  space,
  serve,
}) => {
  const old = space.commit({ [FILE]: 'one' });
  space.commit({ [FILE]: 'two' });
  space.git('init', '-q', '--bare', '../remote.git');
  space.git('remote', 'add', 'origin', '../remote.git');
  space.cli('skill', 'snapshot', 'pdf', '--reason', 'Before sharing', '--yes');
  const published = () => space.git('--git-dir', '../remote.git', 'log', '--all', '-p');
  await open(page, (await serve()).url);
  await page.getByRole('link', { name: 'Settings' }).click();
  const share = page.getByRole('switch', { name: 'Share this machine’s entries' });
  await share.click();
  await expect(page.getByRole('dialog')).toContainText('"reason":"Before sharing"');
  expect(published()).toBe('');
  await page.getByRole('button', { name: 'Publish to origin' }).click();
  await expect(share).toBeChecked();
  await expect.poll(published).toContain('Before sharing');
  space.cli('skill', 'rollback', 'pdf', '--to', old, '--reason', 'After sharing', '--yes');
  await expect.poll(published, { timeout: 60_000 }).toContain('After sharing');

  space.move('../remote.git', '../unplugged.git');
  await page.getByRole('button', { name: 'Sync now' }).click();
  await expect(page.getByText('Git could not exchange entries with origin')).toBeVisible();
});

test("the demo's team is in every part of the page, which passes axe light, dark and narrow", async ({
  page,
  serve,
}) => {
  test.slow();
  const { rows, dialog } = await openAudit(page, await serve(DEMO));
  const check = async (locator) => {
    await expect(locator).toBeVisible();
    await expectAccessible(page);
  };
  for (const [colorScheme, width] of [
    ['light', 1360],
    ['dark', 1360],
    ['light', 375],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 860 });
    await check(rows.filter({ hasText: 'Sample Contractor' }).getByText('Unconfirmed key'));
    for (const [row, text] of [
      [/Polling for payments/, '6 changed files'],
      [/pipes an installer/, 'Compare the versions'],
    ]) {
      await page.getByRole('row', { name: row }).getByRole('button').first().click();
      await check(dialog.getByText(text));
      await page.keyboard.press('Escape');
    }
    await tab(page, 'Report');
    await check(page.getByText('fetched from Sample Newcomer'));
    await tab(page, 'Integrity');
    await check(page.getByText('with no chain to verify'));
    await tab(page, 'Team');
    await check(rows.filter({ hasText: 'Sample Newcomer' }).getByText('Not sharing'));
    await page.getByRole('switch').first().click();
    await check(dialog.getByRole('list'));
    await page.keyboard.press('Escape');
    await tab(page, 'History');
  }
  await tab(page, 'Team');
  await page.getByRole('button', { name: 'Confirm key of Sample Contractor' }).click();
  await check(dialog);
  await dialog.getByRole('button', { name: 'It matches' }).click();
  await expect(rows.filter({ hasText: 'Sample Contractor' })).toContainText('Sharing');
  await tab(page, 'Report');
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('heading', { name: /^Rollbacks from/ })).toBeVisible();
  await expect(page.getByRole('navigation')).toHaveCount(0);
});

test('sends a shared entry after a command, with no dashboard running', async ({ space }) => {
  space.commit({ [FILE]: 'one' });
  space.git('init', '-q', '--bare', '../remote.git');
  space.git('remote', 'add', 'origin', '../remote.git');
  space.cli('audit', 'share', '--yes');
  space.cli('skill', 'snapshot', 'pdf', '--reason', 'From a terminal', '--yes');
  const published = () => space.git('--git-dir', '../remote.git', 'log', '--all', '-p');
  await expect.poll(published, { timeout: 30_000 }).toContain('From a terminal');
});

test('takes an acknowledged break off the Overview, and keeps it on the Audit page', async ({ page, space, serve }) => {
  space.commit({ [FILE]: 'one' });
  space.cli('skill', 'snapshot', 'pdf', '--yes');
  space.write({ '../home/.backstep/anchors': null });
  await openAudit(page, await serve());
  await page.getByRole('link', { name: 'Overview' }).click();
  const concern = page.locator('main a[href*="tab=integrity"]');
  await concern.click();
  await page.getByRole('textbox', { name: 'What you found out' }).fill('Restored without anchors');
  await page.getByRole('button', { name: 'Acknowledge' }).click();
  await expect(page.getByText('Acknowledged by Test User: Restored without anchors').first()).toBeVisible();
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page.getByText('Break acknowledged')).toBeVisible();
  await expect(concern).toHaveCount(0);
});
