import { receiver } from '../tests/support/receiver';
import { skillText } from '../tests/support/scratch';
import { expect, expectAccessible, LOOKS, open } from './support';
import { PASSWORD, test } from './team-support';

const FILE = '.claude/skills/pdf/SKILL.md';

function twoVersions(space) {
  const old = space.commit({ [FILE]: skillText('pdf', 'Read carefully.') }, 'Write the skill');
  space.commit({ [FILE]: skillText('pdf', 'Read quickly.') }, 'Hurry');
  return old;
}

async function createAccount(page, name) {
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('New password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.waitForURL('**/skills');
  await open(page, page.url());
}

async function signIn(page, name, password = PASSWORD) {
  await page.getByLabel('Email').fill(`${name}@example.com`);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('an operator rolls back; an auditor sees who, marks it reviewed, and cannot roll back', async ({
  page,
  browser,
  space,
  serveTeam,
}) => {
  const old = twoVersions(space);
  await open(page, (await serveTeam()).setup);
  await page.getByLabel('Email').fill('root@example.com');
  await createAccount(page, 'Root');
  await page.getByRole('link', { name: 'Settings' }).click();
  const invited = async (name, role) => {
    const email = `${name.toLowerCase()}@example.com`;
    await page.getByLabel('Invite by email').fill(email);
    await page.getByLabel('Role', { exact: true }).selectOption(role);
    await page.getByRole('button', { name: 'Create invitation' }).click();
    const theirs = await (await browser.newContext()).newPage();
    await open(theirs, await page.getByLabel(`Link for ${email}`).inputValue());
    await createAccount(theirs, name);
    await theirs.getByRole('link', { name: 'pdf' }).click();
    return theirs;
  };
  const [operator, auditor] = [await invited('Olga', 'operator'), await invited('Aude', 'auditor')];
  const rollBack = (who) =>
    who.getByRole('row', { name: /Write the skill/ }).getByRole('button', { name: /Roll back/ });

  await expect(rollBack(auditor)).toBeDisabled();
  await expect(rollBack(auditor)).toHaveAttribute('title', 'Needs the operator role');
  await open(auditor, `${auditor.url()}?rollback=${old}`);
  await expect(auditor.getByRole('dialog')).toContainText('This needs the operator role in the project.');
  await auditor.keyboard.press('Escape');
  await auditor.getByRole('link', { name: 'Settings' }).click();
  await expect(auditor.getByText(/^Only a server admin sees/)).toBeVisible();
  await expect(page.getByText(/^Only a server admin sees/)).toHaveCount(0);
  await auditor.getByRole('link', { name: 'Audit', exact: true }).click();

  await rollBack(operator).click();
  await operator
    .getByRole('dialog')
    .getByRole('button', { name: `Roll back to ${old}` })
    .click();
  const row = auditor.getByRole('row', { name: /Rollback pdf/ });
  await expect(row).toContainText(/Olga.*signed in/);
  expect(space.read(FILE)).toContain('carefully');
  await expect(row.getByRole('button', { name: /Undo/ })).toHaveCount(0);
  await row.getByText('Rollback').first().click();
  await auditor.getByRole('button', { name: /reviewed/i }).click();
  await expect(auditor.getByRole('dialog').getByText('Reviewed', { exact: true })).toBeVisible();
  expect(space.cli('audit', 'list').entries.slice(0, 2)).toMatchObject([
    { action: 'audit.review', actor: 'Aude', actorSource: 'account' },
    { action: 'skill.rollback', actor: 'Olga', actorSource: 'account' },
  ]);

  await page.getByLabel('Role of Aude').selectOption('No access');
  await expect(auditor.getByRole('heading', { name: 'You have no project yet' })).toBeVisible();
  await page.getByRole('button', { name: 'Remove Olga' }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(operator.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await page.getByRole('button', { name: 'Account: Root' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
});

test('the pages of a shared dashboard are accessible in every look', async ({ browser, space, serveTeam }, info) => {
  twoVersions(space);
  const server = await serveTeam();
  const { root, project, add } = await server.setUp();
  await add('ann', 'operator');
  const link = await root.act('inviteAction', project, { email: 'bob@example.com', role: 'auditor' });
  for (const [look, options] of Object.entries(LOOKS)) {
    const page = await (await browser.newContext(options)).newPage();
    const check = async (name, shown) => {
      await expect(shown).toBeVisible();
      await expectAccessible(page);
      await page.screenshot({ path: info.outputPath(`${name}-${look}.png`), fullPage: true });
    };
    await open(page, link);
    await check('join', page.getByRole('heading', { name: 'Join project' }));
    await open(page, `${server.origin}/p/${project}/settings`);
    await signIn(page, 'root', 'a wrong password');
    await check('sign-in', page.getByText('The email or the password is wrong.'));
    await signIn(page, 'root');
    await page.getByRole('button', { name: 'Reset link for ann' }).click();
    await check('settings', page.getByLabel('Link for ann@example.com'));
    await page.close();
  }
});

test('in local use, a webhook hears of a command’s rollback that did not wait for it', async ({
  page,
  space,
  serve,
}) => {
  const [old, end, server] = [twoVersions(space), await receiver(), await serve()];
  await open(page, server.url);
  await page.getByRole('link', { name: 'Settings' }).click();
  const card = page.locator('section', { hasText: 'Webhook for project' });
  await card.getByLabel('Webhook URL').fill(end.url);
  await card.getByLabel('Signing secret').fill('a secret of some length');
  await card.getByRole('button', { name: 'Set the webhook' }).click();
  await card.getByRole('button', { name: 'Send a test' }).click();
  await expect(card).toContainText('Last delivered');
  expect(await page.content()).not.toMatch(/private-path|a secret of/);
  await server.stop();

  // The command blocks this process, so the receiver can answer only once it has ended.
  expect(space.cli('skill', 'rollback', 'pdf', '--to', old, '--yes').outcome).toBe('done');
  await expect.poll(() => end.received.map(({ body }) => JSON.parse(body).event)).toEqual(['test', 'rollback']);
  end.close();
});
