import { autopilotProject, historyFile } from '../tests/support/autopilot';
import { expect, expectAccessible, LOOKS, open, test } from './support';

async function openCheckpoints(page, serve) {
  await open(page, (await serve()).url);
  await page.getByRole('link', { name: 'Checkpoints', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Create checkpoint' })).toBeVisible();
  const dialog = page.getByRole('dialog');
  return {
    dialog,
    press: (name) => dialog.getByRole('button', { name }).click(),
    inRow: (text, name) => page.getByRole('row').filter({ hasText: text }).getByRole('button', { name }).click(),
  };
}

const tree = (space, revision = 'HEAD') => space.git('rev-parse', `${revision}^{tree}`);

test('rolls a plain repository back, saves the uncommitted work first, and returns it', async ({
  page,
  space,
  serve,
}) => {
  space.commit({ 'app.js': 'one\n', 'notes.md': 'notes\n' }, 'Good');
  space.commit({ 'app.js': 'two\n', 'extra.js': 'extra\n' }, 'Bad');
  space.write({ 'notes.md': 'staged\n' });
  space.git('add', 'notes.md');
  space.write({ 'notes.md': 'staged, then edited\n' });
  const { dialog, press, inRow } = await openCheckpoints(page, serve);
  await expect(page.getByText('partly staged')).toBeVisible();

  await inRow('Good', /^Roll back to/);
  await expect(dialog).toContainText('Uncommitted changes exist: notes.md');
  await expect(dialog.getByRole('button', { name: /^Roll back to/ })).toBeDisabled();
  await press('Save it first');
  await dialog.getByLabel('Reason').fill('--force <i>x</i>');
  await press(/^Roll back to/);
  await expect(dialog).toContainText('One uncommitted file is saved.');
  expect(tree(space)).toBe(tree(space, 'HEAD~2'));
  expect(space.git('status', '--porcelain')).toBe('');

  await press('Return the saved work');
  await expect(dialog.locator('ins')).toHaveText('staged, then edited');
  await press('Return the saved work');
  await press('Done');
  expect([space.git('show', ':notes.md'), space.read('notes.md')]).toEqual(['staged', 'staged, then edited\n']);
  await page.getByRole('button', { name: /^Rollbacks/ }).click();
  await expect(page.getByRole('row').last()).toContainText('--force <i>x</i>');

  await page.getByRole('button', { name: /^Undo/ }).click();
  await press(/^Undo, back to/);
  await press('Done');
  await expect(page.getByRole('row').last()).toContainText('Undone');
  expect([space.read('app.js'), space.read('notes.md')]).toEqual(['two\n', 'staged, then edited\n']);
});

test('a hard rollback needs its word, and its backup gives a commit back', async ({ page, space, serve }) => {
  space.commit({ 'a.txt': 'a\n' }, 'First');
  const first = space.git('rev-parse', 'HEAD');
  space.commit({ 'b.txt': 'b\n' }, 'Second');
  space.commit({ 'c.txt': 'c\n' }, 'Third');
  space.git('init', '-q', '--bare', '../remote.git');
  space.git('remote', 'add', 'origin', '../remote.git');
  space.git('push', '-q', '-u', 'origin', 'main');
  const { dialog, press, inRow } = await openCheckpoints(page, serve);
  await inRow('First', /^Roll back to/);
  await press('Hard');
  await expect(dialog).toContainText('git push --force-with-lease origin main');
  await dialog.getByLabel('Type “confirm”').fill('yes');
  await expect(dialog.getByRole('button', { name: /^Roll back to/ })).toBeDisabled();
  await dialog.getByLabel('Type “confirm”').fill('confirm');
  await press(/^Roll back to/);
  await press('Done');
  expect(space.git('rev-parse', 'HEAD')).toBe(first);

  await page.getByRole('button', { name: /^Backups/ }).click();
  await page.getByRole('button', { name: /^autopilot-backup-/ }).click();
  await expect(page.getByText('It has 2 commits whose work this branch lacks.')).toBeVisible();
  await page.getByRole('checkbox', { name: /Third/ }).check();
  await page.getByRole('button', { name: 'Bring back one commit' }).click();
  await press(/^Bring back from/);
  await press('Done');
  expect([space.exists('b.txt'), space.read('c.txt')]).toEqual([false, 'c\n']);
});

test('reverts one commit, with a choice for each conflict', async ({ page, space, serve }) => {
  const files = (word) => ({ 'keep.txt': `${word}\n`, 'take.txt': `${word}\n`, 'edit.txt': `top\r\n${word}\r\n` });
  space.commit(files('one'), 'First');
  space.commit(files('two'), 'Second');
  space.commit(files('three'), 'Third');
  const before = space.state();
  const { dialog, press, inRow } = await openCheckpoints(page, serve);
  await inRow('Second', /^Revert/);
  const choose = (file, name) =>
    dialog
      .getByRole('group', { name: `What to do with ${file}` })
      .getByRole('button', { name })
      .click();
  await choose('keep.txt', 'Keep current');
  await choose('take.txt', 'Take earlier');
  await choose('edit.txt', 'Edit merge');
  await expect(dialog).toContainText('Line 2 of the merged edit.txt is a conflict marker');
  await expect(dialog.getByRole('textbox', { name: 'Merged text of edit.txt' })).toContainText('<<<<<<< current');
  await expectAccessible(page);
  expect(space.state()).toEqual(before);

  await dialog.getByRole('textbox', { name: 'Merged text of edit.txt' }).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('top\nboth\n');
  await expect(dialog.locator('ins').first()).toHaveText('both');
  await press(/^Revert/);
  await press('Done');
  expect(['keep.txt', 'take.txt', 'edit.txt'].map(space.read)).toEqual(['three\n', 'one\n', 'top\r\nboth\r\n']);
});

test('opens the merge editor at the conflict', async ({ page, space, serve }) => {
  for (const word of ['First', 'Second', 'Third'])
    space.commit({ 'long.txt': `${'line\n'.repeat(300)}${word}\n` }, word);
  const { dialog, press, inRow } = await openCheckpoints(page, serve);
  await inRow('Second', /^Revert/);
  await press('Edit merge');
  await expect(dialog.getByRole('textbox', { name: /^Merged text/ }).getByText('<<<<<<< current')).toBeInViewport();
});

test('makes a first checkpoint, leaving a secret out and a file that is unticked', async ({ page, space, serve }) => {
  space.write({ 'app.js': 'app\n', 'draft.md': 'draft\n', '.env': 'TOKEN=1\n' });
  const { dialog, press } = await openCheckpoints(page, serve);
  await page.getByRole('button', { name: 'Make a first checkpoint' }).click();
  await expect(dialog.getByRole('checkbox', { name: /\.env/ })).not.toBeChecked();
  await dialog.getByRole('checkbox', { name: 'draft.md' }).uncheck();
  await press('Build complete');
  await dialog.getByLabel('Version').fill('a b');
  await expect(dialog).toContainText('Git does not allow “a b”');
  await dialog.getByLabel('Version').fill('1.2.0');
  await press('Create autopilot/build-complete-v1.2.0');
  await press('Done');
  expect(space.git('ls-tree', '-r', '--name-only', 'autopilot/build-complete-v1.2.0')).toBe('app.js');

  await page.getByRole('button', { name: 'Put aside: draft.md' }).click();
  await expect(dialog).toContainText('A new file leaves the folder');
  await press(/^Put aside, and go back/);
  await press('Done');
  expect([space.exists('draft.md'), space.exists('.env')]).toEqual([false, true]);
});

test('pages and searches commits, and compares any two by an address that restores it', async ({
  page,
  space,
  serve,
}) => {
  for (let at = 1; at <= 52; at++) space.commit({ 'count.txt': `${at}\n` }, `Count to ${at}.`);
  const { dialog, press } = await openCheckpoints(page, serve);
  const pick = (text) => page.getByRole('row').filter({ hasText: text }).getByRole('checkbox').check();
  await pick('Count to 50.');
  await page.getByRole('button', { name: 'Older' }).click();
  await pick('Count to 2.');
  await page.getByRole('button', { name: 'Compare these' }).click();
  await page.reload();
  await expect(dialog.locator('del, ins')).toHaveText(['2', '50']);
  await dialog.getByLabel('To', { exact: true }).fill('nowhere');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('No checkpoint, tag or commit is called “nowhere”.');
  await press('Done');
  await page.getByRole('searchbox').fill('to 37.');
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('button', { name: 'Count to 37.' }).click();
  await page.getByRole('button', { name: 'Open in a larger view' }).click();
  await expect(dialog.locator('del, ins')).toHaveText(['36', '37']);
});

test('opens commits under their rows, by an address that restores them', async ({ page, space, serve }) => {
  space.commit({ 'count.txt': 'one\n' }, 'Begin');
  space.commit({ 'count.txt': 'two\n' }, 'Go on');
  space.git('commit', '--allow-empty', '--message', 'Rest');
  await openCheckpoints(page, serve);
  const title = (name) => page.getByRole('button', { name, exact: true });
  const lines = page.locator('del, ins');
  await title('Go on').click();
  await expect(lines).toHaveText(['one', 'two']);
  await expect(title('Go on')).toHaveAttribute('aria-expanded', 'true');
  await title('Begin').press('Enter');
  await title('Rest').click();
  await expect(page.getByText('No file differs')).toBeVisible();
  await expect(page).toHaveURL(/expanded=\w+\.\w+\.\w+$/);
  await page.reload();
  await expect(lines).toHaveText(['one', 'two', 'one']);
  await expectAccessible(page);
  await title('Go on').click();
  await expect(lines).toHaveText(['one']);
  await expect(page).toHaveURL(/expanded=\w+\.\w+$/);
});

test('tags a finished phase, and rolls an Autopilot project back with what it taught', async ({
  page,
  space,
  serve,
}) => {
  autopilotProject(space);
  const fifth = space.git('rev-parse', 'HEAD');
  space.git('tag', '-d', 'autopilot/phase-005-complete');
  const { dialog, press, inRow } = await openCheckpoints(page, serve);
  await page.getByRole('button', { name: 'Tag phase 5' }).click();
  await press(/^Create/);
  await press('Done');
  expect(space.git('rev-parse', 'autopilot/phase-005-complete^{commit}')).toBe(fifth);

  await inRow('Phase 3', 'Roll back to autopilot/phase-003-complete');
  await dialog.getByLabel('What did this work teach?').fill('Queues beat polling');
  await press(/^Roll back to/);
  await expect(dialog).toContainText('run /autopilot:cockpit');
  await press('Done');
  expect(space.read('.autopilot/learnings.md')).toContain('- Queues beat polling');
  expect(space.json(historyFile(space)).projects[1].costs.rolledBack).toBe(2.7);
  await expect(page.getByText('Abandoned')).toHaveCount(2);
  const row = page.getByRole('row').filter({ hasText: /Roll(ed )?back (from|to phase)/ });
  await expect(row.getByRole('button', { name: /^(Undo|Revert)/ })).toHaveText(['Undo']);
  await page.getByRole('button', { name: 'Cost' }).click();
  await expect(page.locator('dl')).toContainText(/Spent\$4\.85.*Kept\$2\.15.*Rolled back\$2\.70/);

  await page.getByRole('button', { name: /^Timeline/ }).click();
  await inRow('Phase 4', 'Go forward to autopilot/phase-004-complete');
  await expect(dialog.getByRole('heading', { name: /^Take .* forward$/ })).toBeVisible();
  await press(/^Go forward to/);
  await expect(dialog).toContainText(/Took .* forward to/);
});

test('starts a branch when unpushed commits on main block a rollback, and leaves main as it is', async ({
  page,
  space,
  serve,
}) => {
  space.commit({ 'app.js': 'one\n' }, 'Good');
  space.git('init', '-q', '--bare', `${space.home}/origin.git`);
  space.git('remote', 'add', 'origin', `${space.home}/origin.git`);
  space.git('push', '-q', 'origin', 'main');
  space.commit({ 'app.js': 'two\n' }, 'Bad');
  const main = space.git('rev-parse', 'main');
  const { dialog, press, inRow } = await openCheckpoints(page, serve);
  await inRow('Good', /^Roll back to/);
  await expect(dialog.getByRole('alert')).toContainText('Unpushed commits on main: 1');
  await press('Start a branch here');
  await dialog.getByLabel('Branch name').fill('retry');
  await press('Start retry');
  await press('Done');
  await inRow('Good', /^Roll back to/);
  await press(/^Roll back to/);
  await press('Done');
  expect([space.git('branch', '--show-current'), space.read('app.js')]).toEqual(['retry', 'one\n']);
  expect(space.git('rev-parse', 'main')).toBe(main);
});

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test('the checkpoint screens pass axe and fit the window', async ({ page, space, serve }) => {
      test.slow();
      autopilotProject(space);
      space.write({ 'src/part1.js': 'edited\n', '.env': 'TOKEN=1\n' });
      const { dialog, press, inRow } = await openCheckpoints(page, serve);
      const check = async (locator) => {
        await expect(locator).toBeVisible();
        await expectAccessible(page);
      };
      await page.getByRole('button', { name: 'Create checkpoint' }).click();
      await check(dialog.getByText('may hold a secret'));
      await press('Close');
      await inRow('Phase 3', 'Roll back to autopilot/phase-003-complete');
      await press('Save it first');
      await press('Hard');
      await dialog.getByLabel('Type “confirm”').fill('confirm');
      await expectAccessible(page);
      await press(/^Roll back to/);
      await press('Done');
      await check(page.getByText('Rolled back from Phase 5 to Phase 3'));
      await expect(page.getByText('Abandoned')).toHaveCount(2);
      await page.getByRole('row').getByRole('button', { expanded: false }).first().click();
      await check(page.getByRole('region', { name: /^Changes of/ }));
      await page.getByRole('button', { name: /^Rollbacks/ }).click();
      await check(page.getByText('Rollback History'));
      await page.getByRole('button', { name: 'Cost' }).click();
      await check(page.getByText('By phase'));
      await page.getByRole('button', { name: /^Backups/ }).click();
      await page.getByRole('button', { name: /^autopilot-backup-/ }).click();
      await check(page.getByText(/whose work this branch lacks/));
      await page.getByRole('button', { name: 'Compare with now' }).click();
      await check(dialog.getByRole('heading', { name: /changed files/ }));
    });
  });
}
