import path from 'node:path';
import { selectManifestOwners, upsertManifestOwner } from '@/db/queries/skills';
import { compareText, only, unique } from '../../collections';
import type { Context } from '../../context';
import { BackstepError } from '../../errors';
import { baseName, isSafePath, isUnder, joinPath, parentOf, relativeTo } from '../../files/paths';
import { realPathOf } from '../../files/read';
import type { Project } from '../../projects/project';
import { DEFAULT_SKILL_FOLDER } from '../agents';
import { isSkillFile, SKILL_FILE } from '../main-file';
import { keyOf } from '../sightings';
import type { Skill } from '../skill';
import { type Manifest, readSnapshots } from './read';

// SkillCompass files history by name alone, and real repositories are full of namesakes.

function recordedOwner(manifest: Manifest): string | undefined {
  return manifest.owner && keyOf(path.posix.join(parentOf(manifest.store), manifest.owner));
}

/** Fills in each skill's `manifests` and `disputed`, and returns the manifests that could be nobody's. */
export function assignManifests(ctx: Context, project: Project, skills: Skill[], manifests: Manifest[]): Manifest[] {
  if (manifests.length === 0) return [];
  const decided = selectManifestOwners(ctx.db, project.id);
  const byId = new Map(skills.map((skill) => [skill.id, skill]));
  const byFile = new Map([
    ...skills.flatMap((skill) => skill.formerFiles.map((file) => [keyOf(file), skill] as const)),
    ...skills.map((skill) => [keyOf(skill.file), skill] as const),
  ]);
  const byName = Map.groupBy(
    skills.flatMap((skill) => namesOf(skill).map((name) => ({ name, skill }))),
    ({ name }) => name,
  );
  const inStore = Map.groupBy(manifests, (manifest) => manifest.store);

  const candidatesFor = (manifest: Manifest): Skill[] => {
    const around = parentOf(manifest.store);
    const named = unique(
      [manifest.name, manifest.skillName]
        .flatMap((name) => byName.get(name?.toLowerCase() ?? '') ?? [])
        .map(({ skill }) => skill),
    );
    const near = named.filter((skill) => isUnder(around, skill.path));
    const beside = byFile.get(joinPath(around, SKILL_FILE));
    if (
      beside &&
      (near.includes(beside) ? around !== '' : near.length === 0 && inStore.get(manifest.store)?.length === 1)
    )
      return [beside];
    return near.length > 0 ? near : named;
  };

  const ownerless: Manifest[] = [];
  for (const manifest of manifests) {
    const known = byFile.get(recordedOwner(manifest) ?? '') ?? byId.get(decided.get(manifest.folder) ?? '');
    const candidates = known ? [known] : candidatesFor(manifest);
    // A manifest that names another owner needs more than a shared name to be taken over.
    const undisputed = known ?? (manifest.owner ? undefined : only(candidates));
    const owner = undisputed ?? ownerByContent(project, manifest, candidates);
    if (owner && !known)
      upsertManifestOwner(ctx.db, { projectId: project.id, folder: manifest.folder, skillId: owner.id });
    if (owner) owner.manifests.push(manifest);
    else if (candidates.length === 0) ownerless.push(manifest);
    else for (const skill of candidates) skill.disputed.push(manifest);
  }
  for (const skill of skills) skill.manifests.sort(writtenFirst);
  return ownerless;
}

function namesOf(skill: Skill): string[] {
  const names = [
    skill.name,
    skill.summary?.name,
    ...[...skill.via, ...skill.formerFiles].map((file) => baseName(parentOf(file))),
  ];
  return unique(names.flatMap((name) => name?.toLowerCase() || []));
}

function ownerByContent(project: Project, manifest: Manifest, candidates: Skill[]): Skill | undefined {
  if (candidates.length === 0) return undefined;
  const hashes = new Set([...manifest.entries, ...readSnapshots(project, manifest).values()].map(({ hash }) => hash));
  return only(candidates.filter((skill) => skill.summary?.hash && hashes.has(skill.summary.hash)));
}

/** The one that Backstep has written before, else the one that SkillCompass itself writes, else the fuller. */
function writtenFirst(a: Manifest, b: Manifest): number {
  const rank = (manifest: Manifest): number =>
    (manifest.owner ? 4 : 0) +
    (manifest.file || manifest.problem ? 2 : 0) +
    Number(parentOf(manifest.folder) === manifest.store);
  return rank(b) - rank(a) || b.entries.length - a.entries.length || compareText(a.folder, b.folder);
}

/** The main file that the skill of an ownerless manifest would be restored to, if that is inside the project. */
export function restorePlaceOf(project: Project, manifest: Manifest, covers: (real: string) => boolean): string | null {
  const recorded =
    manifest.owner && isSafePath(manifest.owner) && isSkillFile(baseName(manifest.owner))
      ? recordedOwner(manifest)
      : undefined;
  const usual = path.join(project.root, DEFAULT_SKILL_FOLDER);
  const real = recorded
    ? path.join(project.root, recorded)
    : path.join(realPathOf(usual) ?? usual, manifest.name, SKILL_FILE);
  return covers(real) ? relativeTo(project.root, real) : null;
}

/** The user's answer to whose a disputed manifest is. */
export function claimManifest(ctx: Context, project: Project, skill: Skill, folder: string): void {
  if (!skill.disputed.some((manifest) => manifest.folder === folder))
    throw new BackstepError('nothing-to-claim', { name: skill.name });
  upsertManifestOwner(ctx.db, { projectId: project.id, folder, skillId: skill.id });
}
