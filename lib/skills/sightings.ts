import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { only, unique } from '../collections';
import type { Context } from '../context';
import { type Notice, noticeOf } from '../errors';
import { baseName, isInside, isSafePath, isUnder, joinPath, parentOf, relativeTo, stripFolder } from '../files/paths';
import { hasRealParents, statOf } from '../files/read';
import { findRepoRoot, openRepo, type Repo, trackedFiles } from '../git/repo';
import { literal } from '../git/run';
import { type Lineage, readGitIndex } from '../history/git-index';
import type { GitHistory } from '../history/git-versions';
import { isBookkeeping } from '../history/live';
import { LIMITS } from '../limits';
import type { Project } from '../projects/project';

import { isSkillFile, SKILL_FILE } from './main-file';
import type { Scan } from './walker';

/** A main file that is on disk, or that git remembers. */
export interface Sighting {
  /** Relative to the project. */
  file: string;
  via: string[];
  onDisk: boolean;
  /** Where git has it at earlier commits. */
  formerFiles: string[];
  /** A name that stays with it when it is moved, where there is one. */
  alias?: string | undefined;
}

export interface Sightings {
  scan: Scan;
  sightings: Sighting[];
  problems: Notice[];
  /** The repository around a main file, with the history of the first of these paths that it knows, and of the links that lead to it. */
  historyOf: (files: string[], via?: string[]) => GitHistory | null;
}

/** What is looked for: skills, or instruction files. */
export interface Family {
  pathspecs: string[];
  /** Whether a path is named like a main file. */
  isMain: (file: string) => boolean;
  alone: boolean;
  /** The real paths that Personal covers. */
  personalPlaces: string[];
  scan: () => Scan;
}

/** Two spellings of SKILL.md in one folder are one skill. */
export function keyOf(file: string): string {
  return isSkillFile(baseName(file)) ? joinPath(parentOf(file), SKILL_FILE) : file;
}

/** Everything that disk and git know of a project's skills. A repository that cannot be read hides only its own history. */
export async function gatherSightings(ctx: Context, project: Project, family: Family): Promise<Sightings> {
  const problems: Notice[] = [];
  const orReport = <T>(work: Promise<T>): Promise<T | null> =>
    work.catch((error: unknown) => {
      problems.push(noticeOf(error));
      return null;
    });
  const repoRoots = new Map<string, string | null>();
  const repoRootOf = (file: string): string | null =>
    findRepoRoot(path.dirname(path.join(project.root, file)), repoRoots);
  const ownRoot = project.personal ? null : findRepoRoot(project.root, repoRoots);
  const ownRepo = ownRoot ? await orReport(openRepo(ctx, ownRoot)) : null;
  const prefix = ownRoot ? relativeTo(ownRoot, project.root) : '';
  const tracked = ownRepo && orReport(trackedFiles(ctx, ownRepo, family.pathspecs));
  // Git reads its index while the folders are walked.
  const scan = family.scan();
  scan.addTracked(
    ((await tracked) ?? [])
      .filter((file) => isUnder(prefix, file) && !isBookkeeping(file))
      .map((file) => stripFolder(prefix, file)),
  );
  const onDisk = [...scan.found].map(([real, via]) => ({ file: relativeTo(project.root, real), via }));
  const homeRoots = project.personal ? family.personalPlaces.map((folder) => findRepoRoot(folder, repoRoots)) : [];
  const roots = unique([ownRoot, ...homeRoots, ...onDisk.map(({ file }) => repoRootOf(file))]).filter(
    (root) => root !== null,
  );

  const histories = new Map<string, Omit<GitHistory, 'lineage'>>();
  const lineages = new Map<string, { lineage: Lineage; files: string[]; repo: Repo }>();
  await Promise.all(
    roots.map(async (root) => {
      const repo = root === ownRoot ? ownRepo : await orReport(openRepo(ctx, root));
      const linkedTo = [...scan.found.keys()].filter(
        (real) => isInside(root, real) && !family.isMain(relativeTo(root, real)),
      );
      const index =
        repo &&
        (await orReport(
          readGitIndex(
            ctx,
            repo,
            [...family.pathspecs, ...linkedTo.map((real) => literal(relativeTo(root, real)))],
            family.alone,
          ),
        ));
      if (!repo || !index) return;
      histories.set(root, { repo, index });
      for (const lineage of index.lineages.toSorted((a, b) => a.last - b.last)) {
        if (!isSafePath(lineage.file) || isBookkeeping(lineage.file) || !scan.covers(path.join(root, lineage.file)))
          continue;
        const files = lineage.spans.map((span) => relativeTo(project.root, path.join(root, span.file))).reverse();
        if (files[0] && repoRootOf(files[0]) === root) lineages.set(keyOf(files[0]), { lineage, files, repo });
      }
    }),
  );

  const present = new Set(onDisk.map(({ file }) => keyOf(file)));
  const gone = [...lineages].filter(([key]) => !present.has(key)).map(([, each]) => each);
  const sightings = onDisk.map(({ file, via }): Sighting => {
    const known = lineages.get(keyOf(file))?.files ?? movedWithoutCommit(project, file, gone);
    return { file, via, onDisk: true, formerFiles: known.filter((each) => each !== file) };
  });
  for (const { files } of gone) {
    const [file = '', ...formerFiles] = files;
    const real = path.join(project.root, file);
    // A path that is now a link, or lies behind one, is not a deleted skill.
    if (!statOf(real) && hasRealParents(real) && (!family.alone || family.isMain(file)))
      sightings.push({ file, via: [file], onDisk: false, formerFiles });
  }

  const historyOf = (files: string[], via: string[] = []): GitHistory | null => {
    const history = histories.get(repoRootOf(files[0] ?? '') ?? '');
    const candidates = files
      .filter((file, at) => at === 0 || !present.has(keyOf(file)))
      .map((file) => lineages.get(keyOf(file)));
    if (!history) return null;
    const within = (each: (typeof candidates)[number]): Lineage[] =>
      each?.repo === history.repo ? [each.lineage] : [];
    const links = via.filter((file) => file !== files[0]).flatMap((file) => within(lineages.get(file)));
    return { ...history, lineage: joined(candidates.flatMap(within)[0], links) };
  };
  return { scan, sightings, problems: [...problems, ...scan.problems], historyOf };
}

/** A file's history begins with that of a file that has since become a link to it, as CLAUDE.md often does to AGENTS.md. */
function joined(own: Lineage | undefined, links: Lineage[]): Lineage | undefined {
  const start = own?.spans[0]?.from ?? Number.POSITIVE_INFINITY;
  const older = links.find((link) => (link.spans[0]?.from ?? start) < start);
  return own && older
    ? { ...own, spans: [...older.spans.filter((span) => span.from < start), ...own.spans] }
    : (own ?? older);
}

/** The paths of the one skill that git misses and whose last committed text is this file's. */
function movedWithoutCommit(project: Project, file: string, gone: { lineage: Lineage; files: string[] }[]): string[] {
  const real = path.join(project.root, file);
  const algorithm = gone[0]?.lineage.oid.length === 64 ? 'sha256' : 'sha1';
  if (gone.length === 0 || (statOf(real)?.size ?? 0) > LIMITS.skillFileBytes) return [];
  const text = readFileSync(real, 'latin1');
  const oids = [text, text.replaceAll('\r\n', '\n')].map((each) =>
    createHash(algorithm).update(`blob ${each.length}\0${each}`, 'latin1').digest('hex'),
  );
  return only(gone.filter(({ lineage }) => oids.includes(lineage.oid)))?.files ?? [];
}
