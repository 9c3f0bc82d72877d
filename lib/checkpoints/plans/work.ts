import { selectConfirmedByPrefix } from '@/db/queries/operations';
import { only } from '../../collections';
import { BackstepError } from '../../errors';
import { isUnder } from '../../files/paths';
import { openScratch, shownStore } from '../../git/scratch';
import { check, firstBlocker } from '../../operations/plan';
import { worktreeStepIn } from '../../operations/steps/worktree';
import { shortId } from '../../operations/store';
import type { RequestOf } from '../requests';
import { workTree } from '../work-tree';
import { carryWork } from './carry';
import { loopChecks, repositoryChecks } from './checks';
import { saveOrAsk } from './clearing';
import { isRecordKeeping, planMove } from './move';
import { draftPlan, naming, type RepositoryPlan, type Scene } from './scene';

/** Saves uncommitted changes and puts the files back as the last commit has them. */
export async function planSave(scene: Scene, { kind, paths }: RequestOf<'work.save'>): Promise<RepositoryPlan> {
  const { tree } = scene;
  const isChosen = (file: string): boolean =>
    paths ? paths.some((chosen) => isUnder(chosen, file)) : !isRecordKeeping(scene, file);
  const changes = scene.status.filter((change) => !change.repository && isChosen(change.path));
  const added = changes.filter((change) => !change.head.oid).map((change) => change.path);
  const empty = draftPlan(scene, kind);
  const checks = [
    ...repositoryChecks(scene),
    ...(changes.length > 0 ? loopChecks(scene) : [check('blocking', 'nothing-uncommitted')]),
    ...(added.length > 0 ? [check('warning', 'new-files-leave', naming(added))] : []),
  ];
  const draft = { ...empty, from: { version: 'current' }, to: empty.from, checks };
  const plan = await planMove(scene, draft, {
    tree,
    keepsState: false,
    state: [],
    landing: null,
    clearing: { also: changes, save: true },
  });
  return showingSaved(scene, plan);
}

/** Where the branch stays, the diff to show is the one that takes the saved work away. */
export async function showingSaved(scene: Scene, plan: RepositoryPlan): Promise<RepositoryPlan> {
  const { ctx, repo, tree } = scene;
  if (firstBlocker(plan)) return plan;
  const shown = await workTree(
    ctx,
    await openScratch(ctx, repo, shownStore(scene.id)),
    tree,
    plan.details.saved?.map((file) => file.path) ?? [],
  );
  return { ...plan, trees: { before: shown, after: tree }, hashes: { before: shown, after: tree } };
}

export async function planReturn(scene: Scene, request: RequestOf<'work.return'>): Promise<RepositoryPlan> {
  const { ctx, project, tree } = scene;
  const operation =
    request.operation.length >= 4 ? only(selectConfirmedByPrefix(ctx.db, request.operation.toLowerCase())) : undefined;
  const step = operation?.projectId === project.id ? worktreeStepIn(operation.plan.steps) : undefined;
  if (!operation || !step?.saved.files.length) throw new BackstepError('no-saved-work', { id: request.operation });
  const { work, conflicts, checks } = await carryWork(scene, step.saved, step.trees.before, tree, request.resolutions);
  const empty = draftPlan(scene, request.kind);
  const idle = work.files.length === 0 && checks.length === 0 ? [check('blocking', 'no-effect')] : [];
  const left = conflicts.filter(({ choice }) => choice === 'current').map(({ path }) => path);
  const partly = left.length > 0 ? [check('warning', 'work-partly-returned', naming(left))] : [];
  return planMove(
    scene,
    {
      ...empty,
      to: { version: shortId(operation.id), time: operation.attempt?.time },
      checks: [...repositoryChecks(scene), ...checks, ...idle, ...partly],
      details: { ...empty.details, conflicts, returns: left.length > 0 ? undefined : operation.id },
    },
    {
      tree,
      keepsState: false,
      state: [],
      landing: null,
      clearing: { also: [], save: saveOrAsk(request) },
      place: async () => work,
    },
  );
}
