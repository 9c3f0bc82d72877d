import fs from 'node:fs';
import { DESCRIPTION, DIR, FILE, GOOD, VAGUE } from '../tests/review/skills';
import { review, standIn } from '../tests/review/stand-in';
import { expect, open, test } from './support';

const MANIFEST = '.skill-compass/csv-tidy/manifest.json';

async function goTo(page, server, address) {
  await open(page, server.url);
  await open(page, `${page.url()}/${address}`);
}

/** Replaces "Helps." at the end of the line that the first finding leads to. */
async function describeBetter(page) {
  await page.getByRole('button', { name: 'SKILL.md:3' }).first().click();
  await expect(page.getByRole('textbox')).toBeFocused();
  for (const _ of 'Helps.') await page.keyboard.press('Backspace');
  await page.keyboard.type(DESCRIPTION);
}

test('rescores as it is typed, keeps the text over a reload, and accepts it in the form that the file had', async ({
  page,
  space,
  serve,
}) => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  space.commit({ [FILE]: windows(VAGUE) });
  await goTo(page, await serve(), 'improve?of=csv-tidy');
  const accept = page.getByRole('button', { name: 'Review and accept' });
  await expect(accept).toBeDisabled();
  await describeBetter(page);
  await expect(accept).toBeEnabled();
  space.write({ [`${DIR}/notes.md`]: 'The folder has changed.\n' });
  await page.reload();
  await expect(page.getByRole('region', { name: 'Score changes' })).toContainText(/Trigger\d → 10/);
  expect(space.read(FILE)).toBe(windows(VAGUE));
  await accept.click();
  await page.getByRole('button', { name: 'Accept as 1.0.0-evo.1' }).click();
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('row', { name: /Current/ })).toContainText('eval-improve');
  expect(space.read(FILE)).toBe(windows(GOOD));

  space.write({ [FILE]: `${VAGUE}\nLater.\n` });
  await open(page, page.url().replace(/[^/]+$/, 'improve?of=csv-tidy'));
  await expect(page.getByRole('textbox')).toContainText('Helps.');
  await expect(accept).toBeDisabled();
});

test('keeps typed text when the file changes under it, and says so', async ({ page, space, serve }) => {
  space.write({ [FILE]: VAGUE });
  await goTo(page, await serve(), 'improve?of=csv-tidy');
  await describeBetter(page);
  await expect(page.getByRole('button', { name: 'Review and accept' })).toBeEnabled();
  space.write({ [FILE]: VAGUE.replace('Helps.', 'Meanwhile.') });
  await page.reload();
  await expect(page.getByText('SKILL.md changed on disk')).toBeVisible();
  await expect(page.getByRole('textbox')).toContainText(DESCRIPTION);
  await page.getByRole('button', { name: 'Start again' }).click();
  await expect(page.getByRole('textbox')).toContainText('Meanwhile.');
  await expect(page.getByText('SKILL.md changed on disk')).toBeHidden();
});

test('rewrites from what was typed, for the target that is shown', async ({ page, space, serve }) => {
  const edits = [{ file: 'SKILL.md', firstLine: 3, lastLine: 3, lines: [`description: ${DESCRIPTION}`] }];
  const uniqueness = { findings: [], reason: 'The weakest, to the model.', score: 1 };
  const model = await standIn((data) => (data.target ? { edits, summary: 'Reworded' } : review(data, { uniqueness })));
  space.write({ [FILE]: VAGUE });
  await goTo(page, await serve({ env: model.env }), 'improve?of=csv-tidy');
  await page.getByRole('textbox').getByText('Tidy a CSV export').click();
  await page.keyboard.press('End');
  await page.keyboard.type(' by hand');
  await page.getByRole('button', { name: 'Rewrite with the model' }).click();
  await expect(page.getByText('Scores from openai-compatible/stand-in.')).toBeVisible();
  await expect(page.getByRole('textbox')).toContainText(`${DESCRIPTION}---# Tidy a CSV export by hand`);
  await expect(page.getByLabel('Target')).toHaveValue('trigger');
  await model.stop();
});

test('offers only a download for a file that is no skill', async ({ page, space, serve }) => {
  space.commit({ 'draft.md': VAGUE });
  await goTo(page, await serve(), 'improve?of=file:draft.md');
  await describeBetter(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  expect([fs.readFileSync(await download.path(), 'utf8'), space.read('draft.md')]).toEqual([GOOD, VAGUE]);
});

test('uses a model named in Settings: with progress, cancelling, a clear failure, and a rewrite', async ({
  page,
  space,
  serve,
}) => {
  const model = await standIn(() => ({ hang: true }));
  space.write({ [FILE]: VAGUE });
  await goTo(page, await serve(), 'evaluate?of=csv-tidy');
  await page.getByRole('link', { name: 'Add a model' }).click();
  await page.getByLabel('Provider and model').fill('ollama/stand-in');
  await page.getByLabel('Address').fill(model.url);
  await page.getByLabel('Key').fill('hunter2');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('button', { name: 'Use no model' })).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Key')).toHaveAttribute('placeholder', /^Saved/);
  expect([await page.content(), model.requests]).toEqual([expect.not.stringContaining('hunter2'), []]);

  await page.goBack();
  const ask = page.getByRole('button', { name: /^Score with the model/ });
  await ask.click();
  await expect(page.getByText(/^Asking ollama\/stand-in/)).toBeVisible();
  await expect.poll(() => model.requests.length).toBe(1);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => model.hungUp).toBe(1);
  model.answer = () => ({ status: 429 });
  await ask.click();
  await expect(page.getByText('has reached its rate limit')).toBeVisible();
  expect(space.exists(MANIFEST)).toBe(false);

  const edits = [{ file: 'SKILL.md', firstLine: 3, lastLine: 3, lines: [`description: ${DESCRIPTION}`] }];
  model.answer = (data) => (data.target ? { edits, summary: 'Say when to use it' } : review(data));
  await ask.click();
  await expect(page.getByText('Scores from ollama/stand-in.')).toBeVisible();
  expect(space.json(MANIFEST).versions).toMatchObject([{ overall_score: 69 }]);

  await page.getByRole('link', { name: 'Improve' }).click();
  await page.getByRole('button', { name: 'Rewrite with the model' }).click();
  await expect(page.getByText('Scores from ollama/stand-in.')).toBeVisible();
  await expect(page.getByRole('textbox')).toContainText(DESCRIPTION);
  await page.getByRole('button', { name: 'Review and accept' }).click();
  await page.getByRole('button', { name: 'Accept as 1.0.0-evo.1' }).click();
  await page.getByRole('link', { name: 'Compare the two versions' }).click();
  await expect(page.getByRole('row', { name: /^Overall/ })).toContainText('↑ +9');
  expect([space.read(FILE), model.requests.length]).toEqual([GOOD, 5]);
  await model.stop();
});
