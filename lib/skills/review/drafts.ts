import { insertDraft, selectDraft } from '@/db/queries/drafts';
import type { Context } from '../../context';
import { BackstepError } from '../../errors';
import { sha256 } from '../../files/hash';
import { saveAll, saveBytes } from '../../history/contents';
import type { Version } from '../../history/version';
import { LIMITS, MB } from '../../limits';
import type { Project } from '../../projects/project';
import type { Dimension } from '../../scoring/dimensions';
import type { Outline } from '../../scoring/specimen';
import { SKILL_FILE } from '../scan';
import { type Edition, fromStore } from './edition';

/** An edition fixed in Backstep's own store, so that it stays the same whatever happens to where it came from. */
export interface Draft extends Outline, Pick<Edition, 'name' | 'label' | 'whole'> {
  /** The skill and version that it was taken from. */
  origin: ({ skill: string; parent: string | null } & Pick<Version, 'source' | 'scope'>) | null;
  /** Set where it is meant to replace `base`, another draft. */
  proposal?: { base: string; target: Dimension; source: 'checks' | 'model'; note: string | null };
}

export const DRAFT_PREFIX = 'draft:';

/** Returns its ref. Its files must be saved first. */
export function storeDraft(ctx: Context, project: Project, draft: Draft): string {
  const id = sha256(JSON.stringify([project.id, draft])).slice(0, 20);
  insertDraft(ctx.db, { id, projectId: project.id, draft });
  return DRAFT_PREFIX + id;
}

export function requireDraft(ctx: Context, project: Project, ref: string): Draft {
  const draft = selectDraft(ctx.db, project.id, ref.slice(DRAFT_PREFIX.length));
  if (!draft) throw new BackstepError('version-not-found', { identifier: ref, missing: 'version' });
  return draft;
}

export function draftEdition(ctx: Context, ref: string, { origin: _, proposal: __, ...draft }: Draft): Edition {
  return { ...draft, ref, read: fromStore(ctx), history: null, version: null };
}

/** A main file by itself: uploaded, pasted, or found where no skill is. */
export function storeText(ctx: Context, project: Project, name: string, bytes: Buffer): string {
  requireSkillSize(name, bytes.length);
  const tree = [{ name: SKILL_FILE, ...saveBytes(ctx, bytes) }];
  const outline = { folder: null, entry: SKILL_FILE, tree, others: null };
  return storeDraft(ctx, project, { ...outline, name, label: name, whole: false, origin: null });
}

export function requireSkillSize(name: string, size: number): void {
  if (size > LIMITS.skillFileBytes)
    throw new BackstepError('skill-file-too-large', { path: name, limit: LIMITS.skillFileBytes / MB });
}

export async function pinEdition(ctx: Context, project: Project, edition: Edition): Promise<string> {
  if (edition.ref.startsWith(DRAFT_PREFIX)) return edition.ref;
  const { folder, entry, others, name, label, whole, history, version } = edition;
  saveAll(ctx, (await edition.read(edition.tree)).values());
  const held = edition.ref.endsWith('@current') ? null : version;
  const names = history?.rows.find((row) => version && row.members.includes(version))?.members ?? [];
  const origin = history && {
    skill: history.skill.id,
    parent: (names.find(({ source }) => source === 'manifest') ?? version)?.id ?? null,
    source: held?.source ?? 'edit',
    scope: held?.scope ?? 'folder',
  };
  const tree = edition.tree.map(({ oid: _, ...file }) => file);
  return storeDraft(ctx, project, { folder, entry, tree, others, name, label, whole, origin });
}
