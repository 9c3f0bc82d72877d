import path from 'node:path';
import { transaction } from '@/db/open';
import { unique } from '../../collections';
import { isSafePath } from '../../files/paths';
import { statOf } from '../../files/read';
import { readFileState } from '../../files/state';
import { configFlag } from '../../git/config';
import type { Uncommitted } from '../../git/status';
import { entriesOnDisk, indexEntries } from '../../git/trees';
import { saveBytes } from '../../history/contents';
import { isFileAt } from '../../history/live';
import { LIMITS, MB } from '../../limits';
import { type Check, check, type Fix } from '../../operations/plan';
import { type Footprint, NO_WORK, obstaclesTo, pathsOf, turnoverOf, type Work } from '../../operations/worktree/work';
import type { SavedFile } from '../details';
import type { RequestOf } from '../requests';
import { naming, type Scene } from './scene';

/** Which uncommitted work a plan needs out of the work tree, and whether it may save that work and go on. */
export interface Clearing {
  /** Beyond what is in the plan's way, which always must go. */
  also: Uncommitted[];
  /** True, or else how to ask for it. */
  save: true | Fix;
}

export function saveOrAsk(
  request: RequestOf<`checkpoint.${'rollback' | 'revert' | 'restore' | 'pick'}` | 'work.return'>,
): Clearing['save'] {
  return request.saveWork || { label: 'saveWork', request: { ...request, saveWork: true } };
}

export function foldsCase({ repo }: Scene): boolean {
  return configFlag(repo.config, 'core.ignorecase', false);
}

export async function clear(
  scene: Scene,
  { also, save }: Clearing,
  footprint: Footprint,
  placed: Work,
): Promise<{ work: Work; saved: SavedFile[]; checks: Check[] }> {
  const { ctx, repo, status } = scene;
  const touched = new Set([...pathsOf(footprint), ...[...placed.files, ...placed.staged].map((file) => file.path)]);
  // A deleted file comes back when its deletion is saved, and needs its place free too.
  const first = unique([...also, ...status.filter((change) => touched.has(change.path))]).filter(
    (change) => !change.repository,
  );
  const returning = first
    .filter((change) => change.head.oid && !isFileAt(repo.root, change.path))
    .map((change) => change.path);
  const obstacles = [
    ...obstaclesTo(repo.root, turnoverOf(footprint, placed), foldsCase(scene)),
    ...obstaclesTo(repo.root, { added: returning, removed: [] }, false),
  ];
  const changes = unique([...first, ...status.filter((change) => obstacles.includes(change.path))]);
  const byPath = new Map(changes.map((change) => [change.path, change]));
  const saved = unique([...byPath.keys(), ...obstacles]).map((file): SavedFile => {
    const { staged = false, unstaged = true, untracked = true } = byPath.get(file) ?? {};
    return { path: file, staged, unstaged, untracked };
  });
  const refusals = [...(await hiddenEdits(scene, touched)), ...unsavable(scene, saved, obstacles)];
  if (refusals.length > 0 || saved.length === 0) return { work: NO_WORK, saved, checks: refusals };
  if (save !== true) return { work: NO_WORK, saved, checks: askToSave(saved, save) };

  const files = transaction(ctx.db, () =>
    saved.map(({ path: file }) => {
      const found = readFileState(path.join(repo.root, file));
      if (found) saveBytes(ctx, found.bytes);
      return { path: file, state: found?.state ?? null };
    }),
  );
  const staged = changes.filter((change) => change.staged).map((change) => change.index);
  const intents = changes.filter((change) => change.intent).map((change) => change.path);
  return {
    work: { files, staged, intents },
    saved,
    checks: [check('passed', 'work-saved', naming(saved.map((file) => file.path)))],
  };
}

function askToSave(saved: SavedFile[], fix: Fix): Check[] {
  const [others, tracked] = [true, false].map((wanted) =>
    saved.filter((file) => (file.untracked && !file.staged) === wanted).map((file) => file.path),
  );
  return [
    ...(tracked?.length ? [check('blocking', 'uncommitted-changes', naming(tracked), fix)] : []),
    ...(others?.length ? [check('blocking', 'would-overwrite', naming(others), fix)] : []),
  ];
}

/** A name that is not UTF-8, or that leads out of the work tree, cannot be checked for what is in its way. */
export function unsafeNames(paths: string[]): Check[] {
  const unsafe = paths.filter((file) => !isSafePath(file));
  return unsafe.length > 0 ? [check('blocking', 'unsafe-names', naming(unsafe))] : [];
}

function unsavable({ repo: { root } }: Scene, saved: SavedFile[], obstacles: string[]): Check[] {
  const other = obstacles.find((file) => file.endsWith('/.git') || !isFileAt(root, file));
  if (other) return [check('blocking', 'in-the-way', { path: other })];
  const size = saved.reduce((total, file) => total + (statOf(path.join(root, file.path))?.size ?? 0), 0);
  const params = { ...naming(saved.map((file) => file.path)), limit: LIMITS.folderBytes / MB };
  return size > LIMITS.folderBytes
    ? [check('blocking', 'work-too-large', params)]
    : unsafeNames(saved.map((file) => file.path));
}

/** `git status` does not look at a file that is marked assume-unchanged or skip-worktree. */
async function hiddenEdits({ ctx, repo }: Scene, touched: Set<string>): Promise<Check[]> {
  if (touched.size === 0) return [];
  const marked = [...(await indexEntries(ctx, repo)).values()].filter(
    (entry) => entry.tag !== 'H' && touched.has(entry.path) && isFileAt(repo.root, entry.path),
  );
  if (marked.length === 0) return [];
  const onDisk = await entriesOnDisk(
    ctx,
    repo,
    marked.map((entry) => entry.path),
  );
  const edited = marked.filter((entry) => onDisk.get(entry.path)?.oid !== entry.oid).map((entry) => entry.path);
  return edited.length > 0 ? [check('blocking', 'hidden-edits', naming(edited))] : [];
}
