import { setTimeout as sleep } from 'node:timers/promises';
import { inventory } from '../tests/faults/campaign/inventory';
import { launch } from '../tests/faults/campaign/launch';
import { hookCall } from '../tests/faults/campaign/operations';
import { chainFaults, losses, obstacles } from '../tests/faults/campaign/oracle';
import { folderOf, must } from '../tests/faults/campaign/site';
import { newSite } from '../tests/faults/support';
import { skill } from '../tests/review/skills';
import { expect, open, test } from './support';

const FILE = `${folderOf('pdf')}/SKILL.md`;
const EDITS = 4;
const ROLLBACKS_EACH = 2;

test('loses no edit while the browser, the command line, the hook and an editor work on one skill', async ({
  page,
  serve,
}) => {
  const site = await newSite();
  const versions = [1, 2].map(() => `git:${(site.editSkill('pdf') && site.advance()).slice(0, 7)}`);
  const before = inventory(site);
  await open(page, (await serve({ env: site.env, cwd: site.root })).url);
  await page.getByRole('link', { name: 'pdf' }).click();
  await expect(page.getByRole('heading', { level: 1, name: 'pdf' })).toBeVisible();
  const [address, dialog] = [page.url(), page.getByRole('dialog')];

  const edits = [];
  let editing = true;
  // Each edit stays until a rollback takes it out, so only Backstep can have lost one.
  async function editor() {
    while (edits.length < EDITS) {
      await sleep(site.random.below(400));
      edits.push(skill({ name: 'pdf', extra: `\nEdit ${edits.length}.\n` }));
      site.write({ [FILE]: edits.at(-1) });
      await expect.poll(() => site.read(FILE), { intervals: [20] }).not.toBe(edits.at(-1));
    }
    editing = false;
  }
  async function repeat(attempt) {
    let done = 0;
    for (let turn = 0; editing || done < ROLLBACKS_EACH; turn++) if (await attempt(versions[turn % 2])) done++;
    return done;
  }
  async function inBrowser(version) {
    await page.goto(`${address}?rollback=${version}`);
    const confirm = dialog.getByRole('button', { name: `Roll back to ${version}` });
    const refusal = dialog.getByText(/Nothing would change|has changed since the preview/);
    await expect(confirm.or(refusal).first()).toBeVisible();
    if (await refusal.isVisible()) return false;
    await confirm.click();
    const done = dialog.getByRole('button', { name: 'Done' });
    await expect(done.or(refusal)).toBeVisible();
    return done.isVisible();
  }
  async function inTerminal(version) {
    const { error } = await site.cli('skill', 'rollback', 'pdf', '--to', version);
    if (error) expect(['stale', 'nothing-to-change'], error.message).toContain(error.code);
    await sleep(site.random.below(600));
    return !error;
  }
  async function hook() {
    const call = hookCall(site, site.random.pick(['UserPromptSubmit', 'PostToolUse']), FILE);
    expect((await launch(site, call)).output).toBe('');
    await sleep(site.random.below(600));
    return true;
  }
  const [browser, cli] = await Promise.all([repeat(inBrowser), repeat(inTerminal), repeat(hook), editor()]);

  const now = inventory(site);
  const edited = edits.map((text) => ({ ...before, files: [[FILE, { bytes: Buffer.from(text) }]] }));
  expect([before, ...edited].flatMap((had) => losses(site, had, now))).toEqual([]);
  expect([...chainFaults(site), ...obstacles(site, now)]).toEqual([]);
  await must(site, 'audit', 'verify');
  const { entries } = await must(site, 'audit', 'list', '--action', 'skill.rollback', '--outcome', 'done');
  const recorded = (channel) => entries.filter((entry) => entry.channel === channel).length;
  expect([recorded('browser'), recorded('cli')]).toEqual([browser, cli]);
});
