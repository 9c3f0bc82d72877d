import type { Context } from '../../context';
import { saveFromGit } from '../../history/git-versions';
import { isFileAt, membership, readTree } from '../../history/live';
import { restoredTree } from '../../history/restore';
import { byName, changesBetween, digestOf, fileIn, type Tree, toTree } from '../../history/tree';
import type { Version, VersionFacts } from '../../history/version';
import { type Check, check, type Plan } from '../../operations/plan';
import { findVersion, type SkillHistory, whyNoRollback } from '../history';
import { isVersionName } from '../manifest/numbering';
import { emptyPlan, saveLive, sideOf } from './base';
import { planReplacement } from './replace';
import { withScores } from './scores';

export async function planRollback(ctx: Context, found: SkillHistory, to: string): Promise<Plan> {
  const empty = whyNoRollback(found);
  const target =
    found.rows.length === 0
      ? undefined
      : await findVersion(ctx, found, to).catch((error: unknown) => (empty ? undefined : Promise.reject(error)));
  const pointless = found.rows.some((row) => row.version === target) || !target ? empty : null;
  if (target && !pointless) return planRollbackTo(ctx, found, target);
  const blocker = found.live.problem ?? target?.problem ?? pointless;
  return {
    ...emptyPlan(found, `${found.skill.kind}.rollback`),
    to: target ? sideOf(found, target) : { version: to },
    checks: blocker ? [{ level: 'blocking', ...blocker }] : [],
  };
}

export async function planRollbackTo(ctx: Context, found: SkillHistory, target: Version): Promise<Plan> {
  const draft = { ...emptyPlan(found, `${found.skill.kind}.rollback`), to: sideOf(found, target) };
  const blocker = found.live.problem ?? target.problem;
  if (blocker) return { ...draft, checks: [{ level: 'blocking', ...blocker }] };
  const plan = await planRestore(ctx, found, draft, target, {
    restoredFrom: target.id,
    parent: isVersionName(target.id) ? target.id : undefined,
  });
  return withScores(ctx, found, plan);
}

/** Completes `draft` into a plan that brings what `target` holds into today's folder. */
export async function planRestore(
  ctx: Context,
  found: SkillHistory,
  draft: Plan,
  target: Version,
  facts: VersionFacts,
): Promise<Plan> {
  const history = widenedTo(ctx, found, target);
  const { skill, live } = history;
  const result = restoredTree(history, target);
  saveLive(ctx, history, live.tree);
  const incoming = changesBetween(live.tree, result).flatMap((change) => change.after ?? []);
  if (skill.git) await saveFromGit(ctx, skill, skill.git.repo, incoming);

  const held = byName(target.tree);
  const kept = [...result.map((file) => file.name).filter((name) => !held.has(name)), ...live.leftAlone];
  const checks = [
    ...draft.checks,
    ...(target.warning ? [{ level: 'warning' as const, ...target.warning }] : []),
    ...entryOnlyChecks(history, target, result),
    ...(skill.plugin ? [check('warning', 'plugin-will-replace', { plugin: skill.plugin })] : []),
  ];
  return planReplacement(ctx, history, { ...draft, checks, kept }, { result, facts });
}

/** In a shared folder, an old SKILL.md may refer to files that today's does not. They are saved before they are replaced. */
function widenedTo(ctx: Context, history: SkillHistory, target: Version): SkillHistory {
  const { skill, live } = history;
  if (!skill.shared) return history;
  const known = byName(live.tree);
  const belongs = membership(ctx, skill, skill.git?.repo ?? null, live.tracked);
  const others = target.tree
    .map((file) => file.name)
    .filter((name) => !known.has(name) && isFileAt(skill.folder, name));
  const tree = toTree([...live.tree, ...readTree(skill.folder, others.filter(belongs))]);
  return { ...history, live: { ...live, tree, leftAlone: others.filter((name) => !belongs(name)) } };
}

/** A snapshot holds one file. If another version has that file with other companions, the user may have meant that one. */
function entryOnlyChecks(history: SkillHistory, target: Version, result: Tree): Check[] {
  if (target.scope !== 'entry') return [];
  const { entry } = history.skill;
  const params = { version: target.id, name: entry };
  const hash = fileIn(target.tree, entry)?.hash;
  const fuller = history.rows
    .map((row) => row.version)
    .filter((each) => each.scope !== 'entry' && !each.problem && fileIn(each.tree, entry)?.hash === hash);
  const other = fuller.at(-1);
  const differs = (version: Version): boolean => digestOf(restoredTree(history, version)) !== digestOf(result);
  if (other && fuller.every(differs)) return [check('warning', 'fuller-version', { ...params, other: other.id })];
  return result.length > target.tree.length ? [check('passed', 'entry-only', params)] : [];
}
