import { describe, expect, it } from 'vitest';
import { recover } from '@/lib/operations/recover';
import { addProject } from '@/lib/projects/registry';
import { day, memory, NOTE } from '../support/memorygraph';
import { blockers, warnings } from '../support/repository';
import { BEHAVIOR, HISTORY, PROSE, ruleWorkspace, STORES } from '../support/rules';
import { codes } from '../support/workspace';

const outcomes = (plan) => Object.fromEntries(plan.details.rows.map((row) => [row.group, row.outcome]));

describe.each(STORES)('the %s store', (store) => {
  const shared = store !== 'built-in';

  it('lists the scopes, their rules by priority, and each rule’s chain of versions', async () => {
    const ws = await ruleWorkspace(store);
    ws.write({ '.claude/agents/custom/_template/agent.md': 'x', '.claude/agents/custom/notes.md': 'x' });
    const { scopes, rules, problems, store: used } = await ws.rules();
    expect(used.kind).toBe({ nodes: 'sqlite', memories: 'sqlite' }[store] ?? store);
    expect(scopes).toEqual([
      { name: 'auditor', active: 2, removed: 1 },
      { name: 'global', active: 1, removed: 0 },
    ]);
    expect(rules.map(({ group, version, active }) => [group, version, active])).toEqual([
      ['brg-c', 1, true],
      ['brg-a', 3, true],
      ['brg-b', 1, false],
    ]);
    expect(problems).toEqual([]);
    expect(await ws.versions('brg-a')).toMatchObject([
      { version: 3, category: 'quality', priority: 40, by: 'correction', supersedes: [2], ended: null },
      {
        version: 2,
        supersedes: [1],
        time: Date.parse(day(8)),
        ended: { how: 'superseded', time: Date.parse(day(15)) },
      },
      { version: 1, text: 'Flag every difference.', supersedes: [] },
    ]);
  });

  it('rolls a rule back as a new version with the target’s fields, and touches nothing else', async () => {
    const ws = await ruleWorkspace(store);
    const others = () =>
      ws.backend.all().filter(({ id }) => [NOTE, ...HISTORY].some((each) => each.id === id) && id !== 'brg-a-3');
    const before = others();
    const start = Date.now();
    await ws.rule('rollback', { group: 'brg-a', version: '1' }, 'too lax');
    const [, , superseded, added] = ws.records();
    expect(added).toMatchObject({
      ...JSON.parse(HISTORY[0].content),
      version: 4,
      active: true,
      modified_by: 'user_request',
      modified_at: superseded.deactivated_at,
    });
    expect(Date.parse(added.modified_at)).toBeGreaterThanOrEqual(start);
    expect(superseded).toMatchObject({ ...JSON.parse(HISTORY[2].content), active: false });
    expect(ws.backend.all().find(({ id }) => id === 'brg-a-3')).toMatchObject({
      summary: 'Kept as it is',
      importance: 0.9,
    });
    expect(ws.backend.all().map(({ title }) => title)).toContain(
      'behavior_rule:auditor:analysis:flag-every-difference:v4',
    );
    expect(others()).toEqual(before);
    expect((await ws.versions('brg-a'))[0]).toMatchObject({
      restores: 1,
      supersedes: [3],
      actor: 'Test User',
      reason: 'too lax',
    });
    expect(ws.listed()).toEqual(['Cite the order number.', 'Flag every difference.']);
    expect(ws.entries()[0]).toMatchObject({
      action: 'rule.rollback',
      subject: { kind: 'rule', id: 'rule:auditor:brg-a' },
      from: 'v3',
      to: 'v1',
    });

    const again = await ws.planRule('rollback', { group: 'brg-a', version: '1' });
    expect([blockers(again), again.steps]).toEqual([['rule-already-current'], []]);
  });

  it('rolls all rules back to a time, and asks about a removal that has no time', async () => {
    const ws = await ruleWorkspace(store);
    const open = await ws.planRule('rollback-all', { at: day(10) });
    expect(outcomes(open)).toEqual({ 'brg-a': 'restored', 'brg-b': 'unchanged', 'brg-c': 'deactivated' });
    expect(warnings(open)).toContain('rule-removal-undated');
    const decided = await ws.rule('rollback-all', { at: day(10), wasActive: { 'brg-b': true } });
    expect(warnings(decided)).not.toContain('rule-removal-undated');
    expect(ws.active()).toEqual(['Flag differences over 2%.', 'Reply in a table.']);
    expect(ws.active('global')).toEqual(['Say what was skipped.']);
    expect(ws.entries()).toHaveLength(1);

    // Reviving it has not made the time of its first removal known. Our own removal of brg-c has one.
    const later = await ws.planRule('rollback-all', { at: day(20), wasActive: { 'brg-b': false } });
    expect(outcomes(later)).toEqual({ 'brg-a': 'restored', 'brg-b': 'deactivated', 'brg-c': 'restored' });
    expect(later.details.rows.filter((row) => row.uncertain).map((row) => row.group)).toEqual(['brg-b']);
  });

  it('keeps text exactly, and writes no file for global rules', async () => {
    const ws = await ruleWorkspace(store);
    const text = `“Ünï” 公共 🙂 '; DROP TABLE nodes; -- $& \\n\n<b>two</b>`;
    const plan = await ws.rule('add', { scope: 'global', text });
    expect(ws.active('global')).toContain(text);
    expect(ws.read(BEHAVIOR)).toBe(PROSE);
    expect(warnings(plan)).toContain(shared ? 'rule-global-shared' : 'rule-global-inert');
  });

  it('shows damaged records as problems beside the rest, and a rollback leaves one version active', async () => {
    const ws = await ruleWorkspace(store, [
      ...HISTORY,
      { ...memory('brg-j', 1, 'x', 1), content: '{"rule": "cut off' },
      memory('brg-k', 'first', 'No number.', 1),
      { ...memory('brg-a', 2, 'A second v2.', 9, { active: true }), id: 'twin' },
      memory('brg-d', '2', ' Drifted. ', 1, {
        priority: '80',
        active: 'True',
        category: 'Coding',
        agent_scope: 'Auditor',
        modified_at: '2026-04-04 10:00:00',
      }),
    ]);
    const { rules, problems } = await ws.rules();
    expect(codes(problems)).toEqual(['rule-unreadable', 'rule-unreadable', 'rule-version-twice', 'rule-two-active']);
    expect(rules).toHaveLength(4);
    expect(rules[1]).toMatchObject({
      text: 'Drifted.',
      version: 2,
      priority: 80,
      category: 'coding',
      time: Date.parse(day(4, '10:00:00')),
    });
    await expect(ws.planRule('rollback', { group: 'brg-a', version: '2' })).rejects.toMatchObject({
      code: 'rule-version-ambiguous',
      params: { labels: '2@twin, 2@brg-a-2' },
    });
    await ws.rule('rollback', { group: 'brg-a', version: '2@twin' });
    expect((await ws.versions('brg-a')).filter((version) => version.active)).toMatchObject([
      { version: 4, text: 'A second v2.' },
    ]);
  });

  it('says what the first change binds, and which projects share the agent', async () => {
    const ws = await ruleWorkspace(store);
    ws.write({ '../other/.claude/agents/custom/auditor/agent.md': 'x', '../third/readme': 'x' });
    for (const name of ['other', 'third']) await addProject(ws.ctx, ws.at(`../${name}`));
    const first = await ws.rule('remove', { group: 'brg-c' });
    const second = await ws.planRule('remove', { group: 'brg-a' });
    expect([first, second].map((plan) => codes(plan.checks).includes('rule-store-binds'))).toEqual([true, false]);
    expect(second.checks.find(({ code }) => code === 'rule-shared-agent')?.params.projects).toBe(
      shared ? ws.at('../other') : undefined,
    );
  });

  it('is not made stale by other memories, nor by another scope’s rules', async () => {
    const ws = await ruleWorkspace(store);
    const plan = await ws.planRule('remove', { group: 'brg-c' });
    ws.backend.put([
      { ...NOTE, id: 'later' },
      memory('brg-y', 1, 'Later.', 20, { agent_scope: 'global', active: true }),
    ]);
    await ws.confirm(plan);
    expect([ws.active(), ws.active('global')]).toEqual([
      ['Flag differences over 20%.'],
      ['Later.', 'Say what was skipped.'],
    ]);
  });

  it.each(['finish', 'back'])('recovers with "%s" from a kill between the store and behavior.md', async (direction) => {
    const ws = await ruleWorkspace(store);
    const before = ws.records();
    ws.crash((await ws.planRule('rollback', { version: '2' })).id, 1);
    expect([ws.active(), ws.read(BEHAVIOR)]).toEqual([['Cite the order number.', 'Flag differences over 2%.'], PROSE]);
    await recover(ws.ctx, ws.project, direction);
    if (direction === 'back')
      expect([ws.records(), ws.read(BEHAVIOR), (await ws.rules()).bound]).toEqual([before, PROSE, null]);
    else
      expect([ws.listed(), ws.records().length]).toEqual([
        ['Cite the order number.', 'Flag differences over 2%.'],
        before.length + 1,
      ]);
  });

  it('overwrites nothing that another tool did while an operation lay interrupted', async () => {
    const ws = await ruleWorkspace(store);
    ws.crash((await ws.planRule('rollback', { version: '2' })).id, 0);
    ws.backend.put([
      memory('brg-a', 3, 'Flag differences over 20%.', 15),
      memory('brg-a', 4, 'Theirs.', 20, { active: true }),
    ]);
    await expect(recover(ws.ctx, ws.project, 'finish')).rejects.toMatchObject({ code: 'stale' });
    await recover(ws.ctx, ws.project, 'back');

    ws.crash((await ws.planRule('remove', { group: 'brg-c' })).id, 1);
    ws.backend.put([memory('brg-c', 2, 'Revived by them.', 21, { active: true })]);
    await expect(recover(ws.ctx, ws.project, 'back')).rejects.toMatchObject({ code: 'rule-built-upon' });
    await recover(ws.ctx, ws.project, 'finish');
    expect(ws.active()).toEqual(['Revived by them.', 'Theirs.']);
  });
});
