import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { transaction } from '@/db/open';
import { type Capture, insertCapture, selectLatestCapture } from '@/db/queries/captures';
import { type OperationRow, selectDoneSince } from '@/db/queries/operations';
import type { Context } from '../context';
import { BackstepError, errnoOf } from '../errors';
import { sha256 } from '../files/hash';
import { statOf } from '../files/read';
import type { CaptureOrigin } from '../history/captured';
import { saveFile } from '../history/contents';
import type { Live } from '../history/live';
import { contentDigest, digestOf } from '../history/tree';
import { unfinishedIn } from '../operations/store';
import type { Project } from '../projects/project';
import { liveReader } from '../skills/lives';
import type { Skill } from '../skills/skill';

/** `catch-up` looks at what may have changed while nothing watched; `watch` and `agent` at what has just changed. */
export type Occasion = 'catch-up' | 'watch' | 'agent';

/** How long a server's other work waits at most, and how many captures share one sync of the database. */
const SLICE_MS = 25;
/** A file that was written later than this after an operation began was written by someone else. */
const OPERATION_MS = 5000;

/**
 * Saves the state of each skill that differs from when it was last seen. It writes nothing into the project.
 * Returns those that were being written, and must be looked at again.
 */
export async function capture(
  ctx: Context,
  project: Project,
  skills: Skill[],
  occasion: Occasion,
  onRead?: (skill: Skill, live: Live) => void,
): Promise<Skill[]> {
  const liveOf = await liveReader(ctx, skills);
  const unsettled: Skill[] = [];
  for (let next = 0; next < skills.length; await nextTurn()) {
    const changed: [Skill, Live][] = [];
    for (const until = performance.now() + SLICE_MS; next < skills.length && performance.now() < until; next++) {
      const skill = skills[next] as Skill;
      const live = liveOf(skill);
      onRead?.(skill, live);
      if (!live.problem && differs(ctx, skill, live)) changed.push([skill, live]);
    }
    if (changed.length === 0) continue;
    transaction(ctx.db, () => {
      // Halfway through an operation, the files are no state that anyone meant.
      const underWay = unfinishedIn(ctx, project.id);
      for (const [skill, live] of changed) {
        if (underWay?.status === 'running') unsettled.push(skill);
        else if (underWay && touches(underWay, skill)) continue;
        else if (!saveContents(ctx, skill, live)) unsettled.push(skill);
        else if (differs(ctx, skill, live)) record(ctx, project, skill, live, occasion);
      }
    });
  }
  return unsettled;
}

function differs(ctx: Context, skill: Skill, { tree }: Live): boolean {
  const last = selectLatestCapture(ctx.db, skill.id);
  return skill.modifiedAt === null
    ? !!last && last.origin !== 'gone'
    : tree.length > 0 && last?.digest !== contentDigest(skill, tree);
}

/** False if a file has changed again since it was listed. */
function saveContents(ctx: Context, skill: Skill, { tree }: Live): boolean {
  try {
    for (const { name, hash } of tree) saveFile(ctx, path.join(skill.folder, name), hash);
    return true;
  } catch (error) {
    if (error instanceof BackstepError || errnoOf(error) === 'ENOENT') return false;
    throw error;
  }
}

function record(ctx: Context, project: Project, skill: Skill, live: Live, occasion: Occasion): void {
  const last = selectLatestCapture(ctx.db, skill.id);
  const tree = skill.modifiedAt === null ? [] : live.tree;
  const digest = contentDigest(skill, tree);
  const written = Math.max(
    0,
    ...[...tree.map((file) => file.name), ...(last ? live.folders : [])].map(
      (name) => statOf(path.join(skill.folder, name))?.mtimeMs ?? 0,
    ),
  );
  const now = ctx.now();
  const time = Math.max(
    occasion === 'catch-up' && written ? Math.min(Math.round(written), now) : now,
    (last?.time ?? 0) + 1,
  );
  const { lineage, index } = skill.git ?? {};
  const commit = lineage && index?.commits[lineage.last];
  const own = selectDoneSince(ctx.db, project.id, last?.time ?? written - OPERATION_MS).some(
    (operation) => touches(operation, skill) && isResultOf(operation, skill, digestOf(tree), written),
  );
  insertCapture(ctx.db, {
    projectId: project.id,
    subjectId: skill.id,
    name: `edit:${sha256(`${digest}${time}`).slice(0, 7)}`,
    origin: originOf(tree.length === 0, own, last, occasion),
    time,
    digest,
    follows: commit ? `git:${commit.id.slice(0, 7)}` : null,
    tree,
  });
}

function originOf(gone: boolean, own: boolean, last: Capture | undefined, occasion: Occasion): CaptureOrigin {
  if (gone) return 'gone';
  if (own) return 'own';
  if (occasion === 'agent') return 'agent';
  return last || occasion === 'watch' ? 'edited' : 'found';
}

function touches({ plan }: OperationRow, skill: Skill): boolean {
  const named = [
    ...(plan.affects?.skills ?? []),
    ...(plan.affects?.rules ?? []),
    ...plan.steps.map((step) => step.path),
  ];
  return (
    [plan, ...(plan.parts ?? [])].some((part) => part.undoable && part.subject.id === skill.id) ||
    named.some((each) => each === skill.file || (!skill.shared && each === skill.path))
  );
}

/** A plan for the skill itself says what it leaves. Of a git or rule change, only the time can tell. */
function isResultOf({ plan, attempt }: OperationRow, skill: Skill, digest: string, written: number): boolean {
  const part = [plan, ...(plan.parts ?? [])].find(({ subject }) => subject.id === skill.id);
  return part ? part.hashes.after === digest : written <= (attempt?.time ?? 0) + OPERATION_MS;
}
