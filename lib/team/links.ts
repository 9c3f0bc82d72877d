import { randomBytes } from 'node:crypto';
import { deleteLink, insertLink, type LinkRow, selectLinks, selectPeople } from '@/db/queries/people';
import type { Context } from '../context';
import { BackstepError } from '../errors';
import { sha256 } from '../files/hash';
import { findProject } from '../projects/registry';
import { asMachine, permits, type Role } from '../projects/roles';

export type Invitation = { kind: 'invitation'; email: string; projectId: string; role: Role };

/** What a link lets its holder do, once. */
export type Grant = { kind: 'setup'; email?: undefined } | { kind: 'reset'; email: string } | Invitation;

const DAY_MS = 24 * 60 * 60 * 1000;
const LIFETIMES = { setup: DAY_MS, reset: DAY_MS, invitation: 7 * DAY_MS };

const projectOf = (grant: Grant): string | null => (grant.kind === 'invitation' ? grant.projectId : null);

/** Returns the token. An earlier link for the same purpose stops working. */
export function issueLink(ctx: Context, grant: Grant): string {
  const token = randomBytes(32).toString('base64url');
  dropLinks(
    ctx,
    (each) => each.kind === grant.kind && each.email === grant.email && projectOf(each) === projectOf(grant),
  );
  const expiresAt = ctx.now() + LIFETIMES[grant.kind];
  insertLink(ctx.db, { hash: sha256(token), grant, issuerId: ctx.viewer?.id ?? null, expiresAt });
  return token;
}

/** Expired ones go as well. */
export function dropLinks(ctx: Context, which: (grant: Grant) => boolean): void {
  for (const { hash, grant, expiresAt } of selectLinks(ctx.db))
    if (which(grant) || expiresAt <= ctx.now()) deleteLink(ctx.db, hash);
}

/** A link is good only while whoever issued it could issue it again. */
export function isGood(ctx: Context, { grant, issuerId, expiresAt }: LinkRow): boolean {
  if (expiresAt <= ctx.now()) return false;
  if (grant.kind === 'setup') return selectPeople(ctx.db).length === 0;
  const [viewer] = issuerId ? selectPeople(ctx.db, { id: issuerId }) : [];
  if (grant.kind === 'reset') return permits({ viewer }, '', 'server');
  return permits({ viewer }, grant.projectId, 'admin') && !!findProject(asMachine(ctx), grant.projectId);
}

export function requireLink(ctx: Context, token: string): LinkRow {
  const wanted = sha256(token);
  const link = selectLinks(ctx.db).find(({ hash }) => hash === wanted);
  if (!link || !isGood(ctx, link)) throw new BackstepError('link-expired');
  return link;
}

/** Null once there is an account. */
export function issueSetupLink(ctx: Context): string | null {
  return selectPeople(ctx.db).length === 0 ? issueLink(ctx, { kind: 'setup' }) : null;
}
