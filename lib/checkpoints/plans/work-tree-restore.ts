import { selectWorkTree } from '@/db/queries/work-trees';
import { BackstepError } from '../../errors';
import { baseName, isSafePath, isUnder } from '../../files/paths';
import { readBlobs } from '../../git/blobs';
import { exposedBy } from '../../git/ignored';
import { type GitFile, SUBMODULE } from '../../git/log';
import { openScratch, shownStore } from '../../git/scratch';
import { changesOf, editTree, entriesOf, type GitChange, isPresent, sameEntry } from '../../git/trees';
import { check } from '../../operations/plan';
import { requireCommit } from '../repository';
import type { RequestOf } from '../requests';
import { isLeftOut, workTreeName } from '../saved-work-trees';
import { workTree } from '../work-tree';
import { filesFrom } from './carry';
import { loopChecks, repositoryChecks } from './checks';
import { isSkillHistory, planMove } from './move';
import { draftPlan, naming, type RepositoryPlan, type Scene } from './scene';

/** Gives files the content that they had in a saved work tree, as uncommitted work. The branch stays where it is. */
export async function planWorkTreeRestore(scene: Scene, request: RequestOf<'work.restore'>): Promise<RepositoryPlan> {
  const { ctx, project, repo, status, tree } = scene;
  const saved = selectWorkTree(ctx.db, project.id, request.workTree);
  if (!saved) throw new BackstepError('revision-not-found', { revision: String(request.workTree) });
  await requireCommit(ctx, repo, saved.commit);
  const [shown, committed, then] = await Promise.all([
    openScratch(ctx, repo, shownStore(scene.id)),
    entriesOf(ctx, repo, tree),
    entriesOf(ctx, repo, saved.tree),
  ]);
  // A work tree says nothing of the files that it leaves out, so they stay as they are.
  const judged = status.filter(
    (change) =>
      !change.repository && isSafePath(change.path) && (then.has(change.path) || !isLeftOut(repo.root, change)),
  );
  const present = await workTree(
    ctx,
    shown,
    tree,
    judged.map((change) => change.path),
  );
  const changes = await changesOf(ctx, shown, present, saved.tree);
  const ignored = await ignoredThen(scene, then, changes);
  const differing = changes.filter(
    ({ path, before, after }) =>
      !saved.leftOut.includes(path) &&
      !ignored.has(path) &&
      !isSkillHistory(path) &&
      ![before.mode, after.mode].includes(SUBMODULE),
  );
  const chosen = differing
    .filter(({ path }) => request.paths?.some((each) => isUnder(each, path)) ?? true)
    .map((change) => change.after);
  const paths = new Set(chosen.map((file) => file.path));
  const placed = await filesFrom(
    scene,
    chosen.filter((file) => (isPresent(file) ? !sameEntry(file, committed.get(file.path)) : committed.has(file.path))),
    new Map(),
  );

  const empty = draftPlan(scene, request.kind);
  const name = workTreeName(saved.commit);
  const idle =
    differing.length === 0 ? check('blocking', 'already-there', { target: name }) : check('blocking', 'nothing-ticked');
  const draft = {
    ...empty,
    from: status.length > 0 ? { version: 'current' } : empty.from,
    to: { version: name, time: saved.time },
    checks: [
      ...repositoryChecks(scene, { unborn: true }),
      ...loopChecks(scene),
      ...(chosen.length === 0 ? [idle] : []),
      ...placed.checks,
      ...(saved.base === repo.head ? [] : [check('warning', 'branch-moved-since')]),
      ...(saved.leftOut.length > 0 ? [check('warning', 'not-in-work-tree', naming(saved.leftOut))] : []),
    ],
    details: {
      ...empty.details,
      differing: differing.map(({ path, after }) => ({ path, removed: !isPresent(after) })),
    },
  };
  const files = placed.files.map((file) => ({ ...file, isNew: !committed.has(file.path) }));
  const plan = await planMove(scene, draft, {
    tree,
    keepsState: false,
    state: [],
    landing: null,
    clearing: { also: status.filter((change) => paths.has(change.path)), save: true },
    place: async () => ({ files, staged: [], intents: [] }),
  });
  const trees = { before: present, after: await editTree(ctx, shown, present, chosen) };
  return { ...plan, trees, hashes: trees };
}

/** Of the files that a work tree lacks, those that its own ignore rules kept out of it. They may well have been there. */
async function ignoredThen(
  { ctx, repo }: Scene,
  then: Map<string, GitFile>,
  changes: GitChange[],
): Promise<Set<string>> {
  const changedRules = changes.map(({ path }) => path).filter((file) => baseName(file) === '.gitignore');
  const lacking = changes.filter(({ after }) => !isPresent(after)).map(({ path }) => path);
  if (changedRules.length === 0 || lacking.length === 0) return new Set();
  const blobs = await readBlobs(
    ctx,
    repo,
    changedRules.flatMap((file) => then.get(file)?.oid ?? []),
  );
  const rules = new Map(changedRules.map((file) => [file, blobs.get(then.get(file)?.oid ?? '') ?? Buffer.alloc(0)]));
  const exposed = new Set(await exposedBy(ctx, repo, lacking, rules));
  return new Set(lacking.filter((file) => !exposed.has(file)));
}
