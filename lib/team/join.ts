import { randomUUID } from 'node:crypto';
import { deleteLink, insertPerson, selectPeople, setMember, updatePassword } from '@/db/queries/people';
import { recordAdministration } from '../audit/administration';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { PERSONAL_ID } from '../projects/project';
import { requireProject } from '../projects/registry';
import type { Role, Viewer } from '../projects/roles';
import { cleanEmail, cleanName, cleanPassword } from './fields';
import { type Grant, requireLink } from './links';
import { requirePerson } from './people';

/** What a link's page shows. `known` is an invitation for someone who has an account. */
export interface Offer {
  kind: Grant['kind'] | 'known';
  email: string | null;
  project: string;
  role: Role | 'server';
}

export interface Answer {
  token: string;
  name: string;
  email: string;
  password: string;
}

export interface Passwords {
  hash: (password: string) => Promise<string>;
  /** Throws unless it is that account's password. */
  verify: (email: string, password: string) => Promise<unknown>;
}

export function offerOf(ctx: Context, token: string): Offer {
  const { grant } = requireLink(ctx, token);
  if (grant.kind !== 'invitation') return { kind: grant.kind, email: grant.email ?? null, project: '', role: 'server' };
  const { email, role, projectId } = grant;
  const kind = selectPeople(ctx.db, { email }).length > 0 ? 'known' : 'invitation';
  return { kind, email, role, project: requireProject(ctx, projectId).name };
}

/** Uses a link up, and returns whose account it was for. A refusal leaves the link as it was. */
export async function redeemLink(ctx: Context, answer: Answer, passwords: Passwords): Promise<Viewer> {
  const { grant } = requireLink(ctx, answer.token);
  const spend = (): void => deleteLink(ctx.db, requireLink(ctx, answer.token).hash);
  const newPassword = (): Promise<string> => passwords.hash(cleanPassword(answer.password));

  if (grant.kind === 'reset') {
    const [viewer, password] = [requirePerson(ctx, grant.email), await newPassword()];
    await recordAdministration(
      { ...ctx, viewer },
      PERSONAL_ID,
      { action: 'person.password', name: grant.email },
      () => {
        spend();
        updatePassword(ctx.db, viewer.id, password);
      },
    );
    return viewer;
  }

  const email = grant.email ?? cleanEmail(answer.email);
  const [known] = selectPeople(ctx.db, { email });
  const serverAdmin = grant.kind === 'setup';
  const viewer = known ?? { id: randomUUID(), name: cleanName(answer.name), email, serverAdmin, roles: {} };
  if (known) await passwords.verify(email, answer.password);
  const password = known ? null : await newPassword();
  const [projectId, to] = serverAdmin ? [PERSONAL_ID, 'server'] : [grant.projectId, grant.role];
  await recordAdministration({ ...ctx, viewer }, projectId, { action: 'person.join', name: email, to }, () => {
    spend();
    if (password && selectPeople(ctx.db, { email }).length > 0) throw new BackstepError('account-exists', { email });
    if (password) insertPerson(ctx.db, viewer, password, ctx.now());
    if (!serverAdmin) setMember(ctx.db, viewer.id, grant.projectId, grant.role);
  });
  return viewer;
}
