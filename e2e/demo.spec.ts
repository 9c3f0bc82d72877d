import fs from 'node:fs';
import { expect, expectAccessible, open, test } from './support';

const DEMO = { args: ['demo', '--port', '0'] };

test("opens one click from a rollback, and leaves nothing in the user's home or behind it", async ({
  page,
  space,
  serve,
}) => {
  const temporary = `${space.base}/tmp`;
  fs.mkdirSync(temporary);
  const before = space.state('..');
  const server = await serve({ ...DEMO, env: { TMPDIR: temporary, BACKSTEP_HOME: `${space.home}/data` } });
  const skill = `${temporary}/${fs.readdirSync(temporary)[0]}/storefront/.claude/skills/sql-optimizer`;
  await open(page, server.url);
  await expect(page.getByText(/The score fell from \d+ to \d+/)).toBeVisible();
  await expect(page.getByRole('img', { name: /^Scores, oldest first/ })).toBeVisible();
  await page.getByRole('button', { name: 'Roll back to 1.0.0-evo.3' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Roll back to 1.0.0-evo.3' }).click();
  await page.getByRole('button', { name: 'Done' }).click();
  expect(space.read(`${skill}/scripts/explain.sh`)).toContain('READ ONLY');
  await expect(page.getByRole('row', { name: /Current/ })).toContainText('1.0.0-evo.3');
  await server.stop();
  expect(space.state('..')).toEqual(before);
});

for (const [look, options] of Object.entries({
  light: {},
  dark: { colorScheme: 'dark' },
  narrow: { viewport: { width: 360, height: 740 } },
})) {
  test.describe(look, () => {
    test.use({ ...options, reducedMotion: 'reduce' });

    test('every screen passes axe and fits the window', async ({ page, serve }) => {
      test.slow();
      const check = async (locator) => {
        await expect(locator).toBeVisible();
        await expectAccessible(page);
      };
      await open(page, (await serve(DEMO)).url);
      await expectAccessible(page);
      await page.getByRole('button', { name: 'Roll back to 1.0.0-evo.3' }).click();
      await check(page.getByRole('heading', { name: '3 changed files' }));
      await page.getByLabel('Reason').press('Enter');
      await check(page.getByRole('button', { name: 'Done' }));
      await page.getByRole('button', { name: 'Done' }).click();
      await check(page.getByRole('row', { name: /Rolled back from/ }));
      await page.getByRole('link', { name: 'Evaluate' }).click();
      await check(page.getByRole('heading', { name: 'D6 Uniqueness' }));
      await page.getByRole('navigation').getByRole('link', { name: 'Skills' }).click();
      await page.getByRole('link', { name: 'product-photos' }).click();
      await page.getByRole('link', { name: 'Compare', exact: true }).click();
      await page.getByRole('button', { name: /D3 Security/ }).click();
      await check(page.getByRole('button', { name: 'scripts/resize.sh:3' }));
      await page.getByRole('button', { name: 'All versions' }).click();
      await check(page.getByRole('table').last().getByText('FAIL'));
      await page.getByRole('button', { name: 'Other source for A' }).click();
      await check(page.getByRole('dialog'));
      await page.keyboard.press('Escape');
      await page.getByRole('link', { name: 'Improve weaker version' }).click();
      await check(page.getByRole('textbox', { name: 'Text of SKILL.md' }));
      for (const name of ['Audit', 'Settings', 'Skills']) {
        await page.getByRole('navigation').getByRole('link', { name }).click();
        await check(page.getByRole('heading', { level: 1, name }));
      }
      await page.getByRole('button', { name: /^Project:/ }).click();
      await check(page.getByRole('menu'));
      await page.goto(new URL('/p/nowhere/skills', page.url()).href);
      await check(page.getByText('There is no such page'));
    });
  });
}
