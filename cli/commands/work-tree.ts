import path from 'node:path';
import { listWorkTrees } from '@/lib/checkpoints/saved-work-trees';
import { BackstepError } from '@/lib/errors';
import { relativeTo } from '@/lib/files/paths';
import { makePlan } from '@/lib/plans';
import { carryOut } from '../change';
import type { Flags } from '../flags';
import { invokeAtRoot } from './checkpoint-invoke';

export async function restoreWorkTree(flags: Flags, name: string, files: string[]): Promise<void> {
  const invocation = await invokeAtRoot(flags);
  const { ctx, project, cwd } = invocation;
  const saved = listWorkTrees(ctx, project).find((each) => [name, `work:${name}`].includes(each.name));
  if (!saved) throw new BackstepError('revision-not-found', { revision: name });
  const paths = files.length > 0 ? files.map((file) => relativeTo(project.root, path.resolve(cwd, file))) : undefined;
  await carryOut(invocation, await makePlan(ctx, project, { kind: 'work.restore', workTree: saved.id, paths }));
}
