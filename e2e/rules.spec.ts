import { day, exportOf, memory, memoryFile } from '../tests/support/memorygraph';
import { expect, expectAccessible, LOOKS, open, test } from './support';

const BEHAVIOR = '.claude/agents/custom/auditor/behavior.md';
const PROSE = '# Behavioral Rules\n\nWritten by hand.\n';
const MARKUP = '<img src=x onerror=alert(1)> Cite the order.';

const HISTORY = [
  memory('brg-a', 1, 'Flag every difference.', 1, { priority: 60 }),
  memory('brg-a', 2, 'Flag differences over 2%.', 8),
  memory('brg-a', 3, 'Flag differences over 20%.', 15, { active: true }),
  memory('brg-b', 1, 'Reply in a table.', 3),
  memory('brg-c', 1, MARKUP, 12, { priority: 90, active: true }),
  { ...memory('brg-z', 1, 'x', 1), content: 'not JSON' },
];

async function openRules({ page, space, serve }, memories) {
  space.write({ [BEHAVIOR]: PROSE });
  const store = memories && memoryFile(`${space.home}/.memorygraph/memory.db`, 'nodes');
  store?.put(memories, [['brg-a-3', 'brg-a-2']]);
  await open(page, (await serve()).url);
  await page.getByRole('navigation').getByRole('link', { name: 'Rules' }).click();
  await expect(page.getByRole('heading', { level: 1, name: 'Rules' })).toBeVisible();
  return store;
}

async function confirm(page, name, said) {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name }).click();
  await expect(dialog).toContainText(said);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(dialog).toHaveCount(0);
}

test('adds, edits, removes and brings back a rule in the built-in store, by keyboard too', async ({
  page,
  space,
  serve,
}) => {
  await openRules({ page, space, serve });
  await page.getByRole('button', { name: 'Add the first rule' }).click();
  const text = page.getByRole('textbox', { name: 'Rule' });
  await expect(text).toBeFocused();
  await page.keyboard.type('Be brief.');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByText('binds the project to Backstep’s built-in store')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(text).toHaveValue('Be brief.');
  await page.getByRole('button', { name: 'Preview' }).click();
  await confirm(page, 'Add the rule', 'behavior.md updated.');

  await page.getByRole('button', { name: /^Edit brg-/ }).click();
  await page.getByLabel('Priority').fill('80');
  await page.keyboard.press('Enter');
  await confirm(page, 'Save as v2', 'as v2');
  expect(space.read(BEHAVIOR)).toContain('1. **[P80]** [quality] Be brief.');

  await page.getByRole('button', { name: /^Remove brg-/ }).click();
  await confirm(page, 'Remove the rule', 'Its versions are kept.');
  await page.getByRole('button', { name: 'Removed 1' }).click();
  await page.getByRole('button', { name: /^Bring back/ }).click();
  await confirm(page, 'Roll back to v2', '(stored as v3)');
  await expect(page.getByRole('row', { name: /Be brief/ })).toContainText('Test User');
  await page.getByRole('button', { name: 'global' }).click();
  await expect(page.getByText('reach no agent by themselves')).toBeVisible();
  expect(space.read(BEHAVIOR).startsWith(PROSE)).toBe(true);
});

test('compares two versions in MemoryGraph’s file, rolls one back, and undoes it', async ({ page, space, serve }) => {
  const store = await openRules({ page, space, serve }, HISTORY);
  await expect(page.getByText('brg-z-1 cannot be read')).toBeVisible();
  await expect(page.getByRole('link', { name: MARKUP })).toBeVisible();
  await page.getByLabel('Search rules').fill('differences');
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('link', { name: 'Flag differences over 20%.' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Flag differences over 20%.');
  await expect(page.getByRole('row', { name: /Active/ })).toContainText('supersedes v2');
  await page.getByLabel('From', { exact: true }).selectOption('1');
  await open(page, page.url());
  await expect(page.getByRole('region', { name: 'Changes' })).toContainText('priority: 60');

  await page.getByRole('button', { name: 'Roll back to v1' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('whose records name no project');
  store.put([memory('brg-n', 1, 'Added meanwhile.', 20, { active: true })]);
  await dialog.getByRole('button', { name: 'Roll back to v1' }).click();
  await dialog.getByRole('button', { name: 'Preview again' }).click();
  await dialog.getByRole('button', { name: 'Roll back to v1' }).click();
  await expect(dialog).toContainText(
    "Rolled back rule group 'brg-a' to v1 content (stored as v4). behavior.md updated.",
  );
  expect(space.read(BEHAVIOR)).toMatch(/Flag every difference.*Added meanwhile/s);
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await confirm(page, 'Undo, back to v3', 'Undone');
  await expect(page.getByRole('row', { name: /Active/ })).toContainText('content of v3');
  expect(space.read(BEHAVIOR)).toBe(PROSE);
});

test('slides back in time, and rolls all rules back with an answer about an undated removal', async ({
  page,
  space,
  serve,
}) => {
  await openRules({ page, space, serve }, HISTORY);
  await page.getByRole('button', { name: 'Back in time' }).click();
  await expect(page.getByText('Change 4 of 5')).toBeVisible();
  await page.getByLabel('Or type a time').fill('1/2/2026');
  await page.keyboard.press('Enter');
  await expect(page.getByText('either number could be the month')).toBeVisible();
  await page.getByRole('slider').press('Home');
  await expect(page.getByRole('row', { name: /brg-a/ })).toContainText('Flag every difference.');
  await page.getByRole('slider').press('ArrowRight');
  await page.getByRole('slider').press('ArrowRight');
  await expect(page).toHaveURL(new RegExp(`at=${day(8).slice(0, -1)}`));
  await open(page, page.url());
  await expect(page.getByRole('row', { name: /brg-c/ })).toContainText('Added since');

  await page.getByRole('button', { name: 'Roll back to this time' }).click();
  await expect(page.getByText('1 restored, 1 deactivated, 0 unchanged, 1 undecided')).toBeVisible();
  await page.getByRole('button', { name: 'It was active' }).click();
  await expect(page.getByText('2 restored, 1 deactivated, 0 unchanged')).toBeVisible();
  await confirm(page, /^Roll back to 2026-04-0/, '2 restored');
  expect(space.read(BEHAVIOR)).toMatch(/^(?=.*over 2%)(?=.*Reply in a table)(?!.*Cite)/s);
  expect(space.cli('audit', 'list').entries).toMatchObject([{ action: 'rule.rollback-all', channel: 'browser' }]);
});

test('keeps every scope in sight, and leads from hand-written text to its history', async ({ page, space, serve }) => {
  for (let at = 0; at < 12; at++) space.write({ [BEHAVIOR.replace('auditor', `invoice-reviewer-${at}`)]: PROSE });
  await openRules({ page, space, serve });
  await expect(page.getByRole('button', { name: 'global' })).toBeInViewport({ ratio: 1 });
  await expect(page.getByText(`${BEHAVIOR} has one line of hand-written text.`)).toBeVisible();
  const link = page.getByRole('link', { name: 'See the file’s history' });
  await expect(link).toHaveAttribute('href', /files\/./);
  await link.click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('behavior.md');
});

test('imports and exports, and says when MemoryGraph is out of reach', async ({ page, space, serve }) => {
  space.write({ [`${space.home}/.memorygraph/falkordblite.db`]: 'REDIS' });
  await openRules({ page, space, serve });
  await expect(page.getByRole('heading', { name: /FalkorDBLite/ })).toBeVisible();
  await page.getByRole('button', { name: 'Use the built-in store' }).click();
  const upload = (text) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'rules.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await upload('{}');
  await expect(page.getByText('rules.json is not a MemoryGraph export')).toBeVisible();
  await upload(exportOf(HISTORY) + ' '.repeat(11_000_000));
  await confirm(page, 'Import', 'Imported the rules in rules.json.');
  await expect(page.getByRole('row')).toHaveCount(3);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export' }).click(),
  ]);
  expect(space.json(await download.path())).toMatchObject({ format_version: '2.0', memory_count: 5 });
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test('every view of rules passes axe and fits the window', async ({ page, space, serve }) => {
      test.slow();
      const check = async (locator) => {
        await expect(locator).toBeVisible();
        await expectAccessible(page);
      };
      await openRules({ page, space, serve }, HISTORY);
      await check(page.getByRole('table'));
      await page.getByRole('button', { name: 'Edit brg-a' }).click();
      await check(page.getByLabel('Priority'));
      await page.keyboard.press('Escape');
      await page.getByRole('button', { name: 'Back in time' }).click();
      await check(page.getByText('Removal undated'));
      await page.getByRole('button', { name: 'Roll back to this time' }).click();
      await check(page.getByRole('button', { name: 'It was active' }));
      await page.keyboard.press('Escape');
      await page.getByRole('button', { name: 'Active 2' }).click();
      await page.getByRole('link', { name: /over 20%/ }).click();
      await check(page.getByRole('region', { name: 'Changes' }));
      await page.getByRole('button', { name: 'Roll back to v1' }).click();
      await check(page.getByLabel('Reason'));
    });
  });
}
