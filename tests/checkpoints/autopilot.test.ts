import { describe, expect, it } from 'vitest';
import { amountIn } from '@/lib/checkpoints/autopilot/markdown';
import { resetPhase } from '@/lib/checkpoints/autopilot/reset';
import { autopilotProject, historyFile, phaseFile, phaseText } from '../support/autopilot';
import { blockers, repository, warnings } from '../support/repository';
import { skillText } from '../support/scratch';

async function finished(options) {
  const ws = await repository();
  autopilotProject(ws, options);
  return ws;
}

const record = (ws, list = 'projects') => ws.json(historyFile(ws))[list][1];

describe.each([
  ['tracked', false],
  ['tracked', true],
  ['untracked', false],
  ['ignored', true],
])('state that is %s (hard: %s)', (state, hard) => {
  it('is made ready to resume, and undo puts every byte back', async () => {
    const ws = await finished({ state });
    const before = { files: ws.state(), status: ws.status(), record: record(ws) };
    const { details } = await ws.back(
      '3',
      { hard, insights: '- Queues were overkill\n\nKeep it simple' },
      'Re-architecture',
    );
    expect(details.progress).toEqual({
      before: { phase: 5, tasks: 10, cost: 4.85 },
      after: { phase: 3, tasks: 6, cost: 2.15 },
    });
    expect(ws.git('diff', '--name-only', 'autopilot/phase-003-complete', 'HEAD', '--', ':!.autopilot')).toBe('');
    expect(ws.tracked().includes('.autopilot/STATE.md')).toBe(state === 'tracked');
    if (state !== 'untracked') expect(ws.status()).toBe('');

    const text = ws.read('.autopilot/STATE.md');
    for (const line of [
      '# Context Checkpoint',
      '**Reason:** rollback',
      '- **Phase:** 3 of 4 - Part 3',
      '- **Last Task Completed:** 003.2 Step 2 of part 3',
      '- **Next Task:** 004.1 Step 1 of part 4',
      '| Rolled back from | Phase 5 |',
      `| Backup branch | ${details.backup} |`,
      '| Cost before rollback | $4.85 |',
      '| Cost after rollback | $2.15 |',
      '/autopilot:cockpit  # Continue from phase 4',
    ])
      expect(text.split('\n')).toContain(line);
    expect(ws.read('.autopilot/TRANSPONDER.md')).toMatch(
      /Phase \| 4 of 4 .*Status \| Ready to execute .*Use Postgres.*Resume file \| None /s,
    );
    expect(ws.read('.autopilot/learnings.md')).toMatch(
      /^# Learnings\n\nKnown by the end\n\n---\n## Rollback Note \(.+\)\nRolled back from phase 5 to phase 3\.\nReason: Re-architecture\n.*- Queues were overkill\n- Keep it simple\n- Phase 004: Lesson of part 4\n- Phase 005: Lesson of part 5\n$/s,
    );
    expect([ws.read(phaseFile(3)), ws.read(phaseFile(4))]).toEqual([phaseText(3, true), phaseText(4, false)]);
    expect([ws.exists(phaseFile(5)), ws.exists('.autopilot/holding-pattern.md')]).toEqual([false, false]);
    const archived = details.state.filter((change) => change.kind === 'archived').map((change) => ws.read(change.path));
    expect(archived).toEqual([
      '---\nphase: 5\n---\n',
      ...(state === 'tracked' ? [] : [phaseText(4, true), phaseText(5, true)]),
    ]);
    expect(await ws.overview()).toMatchObject({ position: { phase: 3 }, untagged: [] });
    expect(blockers(await ws.planBack('3', { hard }))).toEqual(['already-there']);
    expect(blockers(await ws.planBack('2', { hard }))).toEqual([]);

    await ws.undo();
    expect([ws.state(), ws.status()]).toEqual([before.files, before.status]);
    expect(record(ws)).toEqual({
      ...before.record,
      costs: { ...before.record.costs, rolledBack: 0 },
      rollbacks: [expect.anything(), expect.objectContaining({ fromPhase: 3, toPhase: 5, reason: 'undo' })],
    });
    expect(await ws.overview()).toMatchObject({ costs: { kept: 4.85, rolledBack: 0 }, rollbacks: [{ undone: true }] });
  });
});

it.each(['projects', 'autopilots'])(
  'records a rollback in history.json under "%s", and nothing else there',
  async (list) => {
    const ws = await finished({ list });
    const plan = await ws.planBack('3');
    ws.write({
      [historyFile(ws)]: `\uFEFF${ws.read(historyFile(ws)).replace('"version": "1.0"', '"version": "1.1"')}`,
    });
    const before = ws.read(historyFile(ws));
    await ws.confirm(plan, 'Re-architecture');
    const after = ws.read(historyFile(ws));
    expect(after.split('"p1"')[0]).toBe(before.split('"p1"')[0]);
    expect(JSON.parse(after.slice(1))[list][1]).toMatchObject({
      status: 'in_progress',
      completed: null,
      phases: { total: 5, completed: 3 },
      costs: { estimated: 5, actual: 4.85, rolledBack: 2.7 },
      checkpointPath: '.autopilot/STATE.md',
      theirs: { kept: true },
      rollbacks: [{ fromPhase: 5, toPhase: 3, costAtRollback: 4.85, reason: 'Re-architecture', operation: plan.id }],
    });
  },
);

it('adds up two rollbacks, and leaves their cost out of the accuracy', async () => {
  const ws = await finished({ state: 'ignored' });
  const rows = [0.5, 0.8, 0.85, 1.2, 1.5].map((cost, at) => `| 00${at + 1} Part | $1.00 | $${cost} |`);
  ws.write({ '.autopilot/token-usage.md': `| Phase | Est. | Actual |\n|---|---|---|\n${rows.join('\n')}\n` });
  await ws.back('3');
  await ws.back('2');
  const { costs, rollbacks } = await ws.overview();
  expect(costs).toMatchObject({
    spent: 4.85,
    kept: 1.3,
    rolledBack: 3.55,
    estimate: { estimated: 2, actual: 1.3, accuracy: 65 },
  });
  expect(costs.phases.map((phase) => [phase.kept, phase.rolledBack])).toEqual([
    [0.5, null],
    [0.8, null],
    [null, 0.85],
    [null, 1.2],
    [null, 1.5],
  ]);
  expect([rollbacks.map((each) => [each.fromPhase, each.toPhase, each.cost]), record(ws).costs.rolledBack]).toEqual([
    [
      [3, 2, 0.85],
      [5, 3, 2.7],
    ],
    3.55,
  ]);
});

it('shows the rollbacks that Autopilot itself recorded', async () => {
  const ws = await finished();
  const history = ws.json(historyFile(ws));
  Object.assign(history.projects[1], {
    costs: { actual: 6.85, rolledBack: 2 },
    rollbacks: [{ timestamp: '2026-01-29T14:30:00Z', fromPhase: 4, toPhase: 2, reason: 'user_initiated' }],
  });
  ws.write({ [historyFile(ws)]: JSON.stringify(history) });
  expect(await ws.overview()).toMatchObject({
    costs: { spent: 6.85, kept: 4.85, rolledBack: 2 },
    rollbacks: [{ operation: null, time: Date.UTC(2026, 0, 29, 14, 30), fromPhase: 4, toPhase: 2, reason: null }],
  });
});

it('does not take what was rolled back for all that was spent', async () => {
  const ws = await repository();
  ws.write({
    [historyFile(ws)]: JSON.stringify({ projects: [{ path: ws.root, costs: { actual: null, rolledBack: 1.5 } }] }),
  });
  expect((await ws.overview()).costs).toMatchObject({ spent: null, kept: null, rolledBack: 1.5 });
});

it('keeps what was learnt after a rollback when that is undone', async () => {
  const ws = await finished();
  await ws.back('3');
  ws.write({ '.autopilot/learnings.md': 'Learnt since\n' });
  await ws.undo();
  expect([ws.read('.autopilot/learnings.md'), ws.read(phaseFile(5))]).toEqual(['Learnt since\n', phaseText(5, true)]);
});

it('resets a phase folder, and removes nothing where the original scope is unknown', async () => {
  const ws = await repository();
  ws.phase(1, { '.gitignore': '.autopilot\n', a: '1' });
  ws.phase(2, {
    a: '2',
    '.autopilot/phases/02-api/PHASE.md': phaseText(2, true).replaceAll('\n', '\r\n'),
    '.autopilot/phases/02-api/LOGBOOK.md': 'Done',
  });
  await ws.back('1');
  expect(ws.read('.autopilot/phases/02-api/PHASE.md')).toBe(phaseText(2, false).replaceAll('\n', '\r\n'));
  expect(ws.exists('.autopilot/phases/02-api/LOGBOOK.md')).toBe(false);
});

it('makes a reset phase’s assumptions untested, which is Autopilot’s word for them', () => {
  const table = (status) => `| ID | Assumption | Status |\n|--|--|--|\n| A001 | The API answers | ${status} |\n`;
  expect(resetPhase(table('Validated'))).toBe(table('Untested'));
});

it('leaves no line in checkpoint.md at which Autopilot’s loop would stop as finished', async () => {
  const ws = await repository();
  ws.phase(1, { '.gitignore': '.autopilot\n', a: '1' });
  ws.phase(2, { a: '2', '.autopilot/checkpoint.md': '# Checkpoint\n## Phase 2\nStatus: completed\nA note.\n' });
  await ws.back('1');
  expect(ws.read('.autopilot/checkpoint.md')).toContain('# Checkpoint\n## Phase 2\nStatus: in_progress\nA note.\n');
});

it('only adds a section to another tool’s STATE.md', async () => {
  const ws = await repository();
  const commits = ['1', '2', '3'].map((a) => ws.save({ a, '.autopilot/STATE.md': '# 状態\n- [x] done\n' }));
  await ws.back(commits[1]);
  await ws.back(commits[0]);
  expect(ws.read('.autopilot/STATE.md')).toMatch(
    /^# 状態\n- \[x\] done\n\n<!-- backstep:rollback -->[^<]+\| unknown \|\n<!-- \/backstep:rollback -->\n$/,
  );
});

it('names a state file or a history that it cannot read, and leaves them', async () => {
  const ws = await finished({ state: 'ignored' });
  const unreadable = {
    '.autopilot/learnings.md': Buffer.from('\uFEFFKnown', 'utf16le'),
    '.autopilot/STATE.md': { link: '../../outside' },
    [historyFile(ws)]: '{"projects": [',
  };
  ws.write({ ...unreadable, '../outside': 'not ours' });
  const states = () => [...Object.keys(unreadable), '../outside'].map((file) => ws.state(file));
  const before = states();
  expect(warnings(await ws.back('3'))).toEqual(['state-unreadable', 'state-unreadable', 'manifest-unreadable']);
  expect(states()).toEqual(before);
});

it('blocks while Autopilot’s loop is alive', async () => {
  const ws = await finished();
  ws.write({ '.autopilot/loop.pid': `${process.pid}\n` });
  expect(blockers(await ws.planBack('3'))).toEqual(['loop-running']);
  ws.write({ '.autopilot/loop.pid': '99999999\n' });
  expect(blockers(await ws.planBack('3'))).toEqual([]);
});

it('knows no cost on a plain repository, and never shows that as 0', async () => {
  const ws = await repository();
  ws.phase(1, { a: '1' });
  ws.phase(2, { a: '2' });
  expect((await ws.back('1')).details.progress.after).toEqual({ phase: 1, tasks: null, cost: null });
  expect((await ws.overview()).costs).toMatchObject({ spent: null, kept: null, rolledBack: null, estimate: null });
  expect(ws.exists('.autopilot')).toBe(false);
});

it('reads amounts as a model writes them, and no ambiguous one', () => {
  const amounts = [
    '$0.85',
    '~$1,234.5',
    '+$0.005',
    '0.5',
    '$.25 (est.)',
    '$0,85',
    '-',
    '$[C]',
    '12K',
    '15%',
    '$1.2.3',
    '$1.50K',
  ];
  expect(amounts.map(amountIn)).toEqual([0.85, 1234.5, 0.005, 0.5, 0.25, null, null, null, null, null, null, null]);
});

it('keeps skill history, names the skills and rule files that change, and brings their manifests in line', async () => {
  const ws = await repository();
  const texts = ['One', 'Two'].map((body) => skillText('pdf', body));
  const version = (count) => {
    ws.compass('pdf', texts.slice(0, count));
    return ws.save({
      '.claude/skills/pdf/SKILL.md': texts[count - 1],
      '.claude/skills/same/SKILL.md': 'x',
      'CLAUDE.md': `Rule ${count}`,
    });
  };
  const [target] = [1, 2].map(version);
  const manifest = () => ws.json('.skill-compass/pdf/manifest.json');
  expect(warnings(await ws.back(target))).toEqual(['skills-affected', 'rules-affected']);
  expect(ws.entries()[0].affects).toEqual({ skills: ['.claude/skills/pdf'], rules: ['CLAUDE.md'] });
  expect([manifest().current_version, manifest().versions.length, await ws.current('pdf')]).toEqual([
    '1.0.0',
    2,
    '1.0.0',
  ]);
  expect(ws.tracked()).toContain('.skill-compass/pdf/snapshots/1.0.0-evo.1.md');
  await ws.undo();
  expect([manifest().current_version, ws.read('.claude/skills/pdf/SKILL.md')]).toEqual(['1.0.0-evo.1', texts[1]]);
});
