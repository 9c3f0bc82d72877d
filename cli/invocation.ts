import path from 'node:path';
import type { Channel, Context } from '@/lib/context';
import { BackstepError } from '@/lib/errors';
import { cleanReason } from '@/lib/operations/attempt';
import { projectAround } from '@/lib/projects/locate';
import type { Project } from '@/lib/projects/project';
import { personalProject } from '@/lib/projects/registry';
import { personalPlaces } from '@/lib/skills/catalogs';
import { openContext } from '@/runtime/context';
import type { Flags } from './flags';
import { askYesOrNo } from './prompt';

/** What a command works with. */
export interface Invocation {
  ctx: Context;
  flags: Flags;
  cwd: string;
  project: Project;
  /** The project, then Personal, whose skills its agents read too. */
  projects: Project[];
}

export async function invoke(flags: Flags, channel: Channel = 'cli'): Promise<Invocation> {
  cleanReason(flags.reason);
  const ctx = openContext(process.env, channel);
  const cwd = path.resolve(flags.directory ?? '.');
  const project = await projectAround(ctx, cwd, personalPlaces(ctx.home));
  return { ctx, flags, cwd, project, projects: project.personal ? [project] : [project, personalProject(ctx)] };
}

export function canAsk(flags: Flags): boolean {
  return process.stdin.isTTY && !flags.json;
}

/** Whether to offer next steps. `--yes` and `--dry-run` ask for one thing and no more. */
export function isInteractive(flags: Flags): boolean {
  return canAsk(flags) && !flags.yes && !flags.dryRun;
}

/** Returns once the user has agreed, by `--yes` or in a terminal. It never waits where nobody can answer. */
export async function requireConsent(flags: Flags, question: string): Promise<void> {
  if (flags.yes) return;
  if (!canAsk(flags)) throw new BackstepError('confirmation-required');
  if (!(await askYesOrNo(question))) throw new BackstepError('cancelled');
}
