import { readFileSync } from 'node:fs';
import path from 'node:path';
import { transaction } from '@/db/open';
import { insertSavedVersion, type SavedVersion } from '@/db/queries/saved-versions';
import type { Context } from '../../context';
import { notice } from '../../errors';
import { sha256 } from '../../files/hash';
import { PLAIN_MODE } from '../../files/state';
import { plainText } from '../../files/text';
import { saveFile } from '../../history/contents';
import { editId, fromSaved, toSaved } from '../../history/saved';
import { digestOf, fileIn, type Tree } from '../../history/tree';
import type { Version } from '../../history/version';
import { LIMITS, MB } from '../../limits';
import { unfinishedIn } from '../../operations/store';
import type { Project } from '../../projects/project';
import type { Skill } from '../skill';
import type { ManifestEntry } from './entry';
import { type Manifest, readSnapshots, type Snapshot } from './read';

/** A version as one manifest lists it. */
export interface Listed {
  version: Version;
  /** Its name there, which the version's id may have had to depart from. */
  name: string;
  /** Whether the manifest's folder has its text, lacks it, or has other text under its name. */
  snapshot: 'sound' | 'absent' | 'other';
}

export interface RecordedVersions {
  /** For `interleave`: each manifest's versions, then those that only snapshots or Backstep's own store hold. */
  sources: Version[][];
  /** The entries of the manifest that Backstep writes. */
  written: Listed[];
  /** Every name in use, even by a version that cannot be read. */
  names: string[];
}

const UNTRACKED = /-untracked-(\d{13})?/;

/** Every version of a skill that is not a commit. Backstep keeps a copy of each, because SkillCompass prunes snapshots. */
export function recordedVersions(
  ctx: Context,
  project: Project,
  skill: Skill,
  saved: SavedVersion[],
): RecordedVersions {
  const hashIn = (version: Version): string | undefined => fileIn(version.tree, skill.entry)?.hash;
  const copies = Map.groupBy(
    saved.map((row) => fromSaved(row, skill)),
    (copy) => copy.id,
  );
  const accountedFor = new Set<Version>();
  const toKeep: { version: Version; file: string }[] = [];

  /** The version with this text: Backstep's copy where there is one, since that may hold the whole folder. */
  const withText = (
    draft: Omit<Version, 'scope' | 'tree'>,
    hash: string,
    from?: { file: string; size: number },
  ): Version | undefined => {
    const same = (copies.get(draft.id) ?? []).filter((copy) => hashIn(copy) === hash);
    const copy = same.findLast((each) => each.scope === 'folder') ?? same.at(-1);
    for (const each of same) if (each === copy || each.scope === 'entry') accountedFor.add(each);
    if (copy)
      return { ...draft, scope: copy.scope, tree: copy.tree, facts: { ...draft.facts, follows: copy.facts.follows } };
    if (!from) return undefined;
    const version: Version = { ...draft, scope: 'entry', tree: entryTree(skill, hash, from.size) };
    toKeep.push({ version, file: from.file });
    return version;
  };

  const readListed = (entry: ManifestEntry, time: number, snapshot: Snapshot | undefined): Listed => {
    const draft = { id: entry.version, source: 'manifest', time, facts: entry.facts } as const;
    const listed = (version: Version, state: Listed['snapshot']): Listed => ({
      version,
      name: entry.version,
      snapshot: state,
    });
    const unusable = (problem: Version['problem']): Listed =>
      listed({ ...draft, scope: 'entry', tree: [], problem }, 'other');
    if (snapshot && !snapshot.hash)
      return unusable(
        notice('skill-file-too-large', { path: `${entry.version}.md`, limit: LIMITS.skillFileBytes / MB }),
      );
    const sound = snapshot && agreesWith(entry, snapshot) && withText(draft, snapshot.hash, snapshot);
    if (sound) return listed(sound, 'sound');

    const newest = copies.get(entry.version)?.at(-1);
    const hash = entry.hash ?? (newest && hashIn(newest));
    const live = skill.modifiedAt && skill.summary?.hash === hash ? path.join(skill.folder, skill.entry) : undefined;
    const recovered = hash && withText(draft, hash, live ? { file: live, size: readFileSync(live).length } : undefined);
    if (recovered) return listed(recovered, snapshot ? 'other' : 'absent');
    const doubtful =
      snapshot &&
      withText({ ...draft, warning: notice('snapshot-mismatch', { version: entry.version }) }, snapshot.hash, snapshot);
    return doubtful ? listed(doubtful, 'other') : unusable(notice('snapshot-missing', { version: entry.version }));
  };

  const names = [...copies.keys()];
  const loose: Version[] = [];
  const manifests = skill.manifests.map((manifest) => {
    const snapshots = readSnapshots(project, manifest);
    const entries = new Set(manifest.entries.map((entry) => entry.version));
    for (const name of [...entries, ...snapshots.keys()]) names.push(name);
    for (const [name, snapshot] of snapshots) {
      const version =
        entries.has(name) || !snapshot.hash
          ? undefined
          : withText(unlistedDraft(skill, name, snapshot), snapshot.hash, snapshot);
      if (version) loose.push(version);
    }
    return withTimes(manifest, snapshots).map(({ entry, time }) =>
      readListed(entry, time, snapshots.get(entry.version)),
    );
  });
  keepCopies(ctx, project, skill, toKeep);
  for (const copy of [...copies.values()].flat()) if (!accountedFor.has(copy)) loose.push(copy);
  const sources = [
    ...manifests.map((listed) => listed.map(({ version }) => version)),
    loose.sort((a, b) => a.time - b.time),
  ];
  return { sources: withDistinctIds(sources), written: manifests[0] ?? [], names };
}

function entryTree(skill: Skill, hash: string, size: number): Tree {
  return [{ name: skill.entry, hash, size, mode: PLAIN_MODE, link: false }];
}

function unlistedDraft(skill: Skill, name: string, snapshot: Snapshot): Omit<Version, 'scope' | 'tree'> {
  const untracked = UNTRACKED.exec(name);
  if (!untracked) return { id: name, source: 'manifest', time: snapshot.modifiedAt, facts: {} };
  const id = editId(entryTree(skill, snapshot.hash, snapshot.size));
  return { id, source: 'edit', time: Number(untracked[1] ?? snapshot.modifiedAt), facts: { origin: 'hook' } };
}

/** An undated entry takes its snapshot's date, or else its neighbour's. */
function withTimes(manifest: Manifest, snapshots: Map<string, Snapshot>): { entry: ManifestEntry; time: number }[] {
  let previous = manifest.entries.find((entry) => entry.time !== null)?.time ?? 0;
  return manifest.entries.map((entry) => {
    previous = entry.time ?? snapshots.get(entry.version)?.modifiedAt ?? previous;
    return { entry, time: previous };
  });
}

/** A checkout or an editor may have changed the line ends or added a byte order mark since the hash was taken. */
function agreesWith(entry: ManifestEntry, snapshot: Snapshot): boolean {
  if (!entry.hash) return snapshot.size > 0;
  if (entry.hash === snapshot.hash) return true;
  const lf = plainText(readFileSync(snapshot.file, 'utf8'));
  return [lf, lf.replaceAll('\n', '\r\n')].some((text) => sha256(text) === entry.hash);
}

function keepCopies(ctx: Context, project: Project, skill: Skill, found: { version: Version; file: string }[]): void {
  if (found.length === 0) return;
  // What an unfinished operation has written may yet be taken back.
  const settled = !unfinishedIn(ctx, project.id);
  transaction(ctx.db, () => {
    for (const { version, file } of found) {
      for (const { hash } of version.tree) saveFile(ctx, file, hash);
      if (settled && !version.warning)
        insertSavedVersion(ctx.db, toSaved(skill.id, version.id, 'entry', version.tree, version.time, version.facts));
    }
  });
}

/** Manifests can repeat a version, which then shows once, or reuse a name for other content, which gets `+2`. */
function withDistinctIds(sources: Version[][]): Version[][] {
  const digests = new Map<string, string[]>();
  return sources.map((versions) =>
    versions.filter((version) => {
      const [seen, digest] = [digests.get(version.id) ?? [], digestOf(version.tree)];
      if (seen.includes(digest) || (seen.length > 0 && version.problem)) return false;
      digests.set(version.id, [...seen, digest]);
      if (seen.length > 0) version.id += `+${seen.length + 1}`;
      return true;
    }),
  );
}
