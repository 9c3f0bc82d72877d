import { expect, it } from 'vitest';
import { rescuedFor } from '@/app/_server/rescued';
import { changesOf } from '@/lib/audit/changes';
import { entryDetail, remarkOn } from '@/lib/audit/detail';
import { checkedOwnChain } from '@/lib/audit/export';
import { headOf } from '@/lib/audit/head';
import { confirm } from '@/lib/operations/confirm';
import { interruptedIn, recover } from '@/lib/operations/recover';
import { requirePlan } from '@/lib/operations/store';
import { makePlan } from '@/lib/plans';
import { changedSince } from '@/lib/plans/since';
import { listProjects, personalProject, requireProject } from '@/lib/projects/registry';
import { permits } from '@/lib/projects/roles';
import { listRules } from '@/lib/rules/list';
import { historyByName } from '@/lib/skills/find';
import { openResolver } from '@/lib/skills/review/resolve';
import { openScorer } from '@/lib/skills/review/scorer';
import { memoryFile } from '../support/memorygraph';
import { BEHAVIOR, PROSE } from '../support/rules';
import { skillText } from '../support/scratch';
import { team } from '../support/team';

const FILE = 'skills/a/SKILL.md';
const refused = (work, code) => expect(work).rejects.toMatchObject({ code });

async function withSkill() {
  const ws = await team();
  const first = ws.commit({ [FILE]: skillText('a', 'One.') });
  ws.commit({ [FILE]: skillText('a', 'Two.') });
  return { ws, plan: await ws.planRollback('a', first) };
}

it('hides a project, its entries and its plans from someone who has no role in it', async () => {
  const { ws, plan } = await withSkill();
  const outsider = await ws.join('out', 'admin', ws.other);
  await refused(confirm(outsider, plan.id), 'project-not-found');
  await ws.confirm(plan);
  const [{ id }] = ws.entries();
  expect(listProjects(outsider)).toEqual([ws.other]);
  for (const hidden of [ws.project.id, 'personal'])
    expect(() => requireProject(outsider, hidden)).toThrow('project-not-found');
  expect(() => personalProject(outsider)).toThrow('role-required');
  expect(() => entryDetail(outsider, id)).toThrow('entry-not-found');
  expect(() => requirePlan(outsider, ws.other.id, plan.id)).toThrow('plan-not-found');
  await refused(remarkOn(outsider, id, 'review'), 'entry-not-found');
  await refused(makePlan(outsider, ws.other, { kind: 'undo', operation: plan.id.slice(0, 4) }), 'operation-not-found');
  expect(permits(ws.as('root'), ws.project.id, undefined)).toBe(false);
});

it('goes by the role in a plan’s own project, whatever the role elsewhere', async () => {
  const { ws, plan } = await withSkill();
  await ws.join('ann', 'admin', ws.other);
  const ann = await ws.join('ann', 'auditor');
  await refused(confirm(ann, plan.id), 'role-required');
  ws.crash(plan.id, 0);
  await refused(recover(ann, ws.project, 'finish'), 'role-required');
  expect(ws.read(FILE)).toContain('Two.');
});

it('settles a finished operation in a project that the viewer cannot see', async () => {
  const { ws, plan } = await withSkill();
  const outsider = await ws.join('out', 'auditor', ws.other);
  ws.crash(plan.id, plan.steps.length);
  expect(interruptedIn(outsider, ws.other.id)).toBeNull();
  expect(ws.entries()[0]).toMatchObject({ outcome: 'done', recovered: 'unasked' });
});

it('neither finds nor names a personal skill', async () => {
  const ws = await team();
  const text = (name) =>
    `---\nname: ${name}\ndescription: Fills in PDF tax forms and checks their totals. Use when a tax form is a PDF.\n---\n\nRead each field of the form, fill it in, then add up the totals twice.\n`;
  ws.write({ [FILE]: text('a'), [`${ws.home}/.claude/skills/private-twin/SKILL.md`]: text('private-twin') });
  const ann = await ws.join('ann', 'admin');
  const findings = async (ctx) => {
    const { resolve, catalog } = await openResolver(ctx, ws.project);
    return JSON.stringify(await (await openScorer(ctx, catalog)).check(await resolve(catalog.skills[0].id)));
  };
  expect(await findings(ws.ctx)).toContain('private-twin');
  expect(await findings(ann)).not.toContain('private-twin');
  await refused(historyByName(ann, ws.project, 'private-twin', ws.root), 'skill-not-found');
});

it('keeps the hook to server admins, even with the id of a plan or an operation of theirs', async () => {
  const ws = await team();
  const ann = await ws.join('ann', 'admin');
  await refused(makePlan(ann, ws.project, { kind: 'hook.install' }), 'role-required');
  const plan = await makePlan(ws.as('root'), ws.project, { kind: 'hook.install' });
  await refused(confirm(ann, plan.id), 'role-required');
  await confirm(ws.as('root'), plan.id);
  await refused(makePlan(ann, ws.project, { kind: 'undo', operation: plan.id }), 'role-required');
});

it('keeps a shared rule store, and the warning that names other projects, to server admins', async () => {
  const ws = await team();
  ws.write({ [BEHAVIOR]: PROSE, [`../other/${BEHAVIOR}`]: PROSE });
  memoryFile(`${ws.home}/.memorygraph/memory.db`, 'nodes');
  const ann = await ws.join('ann', 'admin');
  const add = { kind: 'rule.add', scope: 'auditor', text: 'Cite the order number.' };
  await refused(listRules(ann, ws.project, {}), 'rule-store-shared');
  await refused(makePlan(ann, ws.project, { ...add, store: 'built-in' }), 'rule-store-shared');
  const plan = await ws.plan(add);
  await refused(confirm(ann, plan.id), 'role-required');
  await ws.confirm(plan);
  const [entry] = ws.entries();
  expect(JSON.stringify(entryDetail(ws.as('root'), entry.id))).toContain(ws.other.root);
  expect(JSON.stringify(entryDetail(ann, entry.id))).not.toContain(ws.other.root);
  await refused(changesOf(ann, entry), 'role-required');
  expect((await changedSince(ann, ws.project, 0)).items.filter(({ kind }) => kind === 'rule')).toEqual([]);

  await ws.run({ ...add, store: 'built-in' });
  await confirm(ann, (await makePlan(ann, ws.project, { ...add, text: 'Reply in a table.' })).id);
  await refused(listRules(ann, ws.project, { store: 'sqlite' }), 'rule-store-shared');
  await refused(makePlan(ann, ws.project, { kind: 'undo', operation: plan.id }), 'rule-store-shared');
});

it('makes the signed-in person the actor, the author and the tagger, and leaves the chain the machine’s', async () => {
  const ws = await team();
  const first = ws.save({ 'a.txt': 'one' });
  ws.save({ 'a.txt': 'two' });
  const ann = await ws.join('ann', 'operator');
  const run = async (request) => confirm(ann, (await makePlan(ann, ws.project, request)).id);
  await run({ kind: 'checkpoint.create' });
  await run({ kind: 'checkpoint.rollback', target: first });
  expect(ws.read('a.txt')).toBe('one');
  expect(ws.git('log', '-1', '--format=%an %ae')).toBe('ann ann@example.com');
  expect(ws.git('for-each-ref', '--format=%(taggername)', 'refs/tags')).toBe('ann');
  expect(ws.entries()[0].actor).toEqual({ name: 'ann', email: 'ann@example.com', source: 'account' });
  const head = await headOf(ann, ws.project, await checkedOwnChain(ann, ws.project), { count: 0, head: '' });
  expect(head.owner.name).toBe('Test User');
});

it('tells only a server admin where a rescued file lies on the machine', async () => {
  const ws = await team();
  const rescued = [{ path: FILE, copy: `${ws.ctx.dataDir}/rescued/0a1b2c3d/0123456789ab/SKILL.md` }];
  expect(rescuedFor(ws.as('root'), rescued)).toEqual(rescued);
  expect(rescuedFor(await ws.join('lead', 'auditor'), rescued)).toEqual([
    { path: FILE, copy: 'BACKSTEP_HOME/rescued/0a1b2c3d/0123456789ab/SKILL.md' },
  ]);
});
