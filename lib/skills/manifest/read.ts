import { readFileSync } from 'node:fs';
import path from 'node:path';
import { isRecord } from '../../collections';
import { causeOf, type Notice, notice } from '../../errors';
import { sha256 } from '../../files/hash';
import { parseJson } from '../../files/json';
import { isSafeName, joinPath, relativeTo } from '../../files/paths';
import { hashOfFile, listFolder, statOf } from '../../files/read';
import { type FileState, stateFrom } from '../../files/state';
import { LIMITS, MB } from '../../limits';
import type { Project } from '../../projects/project';
import { type ManifestEntry, readEntry, textIn } from './entry';

/** One skill's folder in a `.skill-compass`. Its paths are relative to the project. */
export interface Manifest {
  store: string;
  folder: string;
  /** The folder's name. */
  name: string;
  /** `manifest.json` as read; null where there are only snapshots, or it is unusable. */
  file: { text: string; state: FileState } | null;
  /** Why `manifest.json` is unusable. It is then never written. */
  problem?: Notice;
  skillName?: string | undefined;
  /** The main file of the skill that Backstep wrote it for, relative to the folder that holds the store. */
  owner?: string | undefined;
  current?: string | undefined;
  entries: ManifestEntry[];
}

export interface Snapshot {
  file: string;
  hash: string;
  size: number;
  modifiedAt: number;
}

/** SkillCompass files some things under a folder for each agent. */
export const PLATFORMS = ['cc', 'oc'];

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Only real folders are entered, so no link in a cloned store leads anywhere else. */
function subfolders(folder: string): string[] {
  return listFolder(folder).flatMap((entry) => (entry.isDirectory() && isSafeName(entry.name) ? [entry.name] : []));
}

export function readManifests(project: Project, storeFolder: string): Manifest[] {
  const store = relativeTo(project.root, storeFolder);
  const names = subfolders(storeFolder).flatMap((name) => [
    name,
    ...(PLATFORMS.includes(name) ? subfolders(path.join(storeFolder, name)).map((inner) => `${name}/${inner}`) : []),
  ]);
  return names.flatMap((name) =>
    readManifest(project, { store, folder: joinPath(store, name), name: path.basename(name), file: null, entries: [] }),
  );
}

function readManifest(project: Project, empty: Manifest): Manifest[] {
  const shown = `${empty.folder}/manifest.json`;
  const file = path.join(project.root, shown);
  try {
    const stat = statOf(file);
    if (!stat) return readSnapshots(project, empty).size > 0 ? [empty] : [];
    if (!stat.isFile()) return [{ ...empty, problem: notice('in-the-way', { path: shown }) }];
    if (stat.size > LIMITS.manifestBytes)
      return [{ ...empty, problem: notice('manifest-too-large', { path: shown, limit: LIMITS.manifestBytes / MB }) }];
    const bytes = readFileSync(file);
    const text = strictUtf8.decode(bytes);
    const json = parseJson(text);
    if (!isRecord(json) || !Array.isArray(json.versions))
      return [{ ...empty, problem: notice('manifest-no-versions', { path: shown }) }];
    return [
      {
        ...empty,
        file: { text, state: stateFrom(stat, sha256(bytes)) },
        skillName: textIn(json.skill_name),
        owner: isRecord(json.backstep) ? textIn(json.backstep.skill_file) : undefined,
        current: textIn(json.current_version),
        entries: json.versions.flatMap(readEntry),
      },
    ];
  } catch (error) {
    return [{ ...empty, problem: notice('manifest-unreadable', { path: shown, cause: causeOf(error) }) }];
  }
}

/** The snapshots by version. They are found by listing their folder, so no version name is ever used as a path. */
export function readSnapshots(project: Project, manifest: Manifest): Map<string, Snapshot> {
  const folder = path.join(project.root, manifest.folder, 'snapshots');
  const snapshots = new Map<string, Snapshot>();
  for (const { name } of statOf(folder)?.isDirectory() ? listFolder(folder) : []) {
    const file = path.join(folder, name);
    const stat = /\.md$/i.test(name) ? statOf(file) : undefined;
    if (!stat?.isFile()) continue;
    const hash = stat.size > LIMITS.skillFileBytes ? '' : hashOfFile(file, stat);
    snapshots.set(name.slice(0, -3), { file, hash, size: stat.size, modifiedAt: stat.mtimeMs });
  }
  return snapshots;
}
