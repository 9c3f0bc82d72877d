import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { logChanges } from '@/lib/git/log';
import { openRepo } from '@/lib/git/repo';
import { keptLog } from '@/lib/history/git-log';
import { openContext } from '@/runtime/context';
import { scratch } from '../support/scratch';

const PATHSPECS = [':(glob)**/SKILL.md'];

function repository() {
  const space = scratch();
  const ctx = openContext(space.env, 'cli');
  let [edits, file] = [0, 'a/SKILL.md'];
  const edit = (name = file) => space.commit({ [name]: `${'Stays.\n'.repeat(20)}${++edits}` });
  const find = () => {
    file = space.git('ls-files', '[am]*/SKILL.md').trim();
  };
  const diverge = (into, from) => {
    space.git('checkout', '-qB', 'side', 'HEAD~1');
    edit(`side-${edits}/SKILL.md`);
    space.git('checkout', '-q', into);
    space.git('merge', '-q', '--no-ff', '--no-edit', from);
    space.git('checkout', '-qB', 'main');
  };
  const moves = {
    nothing: () => undefined,
    edit: () => edit(),
    elsewhere: () => edit('README.md'),
    rename() {
      space.git('mv', file.split('/')[0], `moved-${edits++}`);
      space.commit();
      find();
    },
    merge: () => diverge('main', 'side'),
    // What was HEAD becomes a second parent, as after some pulls.
    mergedInto: () => diverge('side', 'main'),
    reset() {
      space.git('reset', '-q', '--hard', 'HEAD~1');
      find();
    },
    amendAndPrune() {
      space.git('commit', '-q', '--amend', '--allow-empty', '-m', `Amended ${edits++}`);
      space.git('reflog', 'expire', '--expire=now', '--all');
      space.git('prune');
    },
  };
  for (let count = 0; count < 8; count++) edit();
  const read = async (how) => how(await openRepo(ctx, space.root));
  return {
    space,
    moves,
    kept: () => read((repo) => keptLog(ctx, repo, 'skills', PATHSPECS, true)),
    whole: () => read((repo) => logChanges(ctx, repo, PATHSPECS, { renames: true })),
  };
}

const MOVES = ['edit', 'nothing', 'rename', 'elsewhere', 'merge', 'mergedInto', 'reset', 'amendAndPrune'];

it('equals a whole log, however the branch moves between readings', async () => {
  const rounds = fc.array(fc.array(fc.constantFrom(...MOVES), { minLength: 1, maxLength: 2 }), { maxLength: 3 });
  const property = fc.property(rounds, async (drawn) => {
    const { moves, kept, whole } = repository();
    for (const round of [[], ...drawn]) {
      for (const move of round) moves[move]();
      expect(await kept()).toEqual(await whole());
    }
  });
  await fc.assert(property, { numRuns: 10, endOnFailure: true, examples: [[MOVES.map((move) => [move])]] });
});

it('does not read old commits again after a new one', async () => {
  const { space, moves, kept, whole } = repository();
  await kept();
  const tree = space.git('rev-parse', 'HEAD~5^{tree}').trim();
  fs.rmSync(space.at(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
  moves.edit();
  await expect(whole()).rejects.toThrow();
  expect(await kept()).toHaveLength(9);
});
