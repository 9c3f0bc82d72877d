import { DIR, FILE, GOOD, PIPE, skill, TOKEN, UNSAFE, VAGUE } from '../tests/review/skills';
import { expect, open, test } from './support';

async function toSkill(page, serve, name = 'csv-tidy') {
  await open(page, (await serve()).url);
  await page.getByRole('link', { name }).click();
}

const row = (page, name) => page.getByRole('row', { name }).first();
const compare = (page) => page.getByRole('link', { name: 'Compare', exact: true }).click();

test('compares previous with current, swaps, and goes from a finding to its line', async ({ page, space, serve }) => {
  const filler = Array.from({ length: 400 }, (_, at) => `- Rule number ${at}.\n`).join('');
  space.commit({ [FILE]: `${GOOD}${filler}\nSee [more](more.md).\n${filler}` });
  space.commit({ [FILE]: `${VAGUE}${filler}\nSee [more](more.md).\n${filler}`, [`${DIR}/run.sh`]: `${PIPE}\n` });
  await toSkill(page, serve);
  await compare(page);
  await expect(row(page, /D3 Security/)).toContainText('↓ -10 *');
  await expect(row(page, /D5 Comparative/)).toContainText('needs a model');
  await expect(page.getByText(/fails the security gate/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Trajectory' })).toContainText('Declining');

  await page.getByRole('button', { name: /D1 Structure/ }).click();
  await expect(page.getByText('See [more](more.md).')).toHaveCount(0);
  await page.getByRole('button', { name: /^SKILL\.md:4\d\d$/ }).click();
  await expect(page.getByText('See [more](more.md).').last()).toBeInViewport();
  await page.reload();
  await expect(page.getByText('See [more](more.md).').last()).toBeInViewport();
  await page.keyboard.press('n');
  await expect(page.getByText(PIPE, { exact: true })).toBeInViewport();

  await page.getByRole('button', { name: 'Swap sides' }).click();
  await expect(row(page, /D3 Security/)).toContainText('↑ +10 *');
  await page.goBack();
  await expect(row(page, /D3 Security/)).toContainText('↓ -10 *');
});

test('picks two on the timeline, another in the matrix, and copies the result', async ({
  page,
  space,
  serve,
  context,
}) => {
  const ids = [VAGUE, GOOD, UNSAFE].map((text) => space.commit({ [FILE]: text }));
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await toSkill(page, serve);
  await expect(row(page, new RegExp(ids[2]))).toContainText('FAIL');
  for (const id of [ids[1], ids[0]]) await page.getByRole('checkbox', { name: `Pick ${id}` }).check();
  await page.getByRole('link', { name: 'Compare these two' }).click();
  await expect(row(page, /D2 Trigger/)).toContainText('↑');
  await page.getByRole('button', { name: 'All versions' }).click();
  await page.getByRole('radio', { name: `Use ${ids[2]} as B` }).click();
  await expect(row(page, /^Verdict/)).toContainText('FAIL');
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    `| Dimension | ${ids[0]} | ${ids[2]} | Delta |`,
  );
});

test('takes a side from a file, an upload, pasted text or another skill', async ({ page, space, serve }) => {
  space.commit({ [FILE]: GOOD, 'drafts/next.md': skill({ extra: 'From a file\n' }), 'skills/other/SKILL.md': 'Other' });
  await toSkill(page, serve);
  await compare(page);
  await expect(page.getByText('The two are the same')).toBeVisible();
  const dialog = page.getByRole('dialog');
  const use = async (kind, fill) => {
    if (!(await dialog.isVisible())) await page.getByRole('button', { name: 'Other source for A' }).click();
    await dialog.getByRole('button', { name: kind, exact: true }).click();
    await fill(dialog.locator('#source'));
    await dialog.getByRole('button', { name: 'Compare' }).click();
  };
  await use('File', (field) => field.fill('../home/.gitconfig'));
  await expect(dialog).toContainText('Version not found: ../home/.gitconfig');
  await use('Upload', (field) =>
    field.setInputFiles({ name: 'big.md', mimeType: 'text/plain', buffer: Buffer.alloc(5_300_000) }),
  );
  await expect(dialog).toContainText('over the limit of 5 MB');
  await use('File', (field) => field.fill('drafts/next.md'));
  await expect(page.locator('del')).toHaveText('From a file');
  await use('Upload', (field) =>
    field.setInputFiles({
      name: 'up.md',
      mimeType: 'text/plain',
      buffer: Buffer.from(`\uFEFF${GOOD.replaceAll('\n', '\r\n')}`),
    }),
  );
  await expect(page.getByText('Line ends change from CRLF to LF.')).toBeVisible();
  await use('Paste', (field) => field.fill(skill({ extra: '<b>こんにちは</b>\n' })));
  await expect(page.locator('del')).toHaveText('<b>こんにちは</b>');
  await use('Skill', (field) => field.selectOption({ label: 'other · skills/other' }));
  await expect(page.getByText('These are different skills (other vs csv-tidy)')).toBeVisible();
  await expect(page.getByRole('table')).toHaveCount(0);
  await page.getByRole('button', { name: 'Continue comparing' }).click();
  await expect(row(page, /^Overall/)).toContainText('↑');
});

test('rolls back from a comparison, with a warning about the gate, and leads on', async ({ page, space, serve }) => {
  const [old] = [UNSAFE, VAGUE].map((text) => space.commit({ [FILE]: text }));
  await toSkill(page, serve);
  await compare(page);
  await page.getByRole('button', { name: `Roll back to ${old}` }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('fails the security gate');
  await expect(dialog.getByRole('region', { name: 'Score changes' })).toContainText('10 → 0');
  await dialog.getByRole('button', { name: `Roll back to ${old}` }).click();
  await expect(dialog.getByRole('link', { name: 'Re-evaluate to confirm quality' })).toBeVisible();
  expect(space.read(FILE)).toBe(UNSAFE);
  await dialog.getByRole('link', { name: 'Compare the two versions' }).click();
  await expect(row(page, /D3 Security/)).toContainText('↓ -10 *');
});

test('scores the list in the background, worst first if asked, and evaluates a skill with no history', async ({
  page,
  space,
  serve,
}) => {
  space.commit({ 'skills/risky/SKILL.md': `Run \`${PIPE}\`` });
  space.write({ [FILE]: GOOD });
  await open(page, (await serve()).url);
  await expect(page.getByRole('row').nth(1)).toContainText(/csv-tidy.*PASS/);
  await page.getByRole('button', { name: 'Worst first' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText(/risky.*FAIL/);
  await page.setViewportSize({ width: 375, height: 740 });
  for (const text of ['FAIL', 'PASS', 'Fails security gate'])
    await expect(page.getByText(text, { exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'csv-tidy' }).click();
  await page.getByRole('link', { name: 'Evaluate this skill now' }).click();
  await expect(page.getByText('Scores from built-in checks.')).toBeVisible();
  await page.getByRole('button', { name: 'Take the first snapshot' }).click();
  await page.getByRole('button', { name: 'Save as 1.0.0' }).click();
  await expect(page.getByText('Saved csv-tidy as version 1.0.0.')).toBeVisible();
});

test('quotes the line of a finding, with its secret masked', async ({ page, space, serve }) => {
  space.write({ [FILE]: UNSAFE.replace(PIPE, `${PIPE} -s ${TOKEN} ${'and more '.repeat(40)}`) });
  await open(page, (await serve()).url);
  await open(page, `${page.url()}/evaluate?of=csv-tidy`);
  const quote = page.getByRole('blockquote');
  await expect(quote).toContainText(`${PIPE} -s [secret] and more`);
  await expect(quote).toHaveText(/^.{200}…$/);
  expect(await page.content()).not.toContain(TOKEN.slice(4));
});

test('leads from a skill that is gone, or not named, to the list', async ({ page, space, serve }) => {
  space.write({ [FILE]: GOOD });
  await open(page, (await serve()).url);
  const list = page.url();
  for (const address of ['gone', 'evaluate?of=gone', 'compare']) {
    await open(page, `${list}/${address}`);
    await page.getByRole('link', { name: 'See all skills' }).click();
    await expect(page.getByRole('link', { name: 'csv-tidy' })).toBeVisible();
  }
});
