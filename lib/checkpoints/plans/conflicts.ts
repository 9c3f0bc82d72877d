import { isUnder } from '../../files/paths';
import { readBlobs } from '../../git/blobs';
import type { GitFile } from '../../git/log';
import { type MergeConflict, mergeTrees } from '../../git/merge';
import { absent, editTree, entriesOf, isPresent, writeBlob } from '../../git/trees';
import { LIMITS } from '../../limits';
import { type Check, check } from '../../operations/plan';
import { isText } from '../autopilot/files';
import type { Conflict } from '../details';
import { strayMarker, withIncomingHunks } from '../markers';
import type { Resolution, Resolutions } from '../requests';
import { naming, type Scene } from './scene';

/** The change from one tree to another. */
export interface Patch {
  base: string;
  incoming: string;
}

export interface Merge {
  /** A file whose conflict is still open has its markers here. */
  tree: string;
  conflicts: Conflict[];
  checks: Check[];
}

interface Found extends MergeConflict {
  /** The tree that `incoming` is from. */
  source: string;
}

/** Applies the patches in turn onto `current`. Choices are made once, on the end result, where the user sees them. */
export async function mergePatches(
  { ctx, repo }: Scene,
  current: string,
  patches: Patch[],
  choices: Resolutions,
  isKept: (file: string) => boolean,
): Promise<Merge> {
  const found = new Map<string, Found>();
  const labels = new Map<string, string>();
  let tree = current;
  for (const { base, incoming } of patches) {
    const merged = await mergeTrees(ctx, repo, base, tree, incoming);
    tree = merged.tree;
    for (const [label, commit] of Object.entries(merged.labels)) labels.set(commit, label);
    for (const conflict of merged.conflicts)
      if (!isKept(conflict.path)) found.set(conflict.path, { ...conflict, source: incoming });
  }
  if (found.size === 0) return { tree, conflicts: [], checks: [] };

  const [ours, result] = await Promise.all([entriesOf(ctx, repo, current), entriesOf(ctx, repo, tree)]);
  const blobs = await readBlobs(
    ctx,
    repo,
    [...found.values()].flatMap(({ path, incoming }) =>
      [result.get(path), ours.get(path), incoming].flatMap((file) => (file?.mode.startsWith('100') ? file.oid : [])),
    ),
  );
  const textOf = (file: GitFile | undefined): string => blobs.get(file?.oid ?? '')?.toString() ?? '';
  const marked = new Map<string, Check>();
  const dropping: string[] = [];
  const edits: GitFile[] = [];
  const conflicts: Conflict[] = [];
  for (const conflict of found.values()) {
    const { path, movedTo } = conflict;
    const bytes =
      !movedTo && result.get(path)?.mode.startsWith('100') ? blobs.get(result.get(path)?.oid ?? '') : undefined;
    const text = bytes && bytes.length <= LIMITS.diffSideBytes && isText(bytes) ? bytes.toString() : null;
    const merged = text?.replace(/\b[0-9a-f]{40,64}\b/g, (id) => labels.get(id) ?? id) ?? null;
    const given: Resolution | undefined = choices && Object.hasOwn(choices, path) ? choices[path] : undefined;
    const marker =
      typeof given === 'object' ? strayMarker(given.text, [ours.get(path), conflict.incoming].map(textOf)) : null;
    if (marker) marked.set(path, check('blocking', 'markers-left', { path, ...marker }));
    const choice = typeof given === 'object' && (merged === null || marker) ? undefined : given;
    const replaces = choice === 'incoming' && merged !== null && isPresent(conflict.incoming);
    if (replaces && withIncomingHunks(merged) !== textOf(conflict.incoming)) dropping.push(path);
    const within = (entries: Map<string, GitFile>): GitFile[] =>
      [...entries.values()].filter((file) => isUnder(path, file.path));
    // Where a folder and a file meet, the choice is of everything at that path.
    const theirs =
      movedTo || !isPresent(conflict.incoming)
        ? within(await entriesOf(ctx, repo, conflict.source))
        : [conflict.incoming];
    if (choice)
      for (const each of [...within(result).map((file) => file.path), movedTo ?? path]) edits.push(absent(each));
    const written = typeof choice === 'object' ? choice.text : merged;
    if (typeof choice === 'string') for (const file of choice === 'current' ? within(ours) : theirs) edits.push(file);
    else if (written !== null)
      edits.push(await writeBlob(ctx, repo, path, result.get(path)?.mode ?? '100644', Buffer.from(written)));
    conflicts.push({
      path,
      merged,
      hasCurrent: within(ours).length > 0,
      hasIncoming: theirs.length > 0,
      choice: typeof choice === 'object' ? 'edited' : (choice ?? null),
    });
  }
  const open = conflicts.filter(({ path, choice }) => !choice && !marked.has(path)).map((conflict) => conflict.path);
  return {
    tree: await editTree(ctx, repo, tree, edits),
    conflicts,
    checks: [
      ...marked.values(),
      ...(open.length > 0 ? [check('blocking', 'conflicts-open', naming(open))] : []),
      ...(dropping.length > 0 ? [check('warning', 'take-drops-more', naming(dropping))] : []),
    ],
  };
}
