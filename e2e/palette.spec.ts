import { skillText } from '../tests/support/scratch';
import { expect, expectAccessible, LOOKS, open, test } from './support';

const fileOf = (name) => `.claude/skills/${name}/SKILL.md`;

function furnish(space) {
  const old = space.commit({
    [fileOf('pdf')]: skillText('pdf', 'Read carefully.'),
    [fileOf('fill-pdf')]: skillText('fill-pdf', 'Fill it in.'),
    [fileOf('resume')]: skillText('résumé', 'Write it.'),
    'CLAUDE.md': 'Be kind.\n',
  });
  space.commit({ [fileOf('pdf')]: skillText('pdf', 'Read quickly.') });
  space.write({ [`${space.home}/${fileOf('notes')}`]: skillText('notes', 'Take notes.') });
  space.cli('rule', 'add', 'global', 'Check every invoice twice.', '--yes');
  space.cli('checkpoint', 'create', '--phase', '1', '--yes');
  return old;
}

async function find(page, text) {
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('combobox', { name: /palette/i })).toBeFocused();
  await page.keyboard.type(text);
}

async function choose(page, text, name = text) {
  await find(page, text);
  await expect(page.getByRole('option', { selected: true })).toContainText(name);
  await page.keyboard.press('Enter');
}

const heading = (page) => page.getByRole('heading', { level: 1 });

test('finds each kind of thing, and runs actions, from the keyboard alone', async ({ page, space, serve }) => {
  space.cli('skill', 'rollback', 'pdf', '--to', furnish(space), '--yes');
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await open(page, (await serve()).url);
  expect(asked.filter((url) => url.includes('/find'))).toEqual([]);

  await find(page, 'PDF');
  await expect(page.getByRole('group', { name: 'Skills' }).getByRole('option')).toHaveText([/^pdf/, /^fill-pdf/]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toContainText('fill-pdf');

  await choose(page, 'does resume', 'Does résumé things');
  await expect(heading(page)).toContainText(/r[eé]sum/);
  await choose(page, 'claude.md', 'CLAUDE.md');
  await expect(heading(page)).toContainText('CLAUDE.md');
  await choose(page, 'rule invoice', 'Check every invoice twice.');
  await expect(page).toHaveURL(/rules\/history/);
  await expect(page.getByRole('main')).toContainText('Check every invoice twice.');
  await choose(page, 'phase 1', 'phase-001');
  await expect(page).toHaveURL(/checkpoints/);
  await expect(page.getByRole('row', { name: /Phase 1/ })).toBeVisible();

  await choose(page, 'Undo the last');
  const confirm = page.getByRole('dialog').getByRole('button', { name: /^Undo/ });
  await expect(confirm).toBeEnabled();
  expect(space.read(fileOf('pdf'))).toContain('carefully');
  await confirm.press('Enter');
  await expect.poll(() => space.read(fileOf('pdf'))).toContain('quickly');
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Close' }).first()).toBeEnabled();
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('dialog')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await choose(page, 'notes', 'Personal');
  await expect(page).toHaveURL(/\/p\/personal\/skills\//);
  await choose(page, 'espanol', 'Español');
  await expect(page.locator('html')).toHaveAttribute('lang', 'es');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('goes wherever the shortcut sheet says, but not while the user is typing', async ({ page, space, serve }) => {
  space.commit({ [fileOf('pdf')]: skillText('pdf', 'Read.') });
  await open(page, (await serve()).url);
  await page.keyboard.press('?');
  const rows = page.getByRole('dialog').locator('section').last().locator('dl > div');
  await expect(rows).toHaveCount(7);
  const listed = await rows.evaluateAll((all) =>
    all.map((row) => [row.firstChild.textContent, row.lastChild.textContent]),
  );
  await page.keyboard.press('Escape');
  for (const [name, keys] of listed) {
    await page.keyboard.type(keys);
    await expect(page.getByRole('navigation', { name: 'Sections' }).locator('[aria-current]')).toHaveText(name);
  }

  await page.keyboard.type('gs');
  await expect(page.getByRole('searchbox')).toBeVisible();
  await page.keyboard.type('/ga?');
  await expect(page.getByRole('searchbox')).toHaveValue('ga?');
  await expect(heading(page)).toHaveText('Skills');
  await find(page, '');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('searchbox')).toBeFocused();
});

test('draws only the best of many, and keeps the chosen one in view', async ({ page, space, serve }) => {
  space.write(
    Object.fromEntries(
      Array.from({ length: 300 }, (_, at) => [fileOf(`tool-${at}`), skillText(`tool-${at}`, 'Work.')]),
    ),
  );
  await open(page, (await serve()).url);
  await find(page, 'tool-');
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('48 of 300 results');
  await page.keyboard.press('ArrowUp');
  await expect(page.getByRole('option').nth(47)).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('option').nth(47)).toBeInViewport();
  await page.keyboard.type('299');
  await expect(page.getByRole('option')).toHaveText([/^tool-299/]);
});

test('is accessible in every look', async ({ browser, space, serve }) => {
  furnish(space);
  const { url } = await serve();
  for (const look of Object.values(LOOKS)) {
    const page = await (await browser.newContext(look)).newPage();
    await open(page, url);
    await page.getByRole('button', { name: 'Jump to…' }).click();
    await page.getByRole('combobox').fill('e');
    await expect(page.getByRole('option', { name: /notes/ })).toBeAttached();
    await expectAccessible(page);
    await page.getByRole('combobox').fill('nothing like it');
    await expect(page.getByRole('dialog')).toContainText('Nothing matches “nothing like it”.');
    await expectAccessible(page);
    await page.getByRole('combobox').fill('shortcuts');
    await page.getByRole('option').click();
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
    await expectAccessible(page);
    await page.context().close();
  }
});
