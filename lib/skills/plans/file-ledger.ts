import type { SavedVersion } from '@/db/queries/saved-versions';
import type { Context } from '../../context';
import { editId, toSaved } from '../../history/saved';
import { digestOf } from '../../history/tree';
import type { SkillHistory } from '../history';
import type { Ledger } from './ledger';

/** An instruction file has no manifest and no log: its versions go to Backstep's own store, and nothing beside it is written. */
export function fileLedger(ctx: Context, { skill, rows, newestCommit }: SkillHistory): Ledger {
  const saves: SavedVersion[] = [];
  const add: Ledger['add'] = (tree, facts) => {
    saves.push(toSaved(skill.id, editId(tree), 'folder', tree, ctx.now(), { ...facts, follows: newestCommit }));
    return editId(tree);
  };
  return {
    problem: undefined,
    add,
    addEdit: add,
    holderOf: (tree) => rows.find(({ version }) => digestOf(version.tree) === digestOf(tree))?.version.id,
    close: () => ({ first: [], last: [], saves }),
    log: () => ({ steps: [], checks: [] }),
  };
}
