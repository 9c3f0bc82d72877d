import { afterEach, expect, it } from 'vitest';
import { selectLatestCaptures } from '@/db/queries/captures';
import { watchProjects } from '@/lib/capture/watch';
import { PERSONAL_ID } from '@/lib/projects/project';
import { skillText } from '../support/scratch';
import { capturing, DIR, FILE, pdf } from './support';

const stops = [];
afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 50 });

/** Starts watching. `settled` returns once everything written so far has been captured, which a marker's capture proves. */
async function watching(ws) {
  const errors = [];
  let marks = 0;
  const settled = async () => {
    const text = 'x'.repeat(++marks);
    ws.write({ 'GEMINI.md': text });
    await eventually(() =>
      selectLatestCaptures(ws.ctx.db, ws.project.id).some(
        ({ tree }) => tree[0]?.name === 'GEMINI.md' && tree[0].size === marks,
      ),
    ).toBe(true);
    expect(errors).toEqual([]);
  };
  ws.write({ '.git/info/exclude': 'GEMINI.md\n' });
  const stop = watchProjects(ws.ctx, (error) => errors.push(error));
  stops.push(stop);
  await settled();
  return { settled, stop };
}

it('saves a burst and a save by rename as one version each, and writes nothing into the project', async () => {
  const ws = await capturing();
  ws.commit({ [FILE]: pdf('One'), [`${DIR}/scripts/deep/run.sh`]: 'one\n' });
  const { settled } = await watching(ws);
  expect(await ws.origins('pdf')).toEqual(['git']);
  const paths = Object.keys(ws.state());

  for (const body of ['Two', 'Three', 'Four']) ws.write({ [FILE]: pdf(body), [`${DIR}/scripts/deep/run.sh`]: body });
  await settled();
  ws.write({ [`${DIR}/.SKILL.md.swp`]: 'swap', [`${DIR}/new`]: pdf('Five') });
  ws.move(`${DIR}/new`, FILE);
  await settled();
  ws.write({ [`${DIR}/.SKILL.md.swp`]: null, [`${DIR}/scripts/deep/run.sh`]: 'alone' });
  await settled();
  expect(await ws.origins('pdf')).toEqual(['git', 'edited', 'edited', 'edited']);
  expect(Object.keys(ws.state())).toEqual(paths);

  await ws.rollback('pdf', (await ws.ids('pdf'))[1]);
  expect([ws.read(FILE), ws.read(`${DIR}/scripts/deep/run.sh`)]).toEqual([pdf('Four'), 'Four']);
});

it('makes one version of a branch switch, and none of its own writes', async () => {
  const ws = await capturing();
  const first = ws.commit({ [FILE]: pdf('One'), [`${DIR}/a.md`]: 'a' });
  ws.git('checkout', '-q', '-b', 'other');
  ws.commit({ [FILE]: pdf('Other'), [`${DIR}/a.md`]: null, [`${DIR}/b/b.md`]: 'b' });
  ws.git('checkout', '-q', 'main');
  const second = ws.commit({ [FILE]: pdf('Two') });
  const { settled } = await watching(ws);
  const edits = async () =>
    (await ws.history('pdf')).rows
      .flatMap((row) => row.members)
      .filter((version) => version.captured && version.facts.origin !== 'found');

  await ws.rollback('pdf', first);
  await settled();
  await ws.undo();
  await settled();
  await ws.back(first.slice(4));
  await settled();
  expect(await edits()).toEqual([]);
  ws.git('checkout', '-q', 'other');
  await settled();
  // What the first branch had is still at hand, one step back.
  expect((await edits()).map((version) => version.facts.origin)).toEqual(['own', 'edited']);
  expect(await ws.ids('pdf')).not.toContain(second);
});

it('notices skills that are new, renamed, replaced and deleted, in the project and at home', async () => {
  const ws = await capturing();
  const { settled } = await watching(ws);
  ws.write({ [FILE]: pdf('One'), [`${ws.home}/.agents/skills/mine/SKILL.md`]: skillText('mine', 'One') });
  await settled();
  ws.move(DIR, '.claude/skills/forms');
  await settled();
  ws.write({ '.claude/skills/forms/SKILL.md': pdf('Two') });
  await settled();
  ws.write({ '.claude/skills/forms': null, '.claude/skills/forms/SKILL.md': pdf('Three') });
  await settled();
  ws.write({ '.claude/skills/forms/SKILL.md': pdf('Four') });
  await settled();
  ws.write({ '.claude': null });
  await settled();
  const { skill, versions } = await ws.timeline('forms');
  expect([skill.deleted, versions.length]).toEqual([true, 4]);
  await ws.rollback('forms', versions[2].id);
  expect(ws.read('.claude/skills/forms/SKILL.md')).toBe(pdf('Three'));
  await eventually(() => selectLatestCaptures(ws.ctx.db, PERSONAL_ID)).toHaveLength(1);
});

it('saves an edit that is made just after a skill was first read', async () => {
  const ws = await capturing();
  // So many that the first look takes several turns of the event loop.
  const names = Array.from({ length: 400 }, (_, at) => `skill-${at}`);
  const write = (body) =>
    ws.write(Object.fromEntries(names.map((name) => [`.claude/skills/${name}/SKILL.md`, skillText(name, body)])));
  write('One');
  let edited = false;
  // The clock is read as a version is saved.
  const now = () => {
    if (!edited && ws.ctx.db.connection.isTransaction) write('Longer');
    edited ||= ws.ctx.db.connection.isTransaction;
    return ws.ctx.now();
  };
  stops.push(watchProjects({ ...ws.ctx, now }, expect.unreachable));
  const latest = () => selectLatestCaptures(ws.ctx.db, ws.project.id).map(({ tree }) => tree[0].size);
  const sizes = names.map((name) => skillText(name, 'Longer').length);
  await eventually(() => latest().sort()).toEqual(sizes.sort());
});

it('catches up on what changed while it was not running', async () => {
  const ws = await capturing();
  ws.write({ [FILE]: pdf('One') });
  await (await watching(ws)).stop();
  ws.write({ [FILE]: pdf('Two') });
  await watching(ws);
  await eventually(() => ws.origins('pdf')).toEqual(['found', 'edited']);
});
