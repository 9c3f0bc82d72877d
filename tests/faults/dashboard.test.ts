import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { skill } from '../review/skills';
import { inventory } from './campaign/inventory';
import { launch } from './campaign/launch';
import { hookCall } from './campaign/operations';
import { chainFaults, losses, obstacles } from './campaign/oracle';
import { folderOf, must } from './campaign/site';
import { DAMAGES, usedHome } from './damage';
import { ACTIONS, dashboard } from './dashboard';
import { newSite } from './support';

const FILE = `${folderOf('pdf')}/SKILL.md`;
const ENOUGH = 3;

describe.runIf(fs.existsSync(ACTIONS))('the built dashboard', () => {
  it('loses no edit beside the command line, the hook and an editor', { timeout: 600_000 }, async () => {
    const site = await newSite();
    const versions = [1, 2].map(() => site.editSkill('pdf') && site.advance());
    const [before, server] = [inventory(site), await dashboard(site)];
    const { id } = (await server.view('skills')).value.skills.find(({ name }) => name === 'pdf');
    const [done, displaced, errors] = [{ browser: 0, cli: 0, hook: 0 }, [], []];
    const isOver = () => Math.min(displaced.length, ...Object.values(done)) >= ENOUGH;
    const isExpected = ({ code }) => ['stale', 'nothing-to-change'].includes(code);
    const repeat = async (who, work) => {
      while (!isOver() && errors.every(isExpected)) {
        const { error } = await work();
        if (error) errors.push(error);
        else done[who] = (done[who] ?? 0) + 1;
        await sleep(site.random.below(600));
      }
    };
    let last = null;
    await Promise.all([
      repeat('browser', async () => {
        const plan = await server.act('previewAction', { kind: 'skill.rollback', skill: id, to: versions[0] });
        return plan.error ? plan : server.act('confirmAction', { plan: plan.value.id, reason: '', typed: '' });
      }),
      repeat('cli', () => site.cli('skill', 'rollback', 'pdf', '--to', versions[1])),
      repeat('hook', () => launch(site, hookCall(site, site.random.pick(['UserPromptSubmit', 'PostToolUse']), FILE))),
      repeat('editor', async () => {
        if (last && site.read(FILE) !== last) displaced.push(last);
        last = skill({ name: 'pdf', extra: `\nEdit ${site.random.word()}.\n` });
        site.write({ [FILE]: last });
        await sleep(site.random.below(1500));
        return {};
      }),
    ]);
    expect(errors.filter((error) => !isExpected(error))).toEqual([]);
    const now = inventory(site);
    const edits = [...displaced, last].map((text) => ({ ...before, files: [[FILE, { bytes: Buffer.from(text) }]] }));
    before.files.delete(FILE);
    expect([before, ...edits].flatMap((had) => losses(site, had, now))).toEqual([]);
    expect([...chainFaults(site), ...obstacles(site, now)]).toEqual([]);
    await must(site, 'audit', 'verify');
  });

  it.each(DAMAGES.filter(([name]) => /cut in half|nothing$|deleted|log$/.test(name)))(
    'says so when its database %s while it runs',
    async (_, __, damage) => {
      const site = await usedHome();
      const server = await dashboard(site);
      const { id } = (await server.view('skills')).value.skills[0];
      const plan = await server.act('previewAction', { kind: 'skill.rollback', skill: id, to: 'HEAD' });
      const before = site.state();
      damage(site.file);
      const { error } = await server.act('confirmAction', { plan: plan.value.id, reason: '', typed: '' });
      expect(error.code).toMatch(/^(database-(log-)?lost|store-damaged)$/);
      expect((await server.html()).replace(/<script.*?<\/script>/gs, '')).toMatch(/is missing|database is damaged/);
      expect(site.state()).toEqual(before);
    },
  );
});
