import { connectAgent } from '../tests/support/agent';
import { skillText } from '../tests/support/scratch';
import { BIN, expect, expectAccessible, open, test } from './support';

const FILE = '.claude/skills/pdf/SKILL.md';

test('a person confirms, at its link, the plan that an agent proposed', async ({ page, space, serve }) => {
  const to = space.commit({ [FILE]: skillText('pdf', 'Read carefully.') });
  space.commit({ [FILE]: skillText('pdf', 'Read quickly.') });
  const { client, call } = await connectAgent(space, BIN, { name: 'claude-code' });
  const propose = () => call('preview_rollback', { kind: 'skill', name: 'pdf', to });
  const dialog = page.getByRole('dialog');
  try {
    await (await serve()).stop();
    const { operation, link: none } = await propose();
    expect(none).toBeNull();

    const { url, origin, token } = await serve();
    const [{ link }, overtaken] = [await call('plan_status', { operation }), await propose()];
    expect(new URL(link).origin).toBe(origin);
    expect(link).not.toContain(token);
    expect((await page.goto(link)).status()).toBe(401);

    await open(page, url);
    await page.goto(link);
    await expect(dialog.getByText('Proposed by claude-code.')).toBeVisible();
    await expect(dialog.locator('ins mark')).toHaveText(['carefully']);
    await expectAccessible(page);
    await dialog.getByRole('button', { name: /^Roll back/ }).click();
    await expect.poll(async () => (await call('plan_status', { operation })).outcome).toBe('done');
    expect(space.read(FILE)).toContain('carefully');

    await page.goto(link);
    await expect(dialog).toContainText('has been confirmed already');
    await page.goto(overtaken.link);
    await expect(dialog).toContainText('can no longer be confirmed');
    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'Audit', exact: true }).click();
    await expect(page.getByText('browser, proposed by claude-code', { exact: true })).toBeVisible();
  } finally {
    await client.close();
  }
});
