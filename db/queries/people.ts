import { randomUUID } from 'node:crypto';
import { and, eq, gt } from 'drizzle-orm';
import type { Role, Viewer } from '@/lib/projects/roles';
import type { Db } from '../open';
import { accountLinks, accounts, members, sessions, users } from '../schema';

export type LinkRow = typeof accountLinks.$inferSelect;

/** Everyone, or the one with that id or email. */
export function selectPeople(db: Db, which?: { id: string } | { email: string }): Viewer[] {
  const rows = db
    .select({
      person: { id: users.id, name: users.name, email: users.email, serverAdmin: users.serverAdmin },
      projectId: members.projectId,
      role: members.role,
    })
    .from(users)
    .leftJoin(members, eq(members.userId, users.id))
    .where(which && ('id' in which ? eq(users.id, which.id) : eq(users.email, which.email)))
    .all();
  const people = new Map<string, Viewer>();
  for (const { person, projectId, role } of rows) {
    const found = people.get(person.id) ?? { ...person, roles: {} };
    if (projectId && role) found.roles[projectId] = role;
    people.set(person.id, found);
  }
  return [...people.values()];
}

export function insertPerson(db: Db, { roles: _, ...person }: Viewer, password: string, now: number): void {
  const stamps = { createdAt: new Date(now), updatedAt: new Date(now) };
  db.insert(users)
    .values({ ...person, ...stamps })
    .run();
  db.insert(accounts)
    .values({
      id: randomUUID(),
      userId: person.id,
      accountId: person.id,
      providerId: 'credential',
      password,
      ...stamps,
    })
    .run();
}

/** It ends their sessions too. */
export function updatePassword(db: Db, id: string, password: string): void {
  db.update(accounts).set({ password }).where(eq(accounts.userId, id)).run();
  db.delete(sessions).where(eq(sessions.userId, id)).run();
}

export function updateServerAdmin(db: Db, id: string, serverAdmin: boolean): void {
  db.update(users).set({ serverAdmin }).where(eq(users.id, id)).run();
}

/** Their password, sessions, roles and the links that they issued go with them. */
export function deletePerson(db: Db, id: string): void {
  db.delete(users).where(eq(users.id, id)).run();
}

export function setMember(db: Db, userId: string, projectId: string, role: Role | null): void {
  db.delete(members)
    .where(and(eq(members.userId, userId), eq(members.projectId, projectId)))
    .run();
  if (role) db.insert(members).values({ userId, projectId, role }).run();
}

/** Whose session this is, while it lasts. */
export function selectSessionUser(db: Db, id: string, now: number): string | undefined {
  const lasting = and(eq(sessions.id, id), gt(sessions.expiresAt, new Date(now)));
  return db.select({ id: sessions.userId }).from(sessions).where(lasting).get()?.id;
}

export function selectLinks(db: Db): LinkRow[] {
  return db.select().from(accountLinks).all();
}

export function insertLink(db: Db, row: LinkRow): void {
  db.insert(accountLinks).values(row).run();
}

export function deleteLink(db: Db, hash: string): void {
  db.delete(accountLinks).where(eq(accountLinks.hash, hash)).run();
}
