import type * as z from 'zod/mini';
import type { Context } from '@/lib/context';
import type { Project } from '@/lib/projects/project';
import type { Need } from '@/lib/projects/roles';
import { guarded, type Result } from './access';
import { parseInput } from './input';

type Action<S extends z.ZodMiniType, T> = (project: string, input: z.infer<S>) => Promise<Result<T>>;

/** Checks access and input, and finds the project, before `work` runs. */
export function action<S extends z.ZodMiniType, T>(
  need: Need,
  schema: S,
  work: (ctx: Context, project: Project, input: z.infer<S>) => T | Promise<T>,
): Action<S, T> {
  return async (projectId, input) =>
    guarded('write', projectId, need, (ctx, project) => work(ctx, project, parseInput(schema, input)));
}
