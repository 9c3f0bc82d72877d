import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { hasContent } from '@/db/queries/contents';
import { readAlerts } from '@/lib/capture/alerts';
import { setKeptSize } from '@/lib/capture/retention';
import { saveWorkTree } from '@/lib/checkpoints/saved-work-trees';
import { personalProject } from '@/lib/projects/registry';
import { listSkills } from '@/lib/skills/list';
import { warnings } from '../support/repository';
import { sha } from '../support/scratch';
import { capturing, DANGER, DIR, FILE, pdf } from './support';

const mark = async (ws, version, note) =>
  ws.run({ kind: 'version.mark', skill: (await ws.timeline('pdf')).skill.id, version }, note);

it('drops the oldest edits past the size, but none that is named, referred to or among the latest', async () => {
  const ws = await capturing();
  const blobs = Array.from({ length: 16 }, () => randomBytes(200_000));
  for (const blob of blobs) await ws.edit({ [FILE]: pdf('Same'), [`${DIR}/data.bin`]: blob });
  const ids = await ws.ids('pdf');
  await mark(ws, ids[0], 'Good');
  await ws.rollback('pdf', ids[2]);
  await setKeptSize(ws.ctx, 1);
  const kept = (await ws.history('pdf')).captured.map((version) => version.id);
  expect(kept).toEqual([ids[0], ids[2], ...ids.slice(6)]);
  expect(blobs.map((blob) => hasContent(ws.ctx.db, sha(blob)))).toEqual(ids.map((id) => kept.includes(id)));
  for (const at of [0, 6]) {
    await ws.rollback('pdf', ids[at]);
    expect(ws.state(DIR)['data.bin']).toContain(sha(blobs[at]));
  }
  await expect(setKeptSize(ws.ctx, 0.5)).rejects.toMatchObject({ code: 'bad-size' });
});

it('drops old work trees and their refs, but not one that was restored', async () => {
  const ws = await capturing();
  ws.commit({ 'a.txt': 'a' });
  for (let at = 0; at < 13; at++) {
    ws.write({ 'data.bin': randomBytes(200_000) });
    await saveWorkTree(ws.ctx, ws.project);
  }
  const all = (await ws.overview()).workTrees.map(({ id }) => id);
  await ws.run({ kind: 'work.restore', workTree: all[12] });
  await setKeptSize(ws.ctx, 1);
  expect((await ws.overview()).workTrees.map(({ id }) => id)).toEqual([...all.slice(0, 10), all[12]]);
  expect(ws.git('for-each-ref', 'refs/backstep/work-trees').split('\n')).toHaveLength(11);
});

it('raises an alert while an edit’s critical finding is live, leading to the last good version', async () => {
  const ws = await capturing();
  const alerts = () => readAlerts(ws.ctx, ws.project);
  await ws.edit({ [FILE]: pdf('One'), 'AGENTS.md': DANGER }, 'catch-up');
  await ws.edit({ [FILE]: pdf('Two'), 'AGENTS.md': `Hello.\n\n${DANGER}` });
  expect(await alerts()).toEqual([]);

  await ws.edit({ [FILE]: pdf(DANGER) });
  await ws.edit({ [FILE]: pdf(`More.\n\n${DANGER}`) });
  const ids = await ws.ids('pdf');
  expect(await alerts()).toMatchObject([
    { name: 'pdf', version: ids[3], lastGood: ids[1], findings: [{ file: 'SKILL.md' }] },
  ]);
  await mark(ws, ids[0], 'Worked all March');
  expect(await alerts()).toMatchObject([{ lastGood: ids[0] }]);
  await ws.rollback('pdf', ids[0]);
  await ws.edit();
  await ws.undo();
  await ws.edit();
  expect(await alerts()).toMatchObject([{ name: 'pdf' }]);
  await ws.rollback('pdf', ids[0]);
  await ws.edit({ 'CLAUDE.md': DANGER });
  expect(await alerts()).toMatchObject([{ kind: 'file', name: 'CLAUDE.md', lastGood: null }]);
  await ws.run({ kind: 'version.mark', skill: (await alerts())[0].id, version: 'current' });
  expect(await alerts()).toEqual([]);
});

it.each([1, 2])('keeps one history of a plugin’s skill through an update (list version %i)', async (version) => {
  const ws = await capturing();
  const personal = personalProject(ws.ctx);
  const install = (number, body) => {
    const installPath = `${ws.home}/.claude/plugins/cache/market/kit/${number}`;
    const plugins = {
      'kit@market': version === 1 ? { installPath } : [{ scope: 'user', installPath }],
      'lost@market': [{ installPath: '/nowhere' }],
    };
    const files = {
      [`${installPath}/skills/pdf/SKILL.md`]: pdf(body),
      [`${installPath}/.claude-plugin/plugin.json`]: '{"skills": ["../../../../../../elsewhere"]}',
      [`${ws.home}/elsewhere/other/SKILL.md`]: pdf('Outside'),
      [`${ws.home}/.claude/plugins/installed_plugins.json`]: JSON.stringify({ version, plugins }),
    };
    return ws.edit(files, 'watch', personal);
  };
  await install('1.0.0', 'One');
  await install('2.0.0', 'Two');
  expect((await listSkills(ws.ctx, personal)).skills).toMatchObject([
    { name: 'pdf', plugin: 'kit@market', deleted: false },
  ]);
  const plan = await ws.planRollback('pdf', 'current~1');
  expect(warnings(plan)).toContain('plugin-will-replace');
  await ws.confirm(plan);
  expect(ws.read(`${ws.home}/.claude/plugins/cache/market/kit/2.0.0/skills/pdf/SKILL.md`)).toBe(pdf('One'));
});
