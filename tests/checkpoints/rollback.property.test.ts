import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { ancestorsOf, isUnder } from '@/lib/files/paths';
import { blockers, repository } from '../support/repository';

// Few names, so that files, folders, links and ignore rules keep running into each other.
const NAMES = ['a', 'a/x', 'a/y', 'b', 'b/c/d', '-rf', 'é 公.log', 'd/keep.log', 'd/e', '.env'];
const name = fc.constantFrom(...NAMES);
const text = fc.constantFrom('one\n', 'two\r\n', '\uFEFFthree', '\0\xff');
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ name, content: text, mode: fc.constantFrom(0o644, 0o755) }) },
  fc.record({ name, link: fc.constantFrom('b', 'nowhere') }),
  fc.record({ name, removed: fc.constant(true) }),
  fc.record({ name, renamedFrom: name }),
  fc.record({
    name: fc.constant('.gitignore'),
    content: fc.constantFrom('*.log\n', '.env\nd/\n', 'a\n'),
    mode: fc.constant(0o644),
  }),
);
const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
const history = fc.array(fc.record({ edits, side: fc.option(edits, { freq: 2 }) }), { minLength: 1, maxLength: 3 });

function apply(ws, changes) {
  for (const change of changes) {
    for (const folder of ancestorsOf(change.name).reverse().slice(1))
      if (ws.state(folder)['.']) ws.write({ [folder]: null });
    const source =
      change.renamedFrom && ws.state()[change.renamedFrom] && fs.lstatSync(ws.at(change.renamedFrom)).isFile();
    const moved = source && fs.readFileSync(ws.at(change.renamedFrom));
    ws.write({ [change.name]: null, ...(moved && { [change.renamedFrom]: null }) });
    if (moved) ws.write({ [change.name]: moved });
    else if (change.content || change.link) ws.write({ [change.name]: change });
  }
}

function commit(ws, changes) {
  apply(ws, changes);
  ws.git('add', '-A', '--force');
  ws.git('commit', '-q', '--allow-empty', '-m', 'Change');
}

const filesIn = (ws) => Object.fromEntries(Object.entries(ws.state()).filter(([, state]) => state !== 'folder'));

it('gives the checkpoint’s tree and changes no other file, and undo gives back files and staged work', async () => {
  const scenario = fc.record({ first: edits, history, staged: edits, loose: edits, hard: fc.boolean() });
  await fc.assert(
    fc.property(scenario, async ({ first, history: later, staged, loose, hard }) => {
      const ws = await repository();
      commit(ws, first);
      const [target, atTarget] = [ws.head(), filesIn(ws)];
      for (const { edits: own, side } of later) {
        const parent = ws.head();
        if (side) commit(ws, side);
        commit(ws, own);
        if (side)
          ws.git(
            'update-ref',
            'HEAD',
            ws.git('commit-tree', '-p', parent, '-p', 'HEAD^', '-m', 'Merge', 'HEAD^{tree}'),
          );
      }
      apply(ws, staged);
      ws.git('add', '-A');
      apply(ws, loose);
      const work = () => [filesIn(ws), ws.git('ls-files', '--stage'), ws.tree()];
      const before = work();
      const known = new Set([...ws.tracked(), ...ws.git('ls-files', '-z').split('\0')]);

      const plan = await ws.planBack(target, { hard, saveWork: true });
      fc.pre(!blockers(plan).includes('already-there'));
      await ws.confirm(plan);
      const saved = plan.details.saved.map((file) => file.path);
      const bystanders = Object.entries(before[0]).filter(([file]) => !known.has(file) && !saved.includes(file));
      expect([ws.tree(), ws.git('status', '-s', '-uno')]).toEqual([ws.tree(target), '']);
      expect(filesIn(ws)).toEqual({ ...Object.fromEntries(bystanders), ...atTarget });
      const near = (file) =>
        [...Object.keys(atTarget), ...known].some((other) => other && (isUnder(other, file) || isUnder(file, other)));
      expect(saved.filter((file) => !near(file))).toEqual([]);

      await ws.undo();
      expect(work()).toEqual(before);
    }),
    { numRuns: 25 },
  );
});
