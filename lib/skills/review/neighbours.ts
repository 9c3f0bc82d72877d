import path from 'node:path';
import { insertScores, selectScores } from '@/db/queries/scores';
import type { Context } from '../../context';
import { sha256 } from '../../files/hash';
import { readRegularFile } from '../../files/read';
import { personalProject } from '../../projects/registry';
import type { Inspection } from '../../scoring/checks/inspect';
import { type Overlap, overlapIndex, type Profile } from '../../scoring/checks/overlap';
import { profileOfFile } from '../../scoring/checks/profile';
import { CHECKS_VERSION } from '../../scoring/checks/version';
import type { Outline } from '../../scoring/specimen';
import { readCatalog } from '../catalog';
import type { Catalog, Skill } from '../skill';

export interface Neighbours {
  /** By the hash of each one's main file. */
  profiles: Map<string, Profile>;
  overlapOf: (outline: Outline, inspection: Inspection) => Overlap;
}

const EVALUATOR = `profile ${CHECKS_VERSION}`;

interface Index {
  signature: string;
  profiles: Map<string, Profile>;
  search: ReturnType<typeof overlapIndex>;
}

let latest: Index | undefined;

/** The installed skills, the project's and the user's own, that uniqueness is measured against. */
export async function readNeighbours(ctx: Context, catalog: Catalog): Promise<Neighbours> {
  // On a shared dashboard everyone gets the same scores, and most may not see Personal.
  const personal = catalog.project.personal || ctx.viewer ? [] : (await readCatalog(ctx, personalProject(ctx))).skills;
  const skills = [...catalog.skills, ...personal].filter((skill) => skill.modifiedAt !== null && skill.summary);
  const signature = sha256(skills.map(({ id, name, summary }) => `${id}${summary?.hash}${name}`).join('/'));
  if (latest?.signature !== signature) latest = { signature, ...indexOf(ctx, skills) };
  const { profiles, search } = latest;
  const namesakes = Map.groupBy(
    skills.flatMap(({ id, name, summary }) => [name, summary?.name].map((each) => ({ id, name: each }))),
    ({ name }) => name,
  );
  // A skill's own live text is no rival to it, nor is its copy in another agent's folder.
  const overlapOf: Neighbours['overlapOf'] = ({ folder, entry }, { name, profile }) => {
    const itself = [folder, name].flatMap((each) => (each && namesakes.get(each)) || []);
    return search(
      profile,
      entry,
      itself.map(({ id }) => id),
    );
  };
  return { profiles, overlapOf };
}

function indexOf(ctx: Context, skills: Skill[]): Omit<Index, 'signature'> {
  const hashOf = (skill: Skill): string => skill.summary?.hash ?? '';
  const known = selectScores<Profile>(ctx.db, EVALUATOR, skills.map(hashOf));
  const fresh = new Map<string, Profile>();
  for (const skill of skills.filter((each) => !known.has(hashOf(each)))) {
    const bytes = skill.summary?.hash && readRegularFile(path.join(skill.folder, skill.entry));
    if (!bytes) continue;
    const hash = sha256(bytes);
    fresh.set(hash, profileOfFile(bytes, hash === skill.summary?.hash ? skill.summary : undefined));
  }
  insertScores(ctx.db, EVALUATOR, fresh);
  const profiles = new Map([...known, ...fresh]);
  const others = skills.flatMap((skill) => {
    const profile = profiles.get(hashOf(skill));
    return profile ? [{ id: skill.id, name: skill.name, profile }] : [];
  });
  return { profiles, search: overlapIndex(others) };
}
