import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Context } from '../../context';
import { BackstepError } from '../../errors';
import { sha256 } from '../../files/hash';
import { isInside, isSafePath, relativeTo } from '../../files/paths';
import { listFolder, realPathOf, statOf } from '../../files/read';
import { PLAIN_MODE } from '../../files/state';
import { readLive } from '../../history/live';
import type { Project } from '../../projects/project';
import { personalSkillFolders } from '../agents';
import { readCatalog } from '../catalog';
import { historyByName, matchSkill } from '../find';
import { findVersion, readHistory, type SkillHistory } from '../history';
import { isSkillFile, SKILL_FILE } from '../scan';
import type { Catalog, Skill } from '../skill';
import { DRAFT_PREFIX, draftEdition, requireDraft, requireSkillSize } from './drafts';
import { currentEdition, type Edition, liveSpecimen, versionEditions } from './edition';

export interface Resolver {
  catalog: Catalog;
  /** `NAME@VERSION`, a name alone for the skill as it is, a path, or a draft's ref. */
  resolve: (ref: string) => Promise<Edition>;
  historyOf: (skill: Skill) => Promise<SkillHistory>;
}

const FILE_PREFIX = 'file:';

/** With `cwd`, as in a terminal, a path may lead anywhere and a name may be a personal skill's. Without it, both stay in the project. */
export async function openResolver(ctx: Context, project: Project, cwd?: string): Promise<Resolver> {
  const catalog = await readCatalog(ctx, project);
  const histories = new Map<Skill, Promise<SkillHistory>>();
  const historyOf: Resolver['historyOf'] = (skill) => {
    const history = histories.get(skill) ?? readHistory(ctx, catalog, skill);
    histories.set(skill, history);
    return history;
  };
  const named = async (name: string): Promise<SkillHistory | undefined> => {
    const skill = matchSkill(catalog, name, cwd ?? project.root);
    if (skill || cwd === undefined) return skill && historyOf(skill);
    return historyByName(ctx, project, name, cwd).catch((error: unknown) =>
      error instanceof BackstepError && error.code === 'skill-not-found' ? undefined : Promise.reject(error),
    );
  };

  const resolve: Resolver['resolve'] = async (ref) => {
    if (ref.startsWith(DRAFT_PREFIX)) return draftEdition(ctx, ref, requireDraft(ctx, project, ref));
    const given = ref.startsWith(FILE_PREFIX) ? ref.slice(FILE_PREFIX.length) : ref;
    const place =
      given === '' || given.includes('\0') ? undefined : realPathOf(path.resolve(cwd ?? project.root, given));
    const whole = given.includes('\0') || given === '' ? undefined : await named(given);
    if (whole) return currentEdition(whole);
    if (place && (cwd !== undefined || isReachable(ctx, project, place))) return placeEdition(ctx, given, place);
    // Both a path and a git revision can hold an `@`, so each is tried as the divide.
    for (const { index } of given.includes('\0') ? [] : given.matchAll(/(?<=.)@(?=.)/g)) {
      const history = await named(given.slice(0, index));
      if (history) return editionAt(ctx, history, given.slice(index + 1));
    }
    throw new BackstepError('version-not-found', { identifier: given, missing: 'place' });
  };
  return { catalog, resolve, historyOf };
}

export async function editionAt(ctx: Context, history: SkillHistory, version: string): Promise<Edition> {
  if (version === 'current') return currentEdition(history);
  return versionEditions(ctx, history, [await findVersion(ctx, history, version)])[0] as Edition;
}

function isReachable(ctx: Context, project: Project, place: string): boolean {
  const roots = project.personal ? personalSkillFolders(ctx.home) : [project.root];
  return (
    !isInside(ctx.dataDir, place) && roots.some((root) => isInside(root, place) && isSafePath(relativeTo(root, place)))
  );
}

/** A folder with a main file is read whole. A file is taken alone, since what lies beside it may be anything. */
async function placeEdition(ctx: Context, given: string, place: string): Promise<Edition> {
  const stat = statOf(place);
  const named = { ref: FILE_PREFIX + given, name: path.basename(place), label: given, history: null, version: null };
  const entry = stat?.isDirectory() && listFolder(place).find((each) => each.isFile() && isSkillFile(each.name))?.name;
  if (entry) {
    const subject = { id: place, folder: place, entry, shared: false, nested: [] };
    return { ...liveSpecimen(subject, await readLive(ctx, subject, null)), ...named, whole: true };
  }
  if (!stat?.isFile()) throw new BackstepError('not-a-skill', { path: given });
  requireSkillSize(given, stat.size);
  const bytes = readFileSync(place);
  const file = { name: SKILL_FILE, hash: sha256(bytes), size: bytes.length, mode: PLAIN_MODE, link: false };
  const read = async (): Promise<Map<string, Buffer>> => new Map([[file.hash, bytes]]);
  return { ...named, folder: null, entry: SKILL_FILE, tree: [file], others: null, read, whole: false };
}
