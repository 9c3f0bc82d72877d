import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, it } from 'vitest';
import { skillText } from '../support/scratch';
import { workspace } from '../support/workspace';
import { inventory } from './campaign/inventory';
import { launch } from './campaign/launch';
import { hookCall } from './campaign/operations';
import { chainFaults, differences, obstacles } from './campaign/oracle';
import { must } from './campaign/site';
import { DAMAGES, usedHome } from './damage';
import { newSite } from './support';

it.each(DAMAGES)('reports a database that %s, and leaves it as it is', async (_, message, damage) => {
  const site = await usedHome();
  damage(site.file);
  const logSize = () => fs.statSync(`${site.file}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  const seen = () => [site.state(), site.state(site.file), logSize()];
  const before = seen();
  const results = [
    await site.cli('undo'),
    await site.cli('serve', '--port', '0', '--no-open'),
    await launch(site, hookCall(site, 'UserPromptSubmit')),
  ];
  expect(results.map(({ status }) => status)).toEqual([1, 1, 0]);
  for (const { error } of results) expect(error.message).toMatch(message);
  expect(seen()).toEqual(before);
});

it('starts afresh once the data folder is moved aside, and takes a backup back', async () => {
  const site = await usedHome();
  const folder = path.dirname(site.file);
  await must(site, 'backup', '../saved');
  fs.rmSync(site.file);
  site.move(folder, `${folder}-damaged`);
  expect((await site.cli('undo')).error.code).toBe('nothing-to-undo');
  fs.rmSync(folder, { recursive: true });
  await must(site, 'restore', '../saved');
  await must(site, 'undo');
  expect(site.read('skills/a/SKILL.md')).toContain('Two');
});

it('has every finished operation in the database file itself, so that losing the log loses none', async () => {
  const ws = await workspace();
  for (const word of ['One', 'Two']) ws.commit({ 'skills/a/SKILL.md': skillText('a', word) });
  ws.write({ 'skills/a/SKILL.md': 'By hand' });
  await ws.rollback('a', 'HEAD~1');
  ws.env.BACKSTEP_HOME = `${ws.base}/copy`;
  fs.cpSync(ws.ctx.dataDir, ws.env.BACKSTEP_HOME, { recursive: true, filter: (file) => !/-(wal|shm)$/.test(file) });
  expect((await ws.cli('undo', '--yes')).stderr).toBe('');
  expect(ws.read('skills/a/SKILL.md')).toBe('By hand');
});

it('changes nothing once the database that it has open is deleted', async () => {
  const ws = await workspace();
  for (const word of ['One', 'Two']) ws.commit({ 'skills/a/SKILL.md': skillText('a', word) });
  const [plan, before] = [await ws.planRollback('a', 'HEAD~1'), ws.state()];
  fs.rmSync(`${ws.ctx.dataDir}/backstep.db`);
  await expect(ws.confirm(plan)).rejects.toMatchObject({ code: 'database-lost' });
  expect(ws.state()).toEqual(before);
});

it('names a database that another program keeps locked, changes nothing, and goes ahead afterwards', async () => {
  const cases = [
    [(site) => `${site.dataDir}/backstep.db`, /keeps Backstep’s database locked/, 'built-in'],
    [(site) => site.graphFile, /memory\.db cannot be used: database is locked/, 'sqlite'],
  ];
  const attempt = async ([fileOf, message, store]) => {
    const site = await newSite();
    site.editSkill();
    const [before, other] = [inventory(site), new DatabaseSync(fileOf(site))];
    const args = ['rule', 'add', 'auditor', 'New.', '--store', store];
    other.exec('BEGIN IMMEDIATE');
    const hook = store === 'built-in' && launch(site, hookCall(site, 'UserPromptSubmit'));
    expect((await site.cli(...args)).error.message).toMatch(message);
    if (hook) expect((await hook).error.message).toMatch(message);
    other.exec('ROLLBACK');
    const now = inventory(site);
    expect([...differences(before, now), ...obstacles(site, now), ...chainFaults(site)]).toEqual([]);
    await must(site, ...args);
    expect(inventory(site).memories.size).toBe(before.memories.size + 1);
  };
  await Promise.all(cases.map(attempt));
});
