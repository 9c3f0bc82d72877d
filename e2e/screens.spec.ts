import { expect, expectAccessible, LOOKS, open, test } from './support';

const ANYWHERE = [
  'overview',
  'skills',
  'rules',
  'files',
  'checkpoints',
  'since',
  'audit',
  'audit?tab=report',
  'audit?tab=integrity',
  'audit?tab=team',
  'settings',
];

async function visit(page, addresses) {
  const project = new URL(page.url()).pathname.split('/').slice(0, 3).join('/');
  for (const address of addresses) {
    await open(page, new URL(`${project}/${address}`, page.url()).href);
    if (/rollback=/.test(address)) await expect(page.getByRole('dialog').locator('ins').first()).toBeVisible();
    await expectAccessible(page);
  }
}

const CHINESE = { ...LOOKS.narrow, locale: 'zh-CN' };

// Each screen with content is checked in English beside the tests of what it does.
for (const [look, options] of Object.entries({ ...LOOKS, Chinese: CHINESE })) {
  test.describe(look, () => {
    test.use(options);

    test('every screen of an empty project passes axe and fits the window', async ({ page, serve }) => {
      await open(page, (await serve()).url);
      await visit(page, ANYWHERE);
    });
  });
}

test.describe('Chinese', () => {
  test.use(CHINESE);

  test('every screen of the demo passes axe and fits the window', async ({ page, serve }) => {
    test.slow();
    await open(page, (await serve({ args: ['demo', '--port', '0'] })).url);
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    const skill = page.url().split('/').at(-1);
    const reviews = [`compare?b=${skill}@current`, `evaluate?of=${skill}`, `improve?of=${skill}`];
    await visit(page, [
      ...ANYWHERE,
      ...[skill, `${skill}?rollback=current~1`, ...reviews].map((each) => `skills/${each}`),
    ]);
  });
});
