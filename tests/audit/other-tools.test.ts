import { expect, it } from 'vitest';
import { checkChains } from '@/lib/audit/chains';
import { entryDetail, remarkOn } from '@/lib/audit/detail';
import { makePlan } from '@/lib/plans';
import { reasons, trail } from '../support/audit';
import { sha, skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const FILE = 'skills/a/SKILL.md';
const LOG = '.skill-compass/cc/a/audit.jsonl';
const HISTORY = '../home/.claude/autopilot/history.json';

/** Lines as SkillCompass chains them. An id of null is the fallback line that a model writes by hand. */
function logOf(...events) {
  let previousHash = null;
  const lines = events.map(([entryId, type = 'rollback'], at) => {
    const [timestamp, message] = [`2026-03-1${at}T10:00:00.000Z`, `Rolled back from 1.0.0-evo.${at + 1} to 1.0.0`];
    const entry = { timestamp, type, severity: 'WARN', skillHash: 'x', findings: [], message, previousHash, entryId };
    previousHash = entryId ? sha(JSON.stringify(entry) + (previousHash ?? '')) : undefined;
    return JSON.stringify(entryId ? { ...entry, entryHash: previousHash } : { type, timestamp });
  });
  return `${lines.join('\n')}\n`;
}

const chainOf = async (ws, source) =>
  (await checkChains(ws.ctx, [ws.project.id])).find((chain) => chain.source === source);

it('reads every location of a SkillCompass log, and counts a copied line once', async () => {
  const ws = await workspace();
  ws.write({
    [FILE]: skillText('a', 'One.'),
    [LOG]: logOf(['cc'], ['scored', 'eval']),
    '.skill-compass/oc/a/audit.jsonl': logOf(['oc']),
    '.skill-compass/a/audit.jsonl': logOf(['cc'], ['plain']),
    'packages/web/.skill-compass/cc/gone/audit.jsonl': logOf(['nested']),
    '../home/.skill-compass/cc/mine/audit.jsonl': logOf(['home']),
    '../outside/audit.jsonl': logOf(['outside']),
    '.skill-compass/linked': { link: '../../outside' },
  });
  const entries = await trail(ws, {}, [ws.project.id, 'personal']);
  expect(entries.map(({ operation }) => operation).sort()).toEqual(['cc', 'home', 'nested', 'oc', 'plain']);
  expect(entries[0]).toMatchObject({
    source: 'skillcompass',
    subject: { path: 'skills/a' },
    from: '1.0.0-evo.2',
    to: '1.0.0',
    actor: null,
    mark: null,
    undoable: false,
  });
  expect(await trail(ws, {}, [ws.project.id, 'personal'])).toEqual(entries);
});

it('counts its own rollback once, even if the log was read before the entry was written', async () => {
  const ws = await workspace({ git: false });
  ws.compass('a', ['one', 'two']);
  ws.write({ [FILE]: 'two' });
  const plan = await ws.planRollback('a', '1.0.0');
  ws.write({ '.skill-compass/oc/a/audit.jsonl': logOf([plan.id]) });
  expect(await trail(ws)).toMatchObject([{ source: 'skillcompass' }]);
  await ws.confirm(plan);
  expect(await trail(ws)).toMatchObject([{ source: 'own' }]);
});

it('marks unchained lines and reports half a line, and neither breaks the chain', async () => {
  const ws = await workspace({ git: false });
  ws.write({ [LOG]: `\uFEFF${logOf(['one'], [null], ['three']).replaceAll('\n', '\r\n')}{"timestamp":"20` });
  expect((await trail(ws)).map(({ mark }) => mark)).toEqual([null, 'unchained', null]);
  const { breaks, remarks } = await chainOf(ws, 'skillcompass');
  expect([breaks, codes(remarks)]).toEqual([[], ['log-unchained', 'log-unreadable-lines']]);
});

it('flags an edited log, and keeps what it read from one that is deleted, with its notes', async () => {
  const ws = await workspace({ git: false });
  ws.write({ [LOG]: logOf(['one'], ['two'], ['three']) });
  const [{ id }] = await trail(ws);
  await remarkOn(ws.ctx, id, 'review');
  ws.write({ [LOG]: ws.read(LOG).replace('evo.2', 'evo.9') });
  const marks = async () => (await trail(ws, { source: 'skillcompass' })).map(({ mark, from }) => `${from} ${mark}`);
  expect(await marks()).toEqual(['1.0.0-evo.3 broken', '1.0.0-evo.2 broken', '1.0.0-evo.1 null']);
  const verified = await ws.cli('audit', 'verify');
  expect([verified.status, verified.stdout]).toEqual([1, expect.stringContaining(`${LOG}: Line 2 does not match`)]);
  ws.write({ '.skill-compass': null });
  expect(await marks()).toEqual(['1.0.0-evo.3 gone', '1.0.0-evo.2 gone', '1.0.0-evo.1 gone']);
  expect(entryDetail(ws.ctx, id).entry.reviewed).toBe(true);
});

it("lists Autopilot's rollbacks beside its own, each once, and survives a damaged history", async () => {
  const ws = await workspace();
  ws.commit({ '.autopilot/STATE.md': '# State\n', 'app.txt': 'one' });
  ws.commit({ 'app.txt': 'two' });
  const event = { timestamp: '2026-03-01 10:00', fromPhase: 4, toPhase: '2', reason: 'wrong approach' };
  const records = [
    { path: ws.root, rollbacks: [event, event, { reason: 'undated' }, null] },
    { path: '/elsewhere', rollbacks: [{ ...event, reason: 'not ours' }] },
  ];
  ws.write({ [HISTORY]: JSON.stringify({ projects: records }) });
  await ws.confirm(await makePlan(ws.ctx, ws.project, { kind: 'checkpoint.rollback', target: 'HEAD~1' }), 'ours');
  expect(ws.json(HISTORY).projects[0].rollbacks).toHaveLength(5);
  const entries = await trail(ws, { action: 'rollback' });
  expect(reasons(entries)).toEqual(['ours', 'wrong approach', 'wrong approach', 'undated']);
  expect(entries[1]).toMatchObject({
    source: 'autopilot',
    from: 'phase 4',
    to: 'phase 2',
    time: '2026-03-01T10:00:00.000Z',
  });
  ws.write({ [HISTORY]: '{"projects": [' });
  expect(await trail(ws, { action: 'rollback' })).toEqual(entries);
  expect(codes((await chainOf(ws, 'autopilot')).remarks)).toEqual(['manifest-unreadable']);
  expect((await ws.cli('audit', 'list')).stderr).toContain('history.json cannot be read');
});

it('shows the commits that changed a skill only when asked, and drops those that were rewritten', async () => {
  const ws = await workspace();
  const first = ws.commit({ [FILE]: 'one' }, 'Add it');
  ws.commit({ 'README.md': 'other' }, 'Unrelated');
  const second = ws.commit({ 'skills/a/notes.md': 'two' }, 'Add notes');
  expect(await trail(ws, { commits: true })).toMatchObject([
    { source: 'git', action: 'git.commit', reason: 'Add notes', from: first, to: second, actor: { name: 'Test User' } },
    { reason: 'Add it' },
  ]);
  expect(await trail(ws)).toEqual([]);
  ws.git('commit', '--amend', '-qm', 'Reworded');
  expect(reasons(await trail(ws, { commits: true }))).toEqual(['Reworded', 'Add it']);
});
