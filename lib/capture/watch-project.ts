import path from 'node:path';
import type { Context } from '../context';
import { ancestorsOf, relativeTo } from '../files/paths';
import { statOf } from '../files/read';
import { gitDirsOf } from '../git/refs';
import { findRepoRoot, openRepo } from '../git/repo';
import { isBookkeeping, type Live } from '../history/live';
import type { Project } from '../projects/project';
import { readCatalogs } from '../skills/catalogs';
import { isInstructionFile } from '../skills/instructions/places';

import { isSkillFile } from '../skills/main-file';
import { PLUGIN_LIST } from '../skills/plugins';
import type { Skill } from '../skills/skill';
import { capture, type Occasion } from './capture';
import { watchFolders } from './folder-watch';

/** A change has settled when nothing has happened for this long. One that never settles is saved all the same. */
const QUIET_MS = 300;
const LONGEST_WAIT_MS = 10_000;
/** How often everything is looked at where the system allows too few watches, or a look has failed. */
const RETRY_MS = 15_000;

/** The folders to watch for a skill, and the paths in the project at or under which a change is its own. */
interface Reach {
  folders: string[];
  paths: string[];
}

function reachOf(project: Project, skill: Skill, live: Live): Reach {
  const inside = (names: string[]): string[] => names.map((name) => path.join(skill.folder, name));
  const files = skill.shared ? inside([skill.entry, ...live.tree.map(({ name }) => name)]) : [];
  return {
    folders: [...inside(['', ...live.folders]), ...files.map((file) => path.dirname(file))],
    paths: (skill.shared ? files : [skill.folder]).map((file) => relativeTo(project.root, file)),
  };
}

/** Captures a project's skills and instruction files as they change, until the returned function is called. */
export function watchProject(ctx: Context, project: Project, onError: (error: unknown) => void): () => Promise<void> {
  const repoRoot = project.personal ? null : findRepoRoot(project.root);
  let known = { skills: [] as Skill[], places: [] as string[], head: null as string | null };
  const reach = new Map<string, Reach>();
  let owners = new Map<string, { id: string }[]>();
  let [changed, rescan, everything] = [new Set<string>(), true, true];
  let [timer, waitingSince, stopped] = [undefined as NodeJS.Timeout | undefined, 0, false];
  let strays: string[] | null = null;
  let running = Promise.resolve();

  const schedule = (delay = QUIET_MS): void => {
    waitingSince ||= Date.now();
    if (stopped || (timer && Date.now() - waitingSince > LONGEST_WAIT_MS && delay === QUIET_MS && !everything)) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A checkout writes its files one by one, and holds this lock until the last.
      const checkingOut = repoRoot && statOf(path.join(gitDirsOf(repoRoot).own, 'index.lock'));
      timer = undefined;
      if (checkingOut && Date.now() - waitingSince < LONGEST_WAIT_MS) return schedule();
      waitingSince = 0;
      running = running.then(look).catch((error: unknown) => {
        onError(error);
        lookAtAll(RETRY_MS);
      });
    }, delay).unref();
  };
  const lookAtAll = (delay: number): void => {
    [rescan, everything] = [true, true];
    schedule(delay);
  };

  const ownersOf = (name: string): { id: string }[] =>
    [name, ...ancestorsOf(name)].flatMap((place) => owners.get(place) ?? []);

  const watch = watchFolders((file) => {
    const name = relativeTo(project.root, file);
    if (isBookkeeping(name.replace(/^(\.\.\/)+/, ''))) return;
    const hit = ownersOf(name);
    const main = isSkillFile(path.basename(file)) || isInstructionFile(project.root, name) || name === PLUGIN_LIST;
    const stat = statOf(file);
    const reshaped = watch.has(file) || (stat && !stat.isFile()) || (main && (hit.length === 0 || !stat));
    // During a look, whose file this is may not be known yet.
    strays?.push(name);
    if (!reshaped && hit.length === 0) return;
    for (const { id } of hit) changed.add(id);
    if (reshaped) {
      rescan = true;
      for (const skill of known.skills) if (skill.file.startsWith(`${name}/`)) changed.add(skill.id);
    }
    schedule();
  });

  async function look(): Promise<void> {
    if (stopped) return;
    const [ids, occasion]: [Set<string>, Occasion] = [changed, everything ? 'catch-up' : 'watch'];
    const head = repoRoot && (await openRepo(ctx, repoRoot).catch(() => null))?.head;
    const before = new Map(known.skills.map((skill) => [skill.id, skill]));
    const again = rescan || (head ?? null) !== known.head;
    [changed, rescan, everything] = [new Set(), false, false];
    if (again) {
      const catalogs = await readCatalogs(ctx, project);
      known = {
        skills: catalogs.flatMap(({ skills }) => skills),
        places: catalogs.flatMap(({ folders }) => [...folders]),
        head: head ?? null,
      };
    }
    const due = known.skills.filter(({ id, file, modifiedAt }) => {
      const earlier = before.get(id);
      return occasion === 'catch-up' || ids.has(id) || earlier?.file !== file || !earlier.modifiedAt !== !modifiedAt;
    });
    // Watching comes first, so that nothing can change unseen between the look and the watch.
    const early = watch.set(foldersToWatch());
    strays = [];
    const unsettled = await capture(ctx, project, due, occasion, (skill, live) =>
      reach.set(skill.id, reachOf(project, skill, live)),
    );
    owners = Map.groupBy(
      known.skills.flatMap(({ id }) => reach.get(id)?.paths.map((place) => ({ id, place })) ?? []),
      ({ place }) => place,
    );
    for (const { id } of strays.flatMap(ownersOf)) changed.add(id);
    strays = null;
    const { complete, added } = watch.set(foldersToWatch());
    // A file may have been put in a new folder before its watch began.
    const late = new Set(added);
    for (const { id } of [
      ...unsettled,
      ...due.filter((skill) => reach.get(skill.id)?.folders.some((folder) => late.has(folder))),
    ])
      changed.add(id);
    rescan ||= early.added.length > 0;
    if (!complete) lookAtAll(RETRY_MS);
    else if (rescan || changed.size > 0) schedule();
  }

  function foldersToWatch(): Set<string> {
    return new Set([...known.skills.flatMap(({ id }) => reach.get(id)?.folders ?? []), ...known.places]);
  }

  lookAtAll(0);
  return () => {
    stopped = true;
    clearTimeout(timer);
    return running.then(() => void watch.set(new Set()));
  };
}
