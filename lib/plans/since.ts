import { setImmediate as nextTurn } from 'node:timers/promises';
import { selectLatestCaptures } from '@/db/queries/captures';
import type { Context } from '../context';
import { BackstepError, type Notice, noticeOf } from '../errors';
import { arrivedSince } from '../git/reflog';
import { combine } from '../operations/parts';
import type { Plan } from '../operations/plan';
import type { Project } from '../projects/project';
import { type Book, readBook } from '../rules/book';
import { chooseStore } from '../rules/choose-store';
import { planRulesBack, rulesChangedSince } from '../rules/since';
import { subjectIdOf } from '../rules/terms';
import { readCatalogs } from '../skills/catalogs';
import { readHistory, type SkillHistory } from '../skills/history';
import { listOf } from '../skills/list';
import { type Difference, differenceSince } from '../skills/past';
import { planBackTo } from '../skills/plans/back-to';
import { type Kind, placeOf } from '../skills/skill';

// "It was fine on Tuesday": everything that differs from a moment, and going back to it as one operation.

export interface SinceRequest {
  kind: 'project.rollback';
  time: number;
  /** The ids of the items to roll back. */
  items: string[];
}

export interface ChangedItem {
  id: string;
  kind: Kind | 'rule';
  name: string;
  /** Of a rule, its scope. */
  path: string;
  change: Difference['change'];
  /** The version that it had then, and the one that it has now. */
  earlier: string | null;
  now: string | null;
  changedAt: number;
  /** Why it cannot be rolled back. */
  problem: Notice | null;
}

interface Found extends Pick<ChangedItem, 'changedAt'> {
  history: SkillHistory;
  difference: Difference;
}

async function differingSince(ctx: Context, project: Project, time: number, ids?: string[]): Promise<Found[]> {
  if (!Number.isFinite(new Date(time).getTime())) throw new BackstepError('invalid-request', { cause: String(time) });
  const seen = selectLatestCaptures(ctx.db, project.id, time).filter(({ origin }) => origin !== 'found');
  const seenAt = new Map(seen.map((capture) => [capture.subjectId, capture.time]));
  const found: Found[] = [];
  const arrivals = new Map<string | undefined, Set<string>>();
  for (const catalog of await readCatalogs(ctx, project)) {
    const listed = new Map((await listOf(ctx, catalog)).skills.map((item) => [item.id, item.changedAt]));
    for (const skill of catalog.skills) {
      const changedAt = Math.max(listed.get(skill.id) ?? 0, seenAt.get(skill.id) ?? 0);
      const { repo, index, lineage } = skill.git ?? {};
      const arrived = arrivals.get(repo?.root) ?? (repo ? await arrivedSince(ctx, repo, time) : new Set<string>());
      arrivals.set(repo?.root, arrived);
      const touched = changedAt > time || arrived.has((lineage && index?.commits[lineage.last]?.id) ?? '');
      // Reading a history takes a git process, so only what has been touched since is looked into.
      if (ids ? !ids.includes(skill.id) : !touched) continue;
      const history = await readHistory(ctx, catalog, skill);
      const difference = differenceSince(history, time, arrived);
      if (difference) found.push({ history, difference, changedAt });
      await nextTurn();
    }
  }
  return found.sort((a, b) => b.changedAt - a.changedAt);
}

const RULE_CHANGES = {
  changed: 'changed',
  added: 'added',
  removed: 'deleted',
  unknown: 'unknown',
  same: 'changed',
} as const;

/** Latest change first, and last those of which nothing is known. A store of rules that cannot be read is a problem that hides nothing else. */
export async function changedSince(
  ctx: Context,
  project: Project,
  time: number,
): Promise<{ items: ChangedItem[]; problems: Notice[] }> {
  const skills = (await differingSince(ctx, project, time)).map(
    ({ history: { skill, live, current }, difference, changedAt }): ChangedItem => ({
      id: skill.id,
      kind: skill.kind,
      name: skill.name,
      path: placeOf(skill),
      change: difference.change,
      earlier: difference.earlier?.id ?? null,
      now: skill.modifiedAt === null ? null : (current?.version.id ?? 'current'),
      changedAt,
      problem: live.problem ?? null,
    }),
  );
  const problems: Notice[] = [];
  const changedRules = await openBook(ctx, project)
    .then((book) => rulesChangedSince(book, time))
    .catch((error: unknown) => {
      problems.push(noticeOf(error));
      return [];
    });
  const rules = changedRules.map(
    ({ scope, group, past, today, since, changedAt }): ChangedItem => ({
      id: subjectIdOf(scope, group),
      kind: 'rule',
      name: (today ?? past)?.text ?? group,
      path: scope,
      change: RULE_CHANGES[since],
      earlier: past && `v${past.version}`,
      now: today && `v${today.version}`,
      changedAt,
      problem: null,
    }),
  );
  return {
    items: [...skills, ...rules].sort(
      (a, b) => Number(a.change === 'unknown') - Number(b.change === 'unknown') || b.changedAt - a.changedAt,
    ),
    problems,
  };
}

async function openBook(ctx: Context, project: Project): Promise<Book> {
  return readBook(ctx, project, chooseStore(ctx, project));
}

export async function planRollbackSince(ctx: Context, project: Project, { time, items }: SinceRequest): Promise<Plan> {
  const parts: Plan[] = [];
  for (const { history, difference } of await differingSince(ctx, project, time, items)) {
    if (difference.change === 'unknown') continue;
    const reserved = parts.map(({ subject }) => subject.name.toLowerCase());
    parts.push(await planBackTo(ctx, { ...history, reserved }, difference.earlier));
  }
  if (items.some((id) => id.startsWith(subjectIdOf()))) {
    const book = await openBook(ctx, project);
    const chosen = (await rulesChangedSince(book, time)).filter(({ scope, group }) =>
      items.includes(subjectIdOf(scope, group)),
    );
    for (const [scope, rules] of Map.groupBy(chosen, (rule) => rule.scope))
      parts.push(
        planRulesBack(
          book,
          scope,
          rules.map(({ group }) => group),
          time,
        ),
      );
  }
  const stamp = (at: number): string => `${new Date(at).toISOString().slice(0, 19)}Z`;
  return combine(
    project,
    'project.rollback',
    { from: { version: stamp(ctx.now()) }, to: { version: stamp(time), time } },
    parts,
  );
}
