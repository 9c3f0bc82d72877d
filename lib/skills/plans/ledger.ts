import path from 'node:path';
import type { SavedVersion } from '@/db/queries/saved-versions';
import { type CompassEvent, endsInBrokenLine } from '../../audit/compass-log';
import type { Context } from '../../context';
import { type Notice, notice } from '../../errors';
import { joinPath, parentOf, relativeTo } from '../../files/paths';
import { hasRealParents, readRegularFile, statOf } from '../../files/read';
import { PLAIN_MODE } from '../../files/state';
import { saveBytes } from '../../history/contents';
import { matchesLive } from '../../history/restore';
import { editId, toSaved } from '../../history/saved';
import { digestOf, fileIn, type Tree } from '../../history/tree';
import type { VersionFacts } from '../../history/version';
import { LIMITS, MB } from '../../limits';
import { type Check, check } from '../../operations/plan';
import type { Step } from '../../operations/steps';
import { fileStep } from '../../operations/steps/file';
import { logLineStep } from '../../operations/steps/log-line';
import type { SkillHistory } from '../history';
import { editManifest, type ManifestChange, type NewEntry } from '../manifest/edit';
import { FIRST_VERSION, isVersionName, nextVersion } from '../manifest/numbering';
import { type Manifest, PLATFORMS } from '../manifest/read';
import { STORE_NAME } from '../walker';

/** Collects what one plan records about a skill: versions, and SkillCompass's files for them. */
export interface Ledger {
  /** Why the manifest cannot be written. Versions then go to Backstep's own store alone. */
  problem: Notice | undefined;
  /** Records `tree` as a new version, and returns its id. */
  add: (tree: Tree, facts: VersionFacts) => string;
  /** Records `tree` in Backstep's own store alone. */
  addEdit: (tree: Tree, facts: VersionFacts) => string;
  /** The manifest's version that would be current with `tree` in the folder, if it has one. */
  holderOf: (tree: Tree, preferred: string | null) => string | undefined;
  /** Snapshots, to be written before the skill is touched, and the manifest, to be written after. */
  close: (
    current: string | undefined,
    scored?: ManifestChange['scored'],
  ) => { first: Step[]; last: Step[]; saves: SavedVersion[] };
  log: (event: CompassEvent, retraction: CompassEvent) => { steps: Step[]; checks: Check[] };
}

export function openLedger(ctx: Context, history: SkillHistory): Ledger {
  const { project, skill, recorded } = history;
  const { root } = project;
  const manifest = skill.manifests[0] ?? newManifest(history);
  const manifestFile = `${manifest.folder}/manifest.json`;
  const snapshotFile = (name: string): string => `${manifest.folder}/snapshots/${name}.md`;
  const reachable = hasRealParents(path.join(root, snapshotFile(FIRST_VERSION)));
  const problem =
    manifest.problem ?? (reachable ? undefined : notice('in-the-way', { path: `${manifest.folder}/snapshots` }));
  const names = [...recorded.names];
  const added: NewEntry[] = [];
  const saves: SavedVersion[] = [];
  const first: Step[] = [];

  const save = (name: string, tree: Tree, facts: VersionFacts): string => {
    saves.push(toSaved(skill.id, name, 'folder', tree, ctx.now(), { ...facts, follows: history.newestCommit }));
    return name;
  };
  const writeSnapshot = (name: string, tree: Tree): void => {
    const entry = fileIn(tree, skill.entry);
    // A snapshot is no more readable to others than the file that it copies.
    if (entry)
      first.push(fileStep(root, snapshotFile(name), null, { ...entry, mode: (entry.mode & PLAIN_MODE) | 0o600 }));
  };
  const addEdit: Ledger['addEdit'] = (tree, facts) => save(editId(tree), tree, facts);

  return {
    problem,
    addEdit,
    add(tree, given) {
      const hash = fileIn(tree, skill.entry)?.hash;
      if (problem || !hash) return addEdit(tree, given);
      const version = nextVersion(names);
      const parent =
        given.parent ?? [added.at(-1)?.version, manifest.current].find((name) => name && isVersionName(name));
      const facts = { trigger: version === FIRST_VERSION && !parent ? 'initial' : 'manual', ...given, parent };
      names.push(version);
      added.push({ version, time: ctx.now(), hash, facts });
      writeSnapshot(version, tree);
      return save(version, tree, facts);
    },
    holderOf(tree, preferred) {
      const present = { ...history, live: { ...history.live, tree } };
      const holders = recorded.written.filter(
        ({ version, name, snapshot }) => snapshot !== 'other' && isVersionName(name) && matchesLive(present, version),
      );
      const holder =
        holders.find(({ version }) => version.id === preferred) ??
        holders.findLast(({ version }) => digestOf(version.tree) === digestOf(tree)) ??
        holders.at(-1);
      if (holder?.snapshot === 'absent' && !problem) writeSnapshot(holder.name, tree);
      return holder?.name;
    },
    close(current, scored) {
      if (problem || (!manifest.file && added.length === 0)) return { first: [], last: [], saves };
      const owner = relativeTo(path.join(root, parentOf(manifest.store)), path.join(root, skill.file));
      const text = editManifest(manifest.file?.text, {
        skillName: manifest.name,
        owner,
        current: current ?? added.at(-1)?.version,
        added,
        scored,
      });
      const after = { ...saveBytes(ctx, Buffer.from(text)), mode: manifest.file?.state.mode ?? PLAIN_MODE };
      const hidden = statOf(path.join(root, manifest.store))
        ? []
        : [fileStep(root, `${manifest.store}/.gitignore`, null, saveBytes(ctx, Buffer.from('*\n')))];
      const last =
        text === manifest.file?.text ? [] : [fileStep(root, manifestFile, manifest.file?.state ?? null, after)];
      return { first: [...hidden, ...first], last, saves };
    },
    log(event, retraction) {
      const file = `${manifest.store}/cc/${manifest.name}/audit.jsonl`;
      const real = path.join(root, file);
      if (!hasRealParents(real) || statOf(real)?.isFile() === false)
        return { steps: [], checks: [check('warning', 'log-unreachable', { path: file })] };
      if ((statOf(real)?.size ?? 0) > LIMITS.manifestBytes) {
        const limit = LIMITS.manifestBytes / MB;
        return { steps: [], checks: [check('warning', 'manifest-too-large', { path: file, limit })] };
      }
      const broken = endsInBrokenLine(readRegularFile(real) ?? Buffer.alloc(0));
      return {
        steps: [logLineStep(root, file, event, retraction)],
        checks: broken ? [check('warning', 'log-broken-line', { path: file })] : [],
      };
    },
  };
}

/** It is filed under the skill's name where that is free. A namesake's gets the start of its id as well. */
function newManifest({ project, skill, reserved = [] }: SkillHistory): Manifest {
  const isTaken = (name: string): boolean =>
    [...PLATFORMS, ...reserved].includes(name.toLowerCase()) ||
    ['', ...PLATFORMS].some((platform) =>
      ['manifest.json', 'snapshots'].some((inner) =>
        statOf(path.join(project.root, STORE_NAME, platform, name, inner)),
      ),
    );
  const plain = skill.name.replace(/^\./, '_') || 'skill';
  const name =
    isTaken(plain) || statOf(path.join(project.root, STORE_NAME, plain))?.isDirectory() === false
      ? `${plain}-${skill.id.slice(0, 6)}`
      : plain;
  return { store: STORE_NAME, folder: joinPath(STORE_NAME, name), name, file: null, entries: [] };
}
