import { deletePerson, selectLinks, selectPeople, setMember, updateServerAdmin } from '@/db/queries/people';
import { recordAdministration } from '../audit/administration';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { PERSONAL_ID, type Project } from '../projects/project';
import { findProject } from '../projects/registry';
import { asMachine, type Role, reachesServer, type Viewer } from '../projects/roles';
import { cleanEmail } from './fields';
import { dropLinks, type Grant, isGood, issueLink } from './links';

/** A person as one project's admin sees them: with nothing of their other projects. */
export interface Person extends Omit<Viewer, 'roles'> {
  role: Role | null;
}

export interface People {
  /** A server admin sees every account. */
  people: Person[];
  invitations: { email: string; role: Role; expiresAt: number }[];
}

export function listPeople(ctx: Context, { id }: Project): People {
  return {
    people: selectPeople(ctx.db)
      .map(({ roles, ...person }) => ({ ...person, role: roles[id] ?? null }))
      .filter(({ role }) => role || reachesServer(ctx))
      .sort((a, b) => a.name.localeCompare(b.name)),
    invitations: selectLinks(ctx.db).flatMap((link) => {
      const { grant, expiresAt } = link;
      const here = grant.kind === 'invitation' && grant.projectId === id && isGood(ctx, link);
      return here ? [{ email: grant.email, role: grant.role, expiresAt }] : [];
    }),
  };
}

export function requirePerson(ctx: Context, given: string): Viewer {
  const [person] = selectPeople(ctx.db, { email: cleanEmail(given) });
  if (!person) throw new BackstepError('account-not-found');
  return person;
}

function requireRoles(project: Project): void {
  if (project.personal) throw new BackstepError('personal-closed');
}

const invitationOf =
  (email: string, { id }: Project) =>
  (grant: Grant): boolean =>
    grant.kind === 'invitation' && grant.email === email && grant.projectId === id;

/** Returns the link's token. Someone who has an account accepts with their password. */
export async function invite(ctx: Context, project: Project, given: string, role: Role): Promise<string> {
  requireRoles(project);
  const email = cleanEmail(given);
  if (selectPeople(ctx.db, { email })[0]?.roles[project.id]) throw new BackstepError('already-member', { email });
  let token = '';
  await recordAdministration(ctx, project.id, { action: 'person.invite', name: email, to: role }, () => {
    token = issueLink(ctx, { kind: 'invitation', email, projectId: project.id, role });
  });
  return token;
}

export async function withdrawInvitation(ctx: Context, project: Project, email: string): Promise<void> {
  const invitation = listPeople(ctx, project).invitations.find((each) => each.email === email);
  if (!invitation) throw new BackstepError('link-expired');
  await recordAdministration(ctx, project.id, { action: 'person.revoke', name: email, from: invitation.role }, () =>
    dropLinks(ctx, invitationOf(email, project)),
  );
}

/** Null takes the project from them. */
export async function setRole(ctx: Context, project: Project, given: string, role: Role | null): Promise<void> {
  requireRoles(project);
  const { id, email, roles } = requirePerson(ctx, given);
  const from = roles[project.id] ?? null;
  if (!from && !reachesServer(ctx)) throw new BackstepError('account-not-found');
  if (from === role) return;
  await recordAdministration(ctx, project.id, { action: 'person.role', name: email, from, to: role }, () => {
    setMember(ctx.db, id, project.id, role);
    dropLinks(ctx, invitationOf(email, project));
  });
}

function requireAdminLeft(ctx: Context): void {
  if (!selectPeople(ctx.db).some(({ serverAdmin }) => serverAdmin)) throw new BackstepError('last-admin');
}

export async function setServerAdmin(ctx: Context, given: string, on: boolean): Promise<void> {
  const { id, email, serverAdmin } = requirePerson(ctx, given);
  if (serverAdmin === on) return;
  const change = { action: 'person.role', name: email, [on ? 'to' : 'from']: 'server' } as const;
  await recordAdministration(ctx, PERSONAL_ID, change, () => {
    updateServerAdmin(ctx.db, id, on);
    requireAdminLeft(ctx);
  });
}

export async function removePerson(ctx: Context, given: string): Promise<void> {
  const { id, email, roles } = requirePerson(ctx, given);
  await recordAdministration(ctx, PERSONAL_ID, { action: 'person.remove', name: email }, () => {
    deletePerson(ctx.db, id);
    dropLinks(ctx, (grant) => grant.email === email);
    requireAdminLeft(ctx);
  });
  // A project's auditors cannot see Personal's chain.
  for (const [projectId, from] of Object.entries(roles))
    if (findProject(asMachine(ctx), projectId))
      await recordAdministration(ctx, projectId, { action: 'person.remove', name: email, from });
}

/** Returns the link's token. The old password works until the link is used. */
export async function issueReset(ctx: Context, given: string): Promise<string> {
  const { email } = requirePerson(ctx, given);
  let token = '';
  await recordAdministration(ctx, PERSONAL_ID, { action: 'person.reset', name: email }, () => {
    token = issueLink(ctx, { kind: 'reset', email });
  });
  return token;
}
