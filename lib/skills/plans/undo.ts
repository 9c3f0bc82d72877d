import type { Context } from '../../context';
import { isUnder, stripFolder } from '../../files/paths';
import { isFileAt, readTree } from '../../history/live';
import { byName, changesBetween, digestOf, type TreeChange, toTree, withSide } from '../../history/tree';
import { check, type Plan } from '../../operations/plan';
import { undoActionFor } from '../../operations/undo';
import type { SkillHistory } from '../history';
import { emptyPlan, saveLive, sideOf } from './base';
import { planReplacement } from './replace';
import { withScores } from './scores';

/** Puts back the files that `done` changed. What has changed since is named, and saved first; other files stay. */
export async function planUndo(ctx: Context, found: SkillHistory, done: Plan): Promise<Plan> {
  const origin = found.rows.flatMap((row) => row.members).find((version) => version.id === done.from.version);
  const draft = {
    ...emptyPlan(found, undoActionFor(done)),
    to: origin ? sideOf(found, origin) : done.from,
    undoes: done.id,
  };
  if (found.live.problem) return { ...draft, checks: [{ level: 'blocking', ...found.live.problem }] };

  const history = withTouchedFiles(found, done.changes);
  const { live, skill } = history;
  saveLive(ctx, history, live.tree);
  const result = withSide(live.tree, done.changes, 'before');
  const since = changesBetween(withSide(done.before, done.changes, 'after'), live.tree)
    .filter((change) => !skill.shared || (change.before && change.after))
    .map((change) => change.name);
  const checks =
    since.length > 0
      ? [check('warning', 'changed-since', { count: since.length, paths: since.slice(0, 20).join(', ') })]
      : [];
  const exact = digestOf(result) === done.hashes.before;
  const plan = planReplacement(
    ctx,
    history,
    { ...draft, checks, kept: live.leftAlone },
    { result, facts: { restoredFrom: done.from.version ?? undefined }, keep: foldersKept(done, skill.path) },
  );
  // With other files changed since, the result is not the version that was left, but one of its own.
  const made = plan.saves.find((saved) => saved.facts.origin !== 'safety');
  return withScores(ctx, history, exact || !made ? plan : { ...plan, to: { version: made.name } });
}

/** A file that the operation wrote may since have stopped belonging: ignored by the rules it restored, or no longer referred to. */
function withTouchedFiles(history: SkillHistory, changes: TreeChange[]): SkillHistory {
  const { skill, live } = history;
  const known = byName(live.tree);
  const outside = changes
    .map((change) => change.name)
    .filter((name) => !known.has(name) && isFileAt(skill.folder, name));
  const tree = toTree([...live.tree, ...readTree(skill.folder, outside)]);
  return { ...history, live: { ...live, tree, leftAlone: live.leftAlone.filter((name) => !outside.includes(name)) } };
}

/** Removing a file that the operation created also removes the folders that it made, and no others. */
function foldersKept(done: Plan, folder: string): Map<string, string> {
  const steps = done.subject.path === folder ? done.steps.filter((step) => isUnder(folder, step.path)) : [];
  return new Map(steps.filter((step) => 'keep' in step).map((step) => [stripFolder(folder, step.path), step.keep]));
}
