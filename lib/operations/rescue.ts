import path from 'node:path';
import { transaction } from '@/db/open';
import { insertSavedVersion } from '@/db/queries/saved-versions';
import { baseName, isUnder, stripFolder } from '../files/paths';
import { readFileState } from '../files/state';
import { replaceFile, syncFolder } from '../files/write';
import { saveBytes } from '../history/contents';
import { isBookkeeping } from '../history/live';
import { editId, toSaved } from '../history/saved';
import { byName, toTree } from '../history/tree';
import type { Plan } from './plan';
import { kindOf } from './steps';
import type { Run } from './steps/kind';
import { shortId } from './store';

export interface Rescued {
  path: string;
  /** Where its copy is; null if someone had removed the file. */
  copy: string | null;
}

/**
 * Saves whatever someone else changed at the plan's targets since it was interrupted. Each file is copied where the
 * user can open it, and the subject's own files also become a version on its timeline.
 */
export async function rescueForeign(run: Run, plan: Plan): Promise<Rescued[]> {
  const { ctx } = run;
  const files = byName(plan.before);
  let subjectChanged = false;
  const foreign = (await Promise.all(plan.steps.map((step) => kindOf(step).foreignFiles?.(run, step) ?? []))).flat();
  return transaction(ctx.db, () => {
    const rescued = foreign.map((file): Rescued => {
      const found = readFileState(path.join(run.root, file));
      if (!found) return { path: file, copy: null };
      const copy = path.join(ctx.dataDir, 'rescued', shortId(plan.id), found.state.hash.slice(0, 12), baseName(file));
      replaceFile(copy, found.bytes, { mode: 0o600 });
      syncFolder(path.dirname(copy));
      saveBytes(ctx, found.bytes);
      const name = stripFolder(plan.subject.path, file);
      if (['skill', 'file'].includes(plan.subject.kind) && isUnder(plan.subject.path, file) && !isBookkeeping(name)) {
        files.set(name, { name, ...found.state });
        subjectChanged = true;
      }
      return { path: file, copy };
    });
    const tree = toTree(files.values());
    if (subjectChanged)
      insertSavedVersion(
        ctx.db,
        toSaved(plan.subject.id, editId(tree), 'folder', tree, ctx.now(), { origin: 'rescue' }),
      );
    return rescued;
  });
}
