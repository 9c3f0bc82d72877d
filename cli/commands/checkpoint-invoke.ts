import path from 'node:path';
import { relativeTo } from '@/lib/files/paths';
import { realPathOf } from '@/lib/files/read';
import { findRepoRoot } from '@/lib/git/repo';
import { addProject } from '@/lib/projects/registry';
import type { Flags } from '../flags';
import { type Invocation, invoke } from '../invocation';

export async function invokeAtRoot(flags: Flags): Promise<Invocation> {
  return atRoot(await invoke(flags));
}

/** Checkpoints are of the whole repository, even where the nearest project is a folder inside it. */
export async function atRoot(invocation: Invocation): Promise<Invocation> {
  const { ctx, project } = invocation;
  const root = project.personal ? null : findRepoRoot(project.root);
  return root && root !== project.root && root !== ctx.home
    ? { ...invocation, project: await addProject(ctx, root) }
    : invocation;
}

/** A path that was typed in the working folder, as the repository names it. */
export function inRepository({ cwd, project }: Invocation, file: string): string {
  return relativeTo(findRepoRoot(project.root) ?? project.root, path.resolve(realPathOf(cwd) ?? cwd, file));
}
