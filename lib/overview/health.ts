import { selectCached, upsertCached } from '@/db/queries/cache';
import { selectLatestCaptures } from '@/db/queries/captures';
import { selectLatestPositions } from '@/db/queries/operations';
import type { Context } from '../context';
import { type Notice, noticeOf } from '../errors';
import { contentDigest } from '../history/tree';
import type { Project } from '../projects/project';
import { CHECKS_VERSION } from '../scoring/checks/version';
import { passesGate } from '../scoring/dimensions';
import { readCatalog } from '../skills/catalog';
import { readHistory, type SkillHistory } from '../skills/history';
import { listOf } from '../skills/list';
import { currentEdition } from '../skills/review/edition';
import { ratePair, ratingsBy } from '../skills/review/pair';
import { editionAt } from '../skills/review/resolve';
import { openScorer, type Scorer } from '../skills/review/scorer';
import { previousOf } from '../skills/timeline';

/** What is amiss with a live skill. One whose content is marked known good has nothing amiss. */
interface Ailments {
  failsGate: boolean;
  /** It scores below its previous version, by one evaluator. */
  fell: { previous: string; from: number; to: number } | null;
  /** It has been edited, and neither a commit nor a named version holds the result. */
  unsaved: boolean;
}

export interface Ailing extends Ailments {
  projectId: string;
  id: string;
  name: string;
  changedAt: number;
}

export interface Health {
  ailing: Ailing[];
  problems: Notice[];
  /** How many skills the budget did not reach. Asking again goes on from there. */
  pending: number;
}

const SOUND: Ailments = { failsGate: false, fell: null, unsaved: false };

/** Looks at the latest changed skills first, and remembers each answer until the skill changes. */
export async function readHealth(ctx: Context, projects: Project[], budgetMs: number): Promise<Health> {
  const health: Health = { ailing: [], problems: [], pending: 0 };
  let left = budgetMs;
  for (const project of projects) {
    const catalog = await readCatalog(ctx, project);
    const skills = new Map(catalog.skills.map((skill) => [skill.id, skill]));
    const captured = new Map(
      selectLatestCaptures(ctx.db, project.id).map(({ subjectId, digest }) => [subjectId, digest]),
    );
    const positions = selectLatestPositions(ctx.db, project.id);
    let scorer: Promise<Scorer> | undefined;
    for (const { id, name, changedAt, deleted, score, version } of (await listOf(ctx, catalog)).skills) {
      const skill = skills.get(id);
      if (!skill || deleted) continue;
      const key = `health ${id}`;
      const signature = JSON.stringify([
        CHECKS_VERSION,
        skill.summary?.hash,
        changedAt,
        score,
        version,
        captured.get(id),
        positions.get(id) ?? 0,
      ]);
      let known = selectCached(ctx.db, key, signature);
      if (known === undefined && left > 0) {
        scorer ??= openScorer(ctx, catalog);
        const [ready, started] = [await scorer, performance.now()];
        try {
          known = JSON.stringify(await ailmentsOf(ctx, ready, await readHistory(ctx, catalog, skill)));
          upsertCached(ctx.db, { key, signature, value: known });
        } catch (error) {
          health.problems.push(noticeOf(error));
          continue;
        }
        left -= performance.now() - started;
      }
      if (known === undefined) health.pending += 1;
      else if (known !== JSON.stringify(SOUND))
        health.ailing.push({ ...(JSON.parse(known) as Ailments), projectId: project.id, id, name, changedAt });
    }
  }
  return health;
}

async function ailmentsOf(ctx: Context, scorer: Scorer, history: SkillHistory): Promise<Ailments> {
  const { live, current, rows, marks } = history;
  if (live.problem || marks.has(contentDigest(history.skill, current?.version.tree ?? live.tree))) return SOUND;
  const [now, previous] = [currentEdition(history), previousOf(history)];
  const pair = await ratePair(scorer, previous ? await editionAt(ctx, history, previous) : now, now, [history]);
  const [{ overall: from }, { overall: to }] = ratingsBy(pair, pair.sources[0]);
  const named = rows.some((row) => row.matches && row.members.some(({ source }) => source !== 'edit'));
  return {
    failsGate: !passesGate((pair.b.model ?? pair.b.checks).findings),
    fell: previous && to < from ? { previous, from, to } : null,
    unsaved: !named && rows.some((row) => !row.matches),
  };
}
