import path from 'node:path';
import { ancestorsOf, baseName, relativeTo } from '../../files/paths';
import { statOf } from '../../files/read';
import { PLAIN_MODE, readFileState } from '../../files/state';
import { readBlobs } from '../../git/blobs';
import { exposedBy } from '../../git/ignored';
import { filesAt, SUBMODULE } from '../../git/log';
import { openRepo } from '../../git/repo';
import { ignoredFiles, readStatus } from '../../git/status';
import type { GitChange } from '../../git/trees';
import { loadBytes, saveBytes } from '../../history/contents';
import { excludeFileOf } from '../../history/ignore-rules';
import type { FollowUp } from '../../operations/follow-up';
import { type Check, check } from '../../operations/plan';
import type { Step } from '../../operations/steps';
import { fileStep } from '../../operations/steps/file';
import type { WorktreeStep } from '../../operations/steps/worktree';
import { filesOf } from '../../operations/worktree/files';
import { naming, type Scene } from './scene';

// What a checkout does to things that git does not track.

/** An older `.gitignore` may lack the line that keeps a database or a key out of git. Those paths go to `info/exclude`. */
export async function keepIgnored(
  scene: Scene,
  step: WorktreeStep,
  unignored: string[],
): Promise<{ steps: Step[]; checks: Check[] }> {
  const { ctx, repo } = scene;
  const touched = filesOf(step);
  const rules = touched.filter((file) => baseName(file) === '.gitignore');
  if (rules.length === 0) return { steps: [], checks: [] };
  const [ignored, incoming] = await Promise.all([ignoredFiles(ctx, repo), filesAt(ctx, repo, step.trees.after, rules)]);
  const blobs = await readBlobs(
    ctx,
    repo,
    incoming.map((file) => file.oid),
  );
  const textOf = (name: string): Buffer | undefined => {
    const placed = step.placed.files.find((file) => file.path === name);
    if (placed) return placed.state ? loadBytes(ctx, placed.state.hash) : undefined;
    return blobs.get(incoming.find((file) => file.path === name)?.oid ?? '');
  };
  const exempt = new Set([...touched, ...unignored.flatMap((file) => [file, ...ancestorsOf(file)])]);
  const texts = new Map(rules.map((name) => [name, textOf(name) ?? Buffer.alloc(0)]));
  const exposed = (await exposedBy(ctx, repo, ignored, texts)).filter((file) => !exempt.has(file.replace(/\/$/, '')));
  if (exposed.length === 0) return { steps: [], checks: [] };

  const file = excludeFileOf(repo);
  const found = readFileState(file);
  const params = { path: '.git/info/exclude', paths: naming(exposed).paths };
  if (found?.state.link) return { steps: [], checks: [check('blocking', 'in-the-way', params)] };
  const lines = exposed.map((name) => `/${name.replace(/[\\*?[ ]/g, '\\$&').replace(/[\r\n]/g, '?')}\n`);
  const bytes = Buffer.concat([found?.bytes ?? Buffer.alloc(0), Buffer.from(`\n${lines.join('')}`)]);
  const after = { ...saveBytes(ctx, bytes), mode: found?.state.mode ?? PLAIN_MODE };
  return {
    steps: [fileStep(repo.root, relativeTo(repo.root, file), found?.state ?? null, after)],
    checks: [check('warning', 'kept-ignored', params)],
  };
}

/** A clean submodule follows its pointer afterwards. One with work in it refuses, and one that goes keeps its folder. */
export async function submodulesIn(
  { ctx, repo }: Scene,
  changes: GitChange[],
): Promise<{ followUps: FollowUp[]; checks: Check[] }> {
  const found = { followUps: [] as FollowUp[], left: [] as string[], busy: [] as string[] };
  for (const { path: name, before, after } of changes) {
    const root = path.join(repo.root, name);
    if (before.mode !== SUBMODULE || !statOf(path.join(root, '.git'))) continue;
    if (after.mode !== SUBMODULE) {
      found.left.push(name);
      continue;
    }
    const inner = await openRepo(ctx, root);
    if (inner.head === after.oid) continue;
    if (inner.head !== before.oid || (await readStatus(ctx, inner, { untracked: false })).length > 0)
      found.busy.push(name);
    else found.followUps.push({ kind: 'submodule', path: name, commit: after.oid });
  }
  return {
    followUps: found.followUps,
    checks: [
      ...(found.busy.length > 0 ? [check('blocking', 'submodule-has-work', naming(found.busy))] : []),
      ...(found.left.length > 0 ? [check('warning', 'submodule-left', naming(found.left))] : []),
    ],
  };
}
