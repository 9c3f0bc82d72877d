import { unique } from '../../collections';
import { stripFolder } from '../../files/paths';
import type { GitFile } from '../../git/log';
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
import { type Facts, factsIn } from '../autopilot/phases';
import { learningsIn, resetPhase } from '../autopilot/reset';
import {
  learningsAfterRollback,
  oldPositionAfterRollback,
  type RollbackStory,
  stateAfterRollback,
  transponderAfterRollback,
} from '../autopilot/texts';
import { totalPhases } from '../books';
import type { StateChange, Way } from '../details';
import { BACKUP_PREFIX, paddedPhase } from '../names';
import { type Journey, journeyTo, type Reach, type Then } from '../progress';
import type { Standing } from '../tags';
import type { Revived } from './revival';
import type { Scene } from './scene';
import { committing, factsAfter, type StateEdit, trackedState } from './state-edits';

export interface Destination extends Then, Reach {
  way: Way;
  standing: Standing;
  committed: Committed;
  revived: Revived;
  backup: string;
  /** The two ends in words: `phase 5`, or a commit. */
  labels: { from: string; to: string };
  insights: string[];
}

/** Collects what is written into Autopilot's folder. */
interface Writer {
  files: Map<string, Buffer | null>;
  changes: StateChange[];
  write: (kind: StateChange['kind'], path: string, text: string | null) => void;
  archive: (path: string) => void;
}

/** What a rollback does to Autopilot's folder, the same as a checklist, and the progress that it leaves. */
export async function stateAfter(
  scene: Scene,
  to: Destination,
): Promise<{ edits: StateEdit[]; changes: StateChange[]; journey: Journey }> {
  const { books } = scene;
  if (!books.autopilot) return { edits: [], changes: [], journey: journeyTo(books, to, books.facts) };
  const inHead = await trackedState(scene);
  const writer = writerFor(scene, to);
  const { files, changes, write } = writer;
  const lessons = writePhases(scene, to, inHead, writer);

  // The figures are read from the files as they will be, so that the preview and the next listing agree.
  const written = [...files].map(([path, bytes]) => ({ path, bytes }));
  const facts = factsAfter(scene, [...written, ...followingGit(scene, to, inHead, files)]);
  const journey = journeyTo(books, to, facts);
  const story = storyOf(scene, to, journey, facts);
  write('state', STATE, stateAfterRollback(books.texts.get(STATE) ?? '', story));
  for (const [path, text] of books.texts) {
    if (OLD_POSITIONS.includes(path)) write('resume', path, oldPositionAfterRollback(text, story));
    if (path !== TRANSPONDER) continue;
    const earlier = textsOf(to.committed).get(path) ?? text;
    write('resume', path, to.revived.get(path) ?? transponderAfterRollback(earlier, story));
  }
  write(
    'learnings',
    LEARNINGS,
    learningsAfterRollback(books.texts.get(LEARNINGS) ?? '', story, [...to.insights, ...lessons]),
  );

  const rest = followingGit(scene, to, inHead, files);
  return {
    edits: [...(await committing(scene, files)), ...rest],
    changes: [...changes, ...rest.map(({ path }) => ({ kind: 'restored' as const, path }))],
    journey,
  };
}

function isUnreadable({ books }: Scene, path: string): boolean {
  return books.problems.some((problem) => problem.params.path === path);
}

function writerFor(scene: Scene, to: Destination): Writer {
  const { texts } = scene.books;
  const files: Writer['files'] = new Map();
  const changes: StateChange[] = [];
  const write: Writer['write'] = (kind, path, text) => {
    if (isUnreadable(scene, path) || text === (texts.get(path) ?? null)) return;
    files.set(path, text === null ? null : Buffer.from(text));
    changes.push({ kind, path });
  };
  const archive = (path: string): void => {
    const copy = `${FOLDER}/archive/rollback-${to.backup.slice(BACKUP_PREFIX.length)}/${stripFolder(FOLDER, path)}`;
    write('archived', copy, texts.get(path) ?? '');
  };
  return { files, changes, write, archive };
}

/** How many phases the project had at the target. */
function scopeOf({ facts, tag, revived }: Destination): number | null {
  const saved = factsIn(new Map([[TRANSPONDER, revived.get(TRANSPONDER) ?? '']]));
  return facts.position.total ?? tag?.totalPhases ?? saved.position.total;
}

/** Brings back the phases that return, and resets the later ones. Returns what those had taught. */
function writePhases(
  scene: Scene,
  to: Destination,
  inHead: Map<string, GitFile>,
  { write, archive }: Writer,
): string[] {
  const { texts } = scene.books;
  const [earlier, scope] = [textsOf(to.committed), scopeOf(to)];
  // The backup branch has what was committed. Anything else gets a copy that needs no Backstep to read.
  const inGit = (path: string): boolean => inHead.has(path) && !scene.status.some((change) => change.path === path);
  for (const [path, saved] of to.revived) {
    if (path === TRANSPONDER || (earlier.has(path) && !to.left)) continue;
    const text = texts.get(path);
    if (text !== undefined && text !== saved && text !== resetPhase(text) && !inGit(path)) archive(path);
    write('restored', path, saved);
  }
  const lessons: string[] = [];
  for (const [path, text] of texts) {
    const phase = phaseOfFile(path);
    if (to.revived.has(path) || !(phase === null ? RESUME_NOTES.includes(path) : to.isLater(phase))) continue;
    const known = new Set(learningsIn(earlier.get(path) ?? ''));
    const learnt = phase === null ? [] : learningsIn(text).filter((line) => !known.has(line));
    for (const line of learnt) lessons.push(`Phase ${paddedPhase(phase ?? 0)}: ${line}`);
    const goes =
      phase === null || /\/LOGBOOK\.md$/i.test(path) || (scope !== null && phase > scope && !earlier.has(path));
    const result = goes ? null : (earlier.get(path) ?? (path.endsWith('.md') ? resetPhase(text) : text));
    if (result !== text && (phase === null || !inGit(path))) archive(path);
    write(goes ? 'removed' : 'reset', path, result);
  }
  return lessons;
}

/** The tracked files that are not written become the target's. */
function followingGit(
  scene: Scene,
  to: Destination,
  inHead: Map<string, GitFile>,
  written: Writer['files'],
): StateEdit[] {
  const followed = inHead.size > 0 && to.committed.size > 0 ? unique([...inHead.keys(), ...to.committed.keys()]) : [];
  return followed.flatMap((path): StateEdit[] => {
    const { entry = absent(path), bytes = entry.oid ? undefined : null } = to.committed.get(path) ?? {};
    const phase = phaseOfFile(path);
    const planned = phase !== null && to.isLater(phase) && scene.books.texts.has(path) && bytes === null;
    const stays =
      written.has(path) || isPreserved(path) || RESUME_NOTES.includes(path) || isUnreadable(scene, path) || planned;
    if (stays || bytes === undefined || sameEntry(inHead.get(path), entry)) return [];
    return [{ path, bytes, entry, mode: entry.mode === '100755' ? 0o755 : undefined }];
  });
}

function storyOf({ id, time, books }: Scene, to: Destination, { before, after }: Journey, facts: Facts): RollbackStory {
  const { phase } = to;
  const scope = scopeOf(to);
  const [reached, next] = [0, 1].map((step) =>
    phase === null ? undefined : (facts.phases.get(phase + step) ?? books.facts.phases.get(phase + step)),
  );
  return {
    ...to.labels,
    way: to.way,
    time: new Date(time).toISOString(),
    reason: reasonPlaceholder(id),
    backup: to.backup,
    toPhase: phase,
    total: scope ?? totalPhases(books),
    reached,
    next: scope !== null && next && next.number > scope ? undefined : next,
    costBefore: before.cost,
    costAfter: after.cost,
  };
}
