import { ancestorsOf } from '../../files/paths';
import { PLAIN_MODE, withExecutable } from '../../files/state';
import { checkOut, readAttributes } from '../../git/checkout';
import { type GitFile, LINK } from '../../git/log';
import { absent, changesOf, editTree, entriesOf, isPresent, modeOf, sameEntry, writeBlob } from '../../git/trees';
import { loadBytes, saveBytes } from '../../history/contents';
import { type Check, check } from '../../operations/plan';
import type { Work, WorkFile } from '../../operations/worktree/work';
import type { Conflict } from '../details';
import type { Resolutions } from '../requests';
import { mergePatches } from './conflicts';
import type { Scene } from './scene';

export interface Carried {
  work: Work;
  conflicts: Conflict[];
  checks: Check[];
}

/**
 * Work that was saved on the tree `base`, as it lies on the tree `onto`. A file that the two trees agree on comes back
 * byte for byte. Any other is merged, its staged and its unstaged version each by itself.
 */
export async function carryWork(
  scene: Scene,
  saved: Work,
  base: string,
  onto: string,
  choices: Resolutions,
): Promise<Carried> {
  const { ctx, repo } = scene;
  const [old, now] = await Promise.all([entriesOf(ctx, repo, base), entriesOf(ctx, repo, onto)]);
  const moved = [...new Set([...old.keys(), ...now.keys()])].filter((file) => !sameEntry(old.get(file), now.get(file)));
  const [movedFiles, movedFolders] = [new Set(moved), new Set(moved.flatMap(ancestorsOf))];
  const isExact = ({ path }: { path: string }): boolean =>
    !movedFolders.has(path) && ![path, ...ancestorsOf(path)].some((each) => movedFiles.has(each));
  const marked = (files: WorkFile[]): WorkFile[] =>
    files.filter((file) => file.state ?? now.has(file.path)).map((file) => ({ ...file, isNew: !now.has(file.path) }));
  const exact = { files: saved.files.filter(isExact), staged: saved.staged.filter(isExact) };
  const rest = saved.files.filter((file) => !isExact(file));
  const intents = saved.intents.filter((file) => !now.has(file));
  if (rest.length === 0)
    return { work: { files: marked(exact.files), staged: exact.staged, intents }, conflicts: [], checks: [] };

  const entries: GitFile[] = [];
  for (const { path, state } of rest)
    entries.push(state ? await writeBlob(ctx, repo, path, modeOf(state), loadBytes(ctx, state.hash)) : absent(path));
  const onTop = async (files: GitFile[], given: Resolutions): ReturnType<typeof mergePatches> =>
    mergePatches(scene, onto, [{ base, incoming: await editTree(ctx, repo, base, files) }], given, () => false);
  const [merge, staging] = await Promise.all([
    onTop(entries, choices),
    onTop(
      saved.staged.filter((file) => !isExact(file)),
      undefined,
    ),
  ]);
  const results = (await changesOf(ctx, repo, onto, merge.tree)).map((change) => change.after);
  const unstageable = new Set([...merge.conflicts, ...staging.conflicts].map((conflict) => conflict.path));
  const changed = new Set(results.map((file) => file.path));
  const staged = (await changesOf(ctx, repo, onto, staging.tree)).filter(
    ({ path }) => changed.has(path) && !unstageable.has(path),
  );
  const written = await filesFrom(
    scene,
    results,
    new Map(rest.map((file, at) => [file.path, { file, entry: entries[at] }])),
  );
  return {
    work: {
      files: marked([...exact.files, ...written.files]),
      staged: [...exact.staged, ...staged.map((change) => change.after)],
      intents,
    },
    conflicts: merge.conflicts,
    checks: [...merge.checks, ...written.checks],
  };
}

/** Git's entries as files to put in the work tree. One that `saved` has exactly keeps its bytes from there. */
export async function filesFrom(
  { ctx, repo }: Scene,
  results: GitFile[],
  saved: Map<string, { file: WorkFile; entry: GitFile | undefined }>,
): Promise<{ files: WorkFile[]; checks: Check[] }> {
  const files: WorkFile[] = [];
  const merged: GitFile[] = [];
  for (const result of results) {
    const original = saved.get(result.path);
    if (!isPresent(result)) files.push({ path: result.path, state: null });
    else if (original && sameEntry(original.entry, result)) files.push(original.file);
    else merged.push(result);
  }
  const attributes = await readAttributes(
    ctx,
    repo,
    merged.map((file) => file.path),
  );
  const read = await checkOut(ctx, repo, merged, attributes, (bytes, { path, mode }) => {
    const permissions = withExecutable(saved.get(path)?.file.state?.mode ?? PLAIN_MODE, mode === '100755');
    files.push({ path, state: { ...saveBytes(ctx, bytes), mode: permissions, link: mode === LINK } });
  });
  return {
    files,
    checks: [...read.values()].flatMap(({ problem }) =>
      problem ? check('blocking', problem.code, problem.params) : [],
    ),
  };
}
