import { expect, expectAccessible, open, test } from './support';

test.use({ locale: 'ja-JP' });

test('follows the browser, until the switch says otherwise', async ({ page, serve }) => {
  const { url, origin } = await serve();
  const expectLanguage = async (locale, settings) => {
    await expect(page.locator('html')).toHaveAttribute('lang', locale);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(settings);
    await expect(page).toHaveTitle(`${settings} · Backstep`);
  };

  await page.goto(origin);
  await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
  await expect(page.getByRole('heading')).toContainText('ブラウザー');

  await open(page, url);
  await page.getByRole('link', { name: '設定', exact: true }).click();
  await expectLanguage('ja', '設定');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Español' }).click();
  await expectLanguage('es', 'Ajustes');
  const html = await (await page.request.get(page.url())).text();
  expect(html).toContain('Auditoría');
  expect(html).not.toMatch(/監査|审计/);

  await page.getByRole('button', { name: '简体中文' }).click();
  await expectLanguage('zh-CN', '设置');
  await open(page, page.url());
  await expectLanguage('zh-CN', '设置');

  await page.getByRole('group', { name: '语言' }).getByRole('button').first().click();
  await expectLanguage('ja', '設定');
});
