import * as z from 'zod/mini';
import { BackstepError } from '@/lib/errors';

export function parseInput<S extends z.ZodMiniType>(schema: S, input: unknown): z.infer<S> {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new BackstepError('invalid-request', { cause: z.prettifyError(parsed.error) });
  return parsed.data;
}
