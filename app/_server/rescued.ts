import type { Context } from '@/lib/context';
import type { Rescued } from '@/lib/operations/rescue';
import { reachesServer } from '@/lib/projects/roles';

/** Only someone who may reach the server is told where its data folder is. */
export function rescuedFor(ctx: Context, rescued: Rescued[]): Rescued[] {
  if (reachesServer(ctx)) return rescued;
  return rescued.map(({ path, copy }) => ({
    path,
    copy: copy?.replace(/^.*(?=[/\\]rescued[/\\]\w+[/\\])/, 'BACKSTEP_HOME') ?? null,
  }));
}
