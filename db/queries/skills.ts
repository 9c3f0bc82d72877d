import { and, eq } from 'drizzle-orm';
import { type Db, transaction } from '../open';
import { manifestOwners, skills } from '../schema';

export type SkillRow = typeof skills.$inferSelect;

export function selectSkills(db: Db, projectId: string, kind: SkillRow['kind']): SkillRow[] {
  return db
    .select()
    .from(skills)
    .where(and(eq(skills.projectId, projectId), eq(skills.kind, kind)))
    .all();
}

export function selectSkill(db: Db, id: string): SkillRow | undefined {
  return db.select().from(skills).where(eq(skills.id, id)).get();
}

export function upsertSkills(db: Db, rows: SkillRow[]): void {
  if (rows.length === 0) return;
  transaction(db, () => {
    for (const row of rows) db.insert(skills).values(row).onConflictDoUpdate({ target: skills.id, set: row }).run();
  });
}

/** Skill ids by manifest folder. */
export function selectManifestOwners(db: Db, projectId: string): Map<string, string> {
  const rows = db.select().from(manifestOwners).where(eq(manifestOwners.projectId, projectId)).all();
  return new Map(rows.map((row) => [row.folder, row.skillId]));
}

export function upsertManifestOwner(db: Db, row: typeof manifestOwners.$inferInsert): void {
  db.insert(manifestOwners)
    .values(row)
    .onConflictDoUpdate({ target: [manifestOwners.projectId, manifestOwners.folder], set: row })
    .run();
}
