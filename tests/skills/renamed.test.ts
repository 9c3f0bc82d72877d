import { expect, it } from 'vitest';
import { skillText } from '../support/scratch';
import { workspace } from '../support/workspace';

const BODY = 'A long enough body for git to see that it is the same file.\n'.repeat(9);
const [OLD, NEW] = ['.claude/skills/pdf', '.claude/skills/forms'];
const warningsOf = ({ checks }) => checks.filter(({ level }) => level === 'warning');

async function renamed(declared = 'forms') {
  const ws = await workspace();
  const first = ws.commit({ [`${OLD}/SKILL.md`]: skillText('pdf', BODY) });
  const second = ws.commit({ [OLD]: null, [`${NEW}/SKILL.md`]: skillText(declared, `${BODY}More.`) });
  return { ws, first, second };
}

it.each([
  ['renaming the folder', 'pdf', (ws) => ws.move(NEW, OLD)],
  [
    'correcting the name',
    'forms',
    (ws) => ws.write({ [`${NEW}/SKILL.md`]: ws.read(`${NEW}/SKILL.md`).replace('name: pdf', 'name: forms') }),
  ],
])('warns that the old name returns to the new folder, and keeps the history after %s', async (_, name, mend) => {
  const { ws, first, second } = await renamed();
  const plan = await ws.planRollback('forms', first);
  expect(warningsOf(plan)).toEqual([
    { level: 'warning', code: 'name-apart', params: { name: 'pdf', folder: 'forms' } },
  ]);
  await ws.confirm(plan);
  mend(ws);
  expect((await ws.list()).skills).toMatchObject([{ id: plan.subject.id, name, findings: [] }]);
  const { versions, events } = await ws.timeline(name);
  expect(versions.flatMap(({ id, aliases }) => [id, ...aliases])).toEqual(expect.arrayContaining([first, second]));
  expect(events).toMatchObject([{ action: 'skill.rollback', to: first }]);
});

it('warns of the changed name also where today’s differs from the folder', async () => {
  const { ws, first } = await renamed('form-filler');
  expect(warningsOf(await ws.planRollback('forms', first))).toMatchObject([{ code: 'name-apart' }]);
});

it('does not advise taking a name that another skill has since been given', async () => {
  const { ws, first } = await renamed();
  ws.commit({ 'skills/pdf/SKILL.md': skillText('pdf', 'Another.') });
  expect(warningsOf(await ws.planRollback('forms', first))).toMatchObject([
    { code: 'name-taken', params: { name: 'pdf', folder: 'forms', path: 'skills/pdf' } },
  ]);
});
