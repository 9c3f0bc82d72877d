import { type Capture, selectCaptures, selectLatestCaptures } from '@/db/queries/captures';
import { selectPulse } from '@/db/queries/pulse';
import { selectSkill } from '@/db/queries/skills';
import { cached } from '../cached';
import type { Context } from '../context';
import { baseName } from '../files/paths';
import { matchesLive } from '../history/restore';
import { contentDigest } from '../history/tree';
import type { Project } from '../projects/project';
import type { Finding } from '../scoring/finding';
import { historyById } from '../skills/find';
import { criticalIn } from '../skills/review/critical';
import type { Kind } from '../skills/skill';

/** An edit has put a critical security finding into a skill or an instruction file, and it is still there. */
export interface Alert {
  id: string;
  kind: Kind;
  name: string;
  /** The version that has it now. */
  version: string;
  time: number;
  findings: Pick<Finding, 'file' | 'line'>[];
  /** The latest version that is marked known good, else the last one without these findings. Null for a new skill. */
  lastGood: string | null;
  /** A moment just before the edit. Going back to it removes a skill that is new. */
  before: number;
}

const RECENT_MS = 30 * 24 * 60 * 60 * 1000;

/** Newest first. Marking the present version known good ends an alert. */
export function readAlerts(ctx: Context, project: Project): Promise<Alert[]> {
  return cached(ctx, `alerts ${project.id}`, selectPulse(ctx.db, project.id), async () => {
    const edits = selectLatestCaptures(ctx.db, project.id, ctx.now() - RECENT_MS).filter(
      ({ origin }) => origin !== 'found' && origin !== 'gone',
    );
    const alerts: Alert[] = [];
    for (const edit of edits) alerts.push(...(await alertFor(ctx, project, edit)));
    return alerts.sort((a, b) => b.time - a.time);
  });
}

async function alertFor(ctx: Context, project: Project, edit: Capture): Promise<Alert[]> {
  const entry = baseName(selectSkill(ctx.db, edit.subjectId)?.file ?? '');
  const findingsIn = ({ tree }: Capture): Promise<Finding[]> =>
    criticalIn(ctx, tree.length === 1 ? (tree[0]?.name ?? entry) : entry, tree);
  const findings = await findingsIn(edit);
  if (findings.length === 0) return [];

  // Back through the edits that had them too, to the state that lacked some.
  const earlier = selectCaptures(ctx.db, edit.subjectId)
    .filter(({ origin }) => origin !== 'gone')
    .reverse();
  let [first, clean, added] = [edit, undefined as Capture | undefined, findings];
  for (const each of earlier.slice(1)) {
    const fresh = beyond(findings, await findingsIn(each));
    if (fresh.length > 0) {
      [clean, added] = [each, fresh];
      break;
    }
    first = each;
  }
  // What Backstep itself put there was previewed with its findings, unless it only brought such an edit back.
  if (!earlier.some(({ origin, digest }) => digest === first.digest && (origin === 'edited' || origin === 'agent')))
    return [];

  const history = await historyById(ctx, project, edit.subjectId);
  const { skill, rows, marks, current } = history;
  const digests = (row: (typeof rows)[number]): string => contentDigest(skill, row.version.tree);
  const accepted = earlier.slice(0, earlier.indexOf(first) + 1 || 1).some(({ digest }) => marks.has(digest));
  if (accepted || !current) return [];
  const others = rows.filter((row) => !row.version.problem && !matchesLive(history, row.version));
  const good =
    others.findLast((row) => marks.has(digests(row))) ?? others.findLast((row) => digests(row) === clean?.digest);
  return [
    {
      id: skill.id,
      kind: skill.kind,
      name: skill.name,
      version: current.version.id,
      time: first.time,
      findings: added.map(({ file, line }) => ({ file, line })),
      lastGood: good?.version.id ?? null,
      before: first.time - 1,
    },
  ];
}

/** Those of `findings` that `known` does not account for. Lines move, so each rule is counted by file. */
function beyond(findings: Finding[], known: Finding[]): Finding[] {
  const left = known.map(({ rule, file }) => `${rule} ${file}`);
  return findings.filter(({ rule, file }) => {
    const at = left.indexOf(`${rule} ${file}`);
    return at < 0 || left.splice(at, 1).length === 0;
  });
}
