import { cached } from '../cached';
import { unique } from '../collections';
import type { Context } from '../context';
import { BackstepError, type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { baseName, isUnder, joinPath, parentOf, relativeTo, stripFolder } from '../files/paths';
import { PLAIN_MODE } from '../files/state';
import { type Attributes, checkOut, checkoutKey, readAttributes } from '../git/checkout';
import { configFlag } from '../git/config';
import { type Commit, DELETED, filesAt, findCommit, type GitFile } from '../git/log';
import type { Repo } from '../git/repo';
import { LIMITS, MB } from '../limits';
import { saveAll } from './contents';
import type { GitIndex, Lineage } from './git-index';
import { isBookkeeping, type Live } from './live';
import { filesReached, mentionsOf } from './references';
import { byName, digestOf, type Tree, type TreeFile, toTree } from './tree';
import type { Version, Versioned } from './version';

export interface GitHistory {
  repo: Repo;
  index: GitIndex;
  lineage: Lineage | undefined;
}

/** A commit's files, at the paths that they would have in today's folder. */
interface Draft {
  commit: Commit;
  entry: GitFile;
  files: GitFile[];
  shared: boolean;
}

/** One version for each commit that changed the folder, oldest first. */
export async function gitVersions(
  ctx: Context,
  subject: Versioned,
  { repo, index, lineage }: GitHistory,
  live: Live,
): Promise<Version[]> {
  if (!lineage) return [];
  const folder = relativeTo(repo.root, subject.folder);
  const attributes = await readAttributes(
    ctx,
    repo,
    unique([subject.entry, ...live.tracked]).map((name) => joinPath(folder, name)),
  );
  const settings = ['core.autocrlf', 'core.eol', 'core.symlinks'].map((key) => repo.config.get(key));
  const newest = subject.shared && !subject.alone ? repo.head : index.commits[lineage.last]?.id;
  const signature = JSON.stringify([newest, lineage.spans, subject, settings, repo.filters, [...attributes]]);
  const versions = await cached(ctx, `git-versions ${subject.id}`, signature, async () => {
    const all = await toVersions(ctx, subject, repo, replay(subject, repo, index, lineage));
    const digests = all.map((version) => digestOf(version.tree));
    return all.filter((_, at) => digests[at] !== digests[at - 1]);
  });
  return versions.map((version) => withLiveModes(repo, version, live));
}

/** The folder at any revision, whether or not that commit changed it. Null if it was not there. */
export async function gitVersionAt(
  ctx: Context,
  subject: Versioned,
  { repo, lineage }: GitHistory,
  live: Live,
  revision: string,
): Promise<Version | null> {
  const commit = await findCommit(ctx, repo, revision);
  if (!commit) return null;
  const today = joinPath(relativeTo(repo.root, subject.folder), subject.entry);
  const places = unique([today, ...(lineage?.spans.map((span) => span.file).reverse() ?? [])]);
  const files = await filesAt(ctx, repo, commit.id, subject.alone ? places : unique(places.map(parentOf)));
  const draft = places.flatMap((place) => draftOf(subject, repo, commit, place, files)).slice(0, 1);
  const [version] = await toVersions(ctx, subject, repo, draft);
  return version ? withLiveModes(repo, version, live) : null;
}

/** The bytes of those of `files` that are in git, by hash. */
export async function readFromGit(
  ctx: Context,
  subject: Versioned,
  repo: Repo,
  files: Tree,
): Promise<Map<string, Buffer>> {
  const folder = relativeTo(repo.root, subject.folder);
  const wanted = files.flatMap(({ name, oid, link }) =>
    oid ? [{ path: joinPath(folder, name), oid, mode: link ? '120000' : '100644' }] : [],
  );
  const contents = new Map<string, Buffer>();
  if (wanted.length === 0) return contents;
  const attributes = await readAttributes(
    ctx,
    repo,
    wanted.map((file) => file.path),
  );

  const results = await checkOut(ctx, repo, wanted, attributes, (bytes) => contents.set(sha256(bytes), bytes));
  const problem = [...results.values()].find((result) => result.problem)?.problem;
  if (problem) throw new BackstepError(problem.code, problem.params);
  return contents;
}

export async function saveFromGit(ctx: Context, subject: Versioned, repo: Repo, files: Tree): Promise<void> {
  saveAll(ctx, (await readFromGit(ctx, subject, repo, files)).values());
}

function replay(subject: Versioned, repo: Repo, index: GitIndex, lineage: Lineage): Draft[] {
  const folders = unique(lineage.spans.map((span) => (subject.alone ? span.file : parentOf(span.file))));
  const relevant = index.changes.filter((change) => folders.some((folder) => isUnder(folder, change.path)));
  const files = new Map<string, GitFile>();
  return [...Map.groupBy(relevant, (change) => change.commit)].flatMap(([at, changes]) => {
    for (const change of changes) {
      if (change.mode === DELETED) files.delete(change.path);
      else files.set(change.path, change);
    }
    const place = lineage.spans.findLast((span) => span.from <= at)?.file;
    const commit = index.commits[at];
    return place && commit ? draftOf(subject, repo, commit, place, [...files.values()]) : [];
  });
}

function draftOf(subject: Versioned, repo: Repo, commit: Commit, place: string, all: GitFile[]): Draft[] {
  const [then, today] = [parentOf(place), relativeTo(repo.root, subject.folder)];
  const entry = all.find((file) => file.path === place && file.mode.startsWith('100'));
  if (!entry) return [];
  const isEntry = (name: string): boolean => baseName(name).toLowerCase() === subject.entry.toLowerCase();
  const others = all
    .filter((file) => !subject.alone && file !== entry && file.mode !== '160000' && isUnder(then, file.path))
    .map((file) => ({ ...file, path: stripFolder(then, file.path) }));
  const nested = [
    ...subject.nested,
    ...others.filter((file) => isEntry(file.path)).map((file) => parentOf(file.path)),
  ].filter(Boolean);
  const files = others
    .filter(
      ({ path }) => path !== subject.entry && !isBookkeeping(path) && !nested.some((folder) => isUnder(folder, path)),
    )
    .map((file) => ({ ...file, path: joinPath(today, file.path) }));
  return [
    {
      commit,
      entry: { ...entry, path: joinPath(today, subject.entry) },
      files,
      shared: subject.shared || (then === '' && today !== ''),
    },
  ];
}

async function toVersions(ctx: Context, subject: Versioned, repo: Repo, drafts: Draft[]): Promise<Version[]> {
  const folder = relativeTo(repo.root, subject.folder);
  const attributes = await readAttributes(
    ctx,
    repo,
    unique(drafts.flatMap((draft) => [draft.entry, ...draft.files].map((file) => file.path))),
  );
  const held = await filesHeld(ctx, subject, repo, drafts, attributes);
  const checkedOut = await checkOut(ctx, repo, held.flat(), attributes);
  const linksAreLinks = configFlag(repo.config, 'core.symlinks', true);
  const prefixes = Map.groupBy(drafts, (draft) => draft.commit.id.slice(0, 7));

  return drafts.map(({ commit, shared }, at): Version => {
    const results = (held[at] ?? []).map((file) => ({
      file,
      hash: file.oid,
      size: 0,
      ...checkedOut.get(checkoutKey(file)),
    }));
    const files = results.map(
      ({ file, hash, size }): TreeFile => ({
        name: stripFolder(folder, file.path),
        hash,
        size,
        mode: file.mode === '100755' ? 0o755 : PLAIN_MODE,
        link: file.mode === '120000' && linksAreLinks,
        oid: file.oid,
      }),
    );
    return {
      id: `git:${commit.id.slice(0, prefixes.get(commit.id.slice(0, 7))?.length === 1 ? 7 : 12)}`,
      source: 'git',
      time: commit.time,
      // What a commit holds of a shared folder says nothing about the files that it leaves out.
      scope: shared && !subject.shared ? 'entry' : 'tracked',
      tree: toTree(files),
      facts: { author: commit.author, note: commit.subject },
      problem: results.find((result) => result.problem)?.problem ?? pastLimit(subject, files),
    };
  });
}

function pastLimit({ entry }: Versioned, files: TreeFile[]): Notice | undefined {
  if (files.some(({ name, size }) => name === entry && size > LIMITS.skillFileBytes))
    return notice('skill-file-too-large', { path: entry, limit: LIMITS.skillFileBytes / MB });
  if (files.length > LIMITS.folderFiles) return notice('folder-too-many-files', { limit: LIMITS.folderFiles });
  const bytes = files.reduce((total, { size }) => total + size, 0);
  return bytes > LIMITS.folderBytes ? notice('folder-too-large', { limit: LIMITS.folderBytes / MB }) : undefined;
}

/** Each draft's files: of a shared folder, those that its main file leads to. Git is asked once for each step away from it. */
async function filesHeld(
  ctx: Context,
  subject: Versioned,
  repo: Repo,
  drafts: Draft[],
  attributes: Attributes,
): Promise<GitFile[][]> {
  const folder = relativeTo(repo.root, subject.folder);
  const nameOf = (file: GitFile): string => stripFolder(folder, file.path);
  const mentions = new Map<string, string[]>();
  const unread: GitFile[] = [];
  const reachers = drafts.map(({ entry, files, shared }): (() => GitFile[]) => {
    if (!shared) return () => [entry, ...files];
    const anyCase = Map.groupBy([entry, ...files], (file) => nameOf(file).toLowerCase());
    const spellingsOf = (name: string): GitFile[] => anyCase.get(name.toLowerCase()) ?? [];
    const fileAt = (name: string): GitFile => spellingsOf(name).find((file) => nameOf(file) === name) as GitFile;
    const mentionsIn = (name: string): string[] => {
      const file = fileAt(name);
      if (file.mode !== '120000' && !mentions.has(checkoutKey(file))) unread.push(file);
      return mentions.get(checkoutKey(file)) ?? [];
    };
    return () => filesReached(subject.entry, mentionsIn, (name) => spellingsOf(name).map(nameOf)).map(fileAt);
  });
  for (;;) {
    const held = reachers.map((reach) => reach());
    if (unread.length === 0) return held;
    for (const file of unread) mentions.set(checkoutKey(file), []);
    await checkOut(ctx, repo, unread.splice(0), attributes, (bytes, file) => {
      mentions.set(checkoutKey(file), mentionsOf(nameOf(file), bytes));
    });
  }
}

/** Where git is told that the execute bit means nothing, a commit leaves it as it is. */
function withLiveModes(repo: Repo, version: Version, live: Live): Version {
  if (configFlag(repo.config, 'core.filemode', true)) return version;
  const present = byName(live.tree);
  return {
    ...version,
    tree: version.tree.map((file) => ({ ...file, mode: present.get(file.name)?.mode ?? file.mode })),
  };
}
