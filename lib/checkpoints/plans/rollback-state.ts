import { unique } from '../../collections';
import { stripFolder } from '../../files/paths';
import { absent, sameEntry } from '../../git/trees';
import { reasonPlaceholder } from '../../operations/reason';
import {
  type Committed,
  FOLDER,
  isPreserved,
  LEARNINGS,
  OLD_POSITIONS,
  phaseOfFile,
  RESUME_NOTES,
  STATE,
  TRANSPONDER,
  textsOf,
} from '../autopilot/files';
import { learningsIn, resetPhase } from '../autopilot/reset';
import {
  learningsAfterRollback,
  type RollbackStory,
  stateAfterRollback,
  transponderAfterRollback,
} from '../autopilot/texts';
import { totalPhases } from '../books';
import type { StateChange } from '../details';
import { BACKUP_PREFIX, paddedPhase } from '../names';
import type { Journey, Then } from '../progress';
import type { Standing } from '../tags';
import type { Scene } from './scene';
import { committing, type StateEdit, trackedState } from './state-edits';

export interface Destination extends Then, Journey {
  standing: Standing;
  committed: Committed;
  backup: string;
  /** The two ends in words: `phase 5`, or a commit. */
  labels: { from: string; to: string };
  insights: string[];
}

/** What a rollback does to Autopilot's folder, and the same as a checklist. */
export async function stateAfter(
  scene: Scene,
  to: Destination,
): Promise<{ edits: StateEdit[]; changes: StateChange[] }> {
  const { books } = scene;
  if (!books.autopilot) return { edits: [], changes: [] };
  const inHead = await trackedState(scene);
  const unreadable = new Set(books.problems.map((problem) => problem.params.path));
  const files = new Map<string, Buffer | null>();
  const changes: StateChange[] = [];
  const write = (kind: StateChange['kind'], path: string, text: string | null): void => {
    if (unreadable.has(path) || text === books.texts.get(path)) return;
    files.set(path, text === null ? null : Buffer.from(text));
    changes.push({ kind, path });
  };
  const archive = (path: string): void => {
    const copy = `${FOLDER}/archive/rollback-${to.backup.slice(BACKUP_PREFIX.length)}/${stripFolder(FOLDER, path)}`;
    write('archived', copy, books.texts.get(path) ?? '');
  };

  const earlier = textsOf(to.committed);
  const scope = to.facts.position.total ?? to.tag?.totalPhases ?? null;
  const story = storyOf(scene, to, scope);
  const lessons: string[] = [];
  write('state', STATE, stateAfterRollback(books.texts.get(STATE) ?? '', story));
  for (const [path, text] of books.texts) {
    const phase = phaseOfFile(path);
    if (path === TRANSPONDER) write('resume', path, transponderAfterRollback(earlier.get(path) ?? text, story));
    else if (OLD_POSITIONS.includes(path)) write('resume', path, stateAfterRollback(text, story));
    else if (RESUME_NOTES.includes(path) || (phase !== null && to.isLater(phase))) {
      const known = learningsIn(earlier.get(path) ?? '');
      const learnt = phase === null ? [] : learningsIn(text).filter((line) => !known.includes(line));
      lessons.push(...learnt.map((line) => `Phase ${paddedPhase(phase ?? 0)}: ${line}`));
      const goes =
        phase === null || /\/LOGBOOK\.md$/i.test(path) || (scope !== null && phase > scope && !earlier.has(path));
      const result = goes ? null : (earlier.get(path) ?? (path.endsWith('.md') ? resetPhase(text) : text));
      // The backup branch has what was committed. Anything else gets a copy that needs no Backstep to read.
      const inGit = inHead.has(path) && !scene.status.some((change) => change.path === path);
      if (result !== text && (phase === null || !inGit)) archive(path);
      write(goes ? 'removed' : 'reset', path, result);
    }
  }
  write(
    'learnings',
    LEARNINGS,
    learningsAfterRollback(books.texts.get(LEARNINGS) ?? '', story, [...to.insights, ...lessons]),
  );

  const followed = inHead.size > 0 && to.committed.size > 0 ? unique([...inHead.keys(), ...to.committed.keys()]) : [];
  const rest = followed.flatMap((path): StateEdit[] => {
    const { entry = absent(path), bytes = entry.oid ? undefined : null } = to.committed.get(path) ?? {};
    const phase = phaseOfFile(path);
    const planned = phase !== null && to.isLater(phase) && books.texts.has(path) && bytes === null;
    const stays =
      files.has(path) || isPreserved(path) || RESUME_NOTES.includes(path) || unreadable.has(path) || planned;
    if (stays || bytes === undefined || sameEntry(inHead.get(path), entry)) return [];
    changes.push({ kind: 'restored', path });
    return [{ path, bytes, entry, mode: entry.mode === '100755' ? 0o755 : undefined }];
  });
  return { edits: [...(await committing(scene, files)), ...rest], changes };
}

function storyOf({ id, time, books }: Scene, to: Destination, scope: number | null): RollbackStory {
  const { phase } = to.after;
  const [reached, next] = [0, 1].map((step) =>
    phase === null ? undefined : (books.facts.phases.get(phase + step) ?? to.facts.phases.get(phase + step)),
  );
  return {
    ...to.labels,
    time: new Date(time).toISOString(),
    reason: reasonPlaceholder(id),
    backup: to.backup,
    toPhase: phase,
    total: scope ?? totalPhases(books),
    reached,
    next: scope !== null && next && next.number > scope ? undefined : next,
    costBefore: to.before.cost,
    costAfter: to.after.cost,
  };
}
