'use server';

import * as z from 'zod/mini';
import { BackstepError } from '@/lib/errors';
import { ROLES } from '@/lib/projects/roles';
import { invite, issueReset, removePerson, setRole, setServerAdmin, withdrawInvitation } from '@/lib/team/people';
import { removeWebhook, saveWebhook, testWebhook } from '@/lib/webhook/settings';
import { currentTeam, joinLink } from '@/runtime/team';
import { action } from './_server/action';

const text = z.string();
const role = z.enum(ROLES);

async function linkTo(issue: () => Promise<string>): Promise<string> {
  const team = currentTeam();
  if (!team) throw new BackstepError('team-only');
  return joinLink(team.url.origin, await issue());
}

export const inviteAction = action('admin', z.object({ email: text, role }), (ctx, project, given) =>
  linkTo(() => invite(ctx, project, given.email, given.role)),
);

export const withdrawInvitationAction = action('admin', text, withdrawInvitation);

export const setRoleAction = action('admin', z.object({ email: text, role: z.nullable(role) }), (ctx, project, given) =>
  setRole(ctx, project, given.email, given.role),
);

export const setServerAdminAction = action('server', z.object({ email: text, on: z.boolean() }), (ctx, _, given) =>
  setServerAdmin(ctx, given.email, given.on),
);

export const issueResetAction = action('server', text, (ctx, _, email) => linkTo(() => issueReset(ctx, email)));

export const removePersonAction = action('server', text, (ctx, _, email) => removePerson(ctx, email));

/** A webhook makes the server call an address of the caller's choosing. */
export const saveWebhookAction = action(
  'server',
  z.nullable(z.object({ url: text, secret: text, format: z.enum(['json', 'slack']) })),
  (ctx, project, webhook) => (webhook ? saveWebhook(ctx, project, webhook) : removeWebhook(ctx, project)),
);

export const testWebhookAction = action('server', z.null(), (ctx, project) => testWebhook(ctx, project));
