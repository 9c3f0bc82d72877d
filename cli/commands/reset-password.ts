import { selectSetting } from '@/db/queries/settings';
import { BackstepError } from '@/lib/errors';
import { issueReset, requirePerson } from '@/lib/team/people';
import { t } from '@/messages';
import { openContext } from '@/runtime/context';
import { joinLink } from '@/runtime/team';
import type { Flags } from '../flags';
import { print, printJson } from '../output';

export async function resetPassword(flags: Flags, given: string): Promise<void> {
  if (flags.dryRun) throw new BackstepError('usage-unknown', { what: '--dry-run' });
  const ctx = openContext(process.env, 'cli');
  const team = selectSetting(ctx.db, 'team');
  if (!team) throw new BackstepError('team-only');
  const { email } = requirePerson(ctx, given);
  const url = joinLink(team.url, await issueReset(ctx, email));
  if (flags.json) printJson({ email, url });
  else print(t('cli.team.reset', { email }), '', `  ${url}`);
}
