import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Context } from '../../context';
import { BackstepError } from '../../errors';
import { sha256 } from '../../files/hash';
import { readBytes, statOf } from '../../files/read';
import { decodeText } from '../../files/text';
import { loadBytes } from '../../history/contents';
import { readFromGit } from '../../history/git-versions';
import type { Live } from '../../history/live';
import { mentionedPaths } from '../../history/references';
import { digestOf, fileIn, type Tree, toTree } from '../../history/tree';
import type { Version, Versioned } from '../../history/version';
import { MB } from '../../limits';
import type { Specimen } from '../../scoring/specimen';
import type { SkillHistory } from '../history';

/** A skill's content from anywhere: a version, the folder as it is, a file or an upload. */
export interface Edition extends Specimen {
  /** How an address names it. */
  ref: string;
  /** The skill's name, or the file's. */
  name: string;
  /** A version's id, `current` for changes that no version holds, or the file's name. */
  label: string;
  /** False where only the main file is its own, and any others in `tree` are borrowed. */
  whole: boolean;
  history: SkillHistory | null;
  version: Version | null;
}

const BATCH_BYTES = 2 * MB;

export function fromStore(ctx: Context): Specimen['read'] {
  return async (files) => new Map(files.map(({ hash }) => [hash, loadBytes(ctx, hash)]));
}

/** A folder as it is on disk. */
export function liveSpecimen({ folder, entry, shared }: Versioned, live: Live): Specimen {
  if (live.problem) throw new BackstepError(live.problem.code, live.problem.params);
  const read: Specimen['read'] = async (files) =>
    new Map(
      files.map(({ name, hash, link }) => {
        const bytes = readBytes(path.join(folder, name), link);
        // A result is filed under the hash, so it must come from exactly those bytes.
        if (sha256(bytes) !== hash) throw new BackstepError('changed-while-read', { path: name });
        return [hash, bytes];
      }),
    );
  // A shared folder is never walked, so what the text mentions is looked for one by one.
  const mentioned =
    shared && fileIn(live.tree, entry) ? mentionedPaths(decodeText(readFileSync(path.join(folder, entry)))) : [];
  const held = new Set(live.tree.map(({ name }) => name.toLowerCase()));
  const beside = mentioned.flatMap((name) => {
    const stat = held.has(name.toLowerCase()) ? undefined : statOf(path.join(folder, name));
    return stat ? [stat.isDirectory() ? `${name}/` : name] : [];
  });
  return { folder: path.basename(folder), entry, tree: live.tree, others: [...live.leftAlone, ...beside], read };
}

export function currentEdition(history: SkillHistory): Edition {
  const { skill, live, current } = history;
  if (skill.modifiedAt === null) throw new BackstepError('no-current-version', { name: skill.name });
  const version = current?.version ?? null;
  const named = { ref: `${skill.id}@current`, name: skill.name, label: version?.id ?? 'current' };
  return { ...liveSpecimen(skill, live), ...named, folder: skill.name, whole: true, history, version };
}

/** Whether it is what its skill holds now. */
export function isCurrent({ history, tree }: Edition): boolean {
  return !!history && digestOf(tree) === digestOf(history.live.tree);
}

/** A version that holds only the main file borrows today's other files, as a rollback to it would leave them. */
export function versionEditions(ctx: Context, history: SkillHistory, versions: Version[]): Edition[] {
  const { skill, live } = history;
  const today = live.problem || skill.modifiedAt === null ? null : currentEdition(history);
  const read = readerOf(ctx, history, today, versions);
  return versions.map((version) => {
    if (version.problem) throw new BackstepError(version.problem.code, version.problem.params);
    const whole = version.scope !== 'entry';
    const own = {
      folder: skill.name,
      entry: skill.entry,
      tree: version.tree,
      others: whole ? (today?.others ?? []) : null,
      read,
    };
    const edition = {
      ...own,
      ref: `${skill.id}@${version.id}`,
      name: skill.name,
      label: version.id,
      whole,
      history,
      version,
    };
    return whole || !today ? edition : borrowing(edition, today);
  });
}

/** The main file of `edition` among the other files of `lender`. */
export function borrowing(edition: Edition, lender: Edition): Edition {
  const main = edition.tree.filter(({ name }) => name === edition.entry);
  const read: Specimen['read'] = async (files) => {
    const own = files.filter(({ name }) => name === lender.entry);
    return new Map([
      ...(await edition.read(own.length > 0 ? main : [])),
      ...(await lender.read(files.filter((file) => !own.includes(file)))),
    ]);
  };
  const tree = toTree([
    ...main.map((file) => ({
      ...file,
      name: lender.entry,
      mode: fileIn(lender.tree, lender.entry)?.mode ?? file.mode,
    })),
    ...lender.tree.filter(({ name }) => name !== lender.entry),
  ]);
  return {
    ...edition,
    folder: edition.folder ?? lender.folder,
    entry: lender.entry,
    tree,
    others: lender.others,
    read,
  };
}

/** Starting git costs more than scoring a version, so what is read for one is joined by what the next ones will need. */
function readerOf(ctx: Context, { skill }: SkillHistory, today: Edition | null, versions: Version[]): Specimen['read'] {
  const onDisk = new Map(today?.tree.map((file) => [file.hash, file]));
  const inGit = (files: Tree): Tree => files.filter(({ oid, hash }) => oid && !onDisk.has(hash));
  const queue = inGit(versions.flatMap((version) => (version.problem ? [] : version.tree)));
  let batch = new Map<string, Buffer>();
  return async (files) => {
    const missing = inGit(files).find(({ hash }) => !batch.has(hash));
    if (missing && skill.git) {
      let room = BATCH_BYTES;
      const ahead = queue.slice(queue.indexOf(missing) + 1).filter(({ size }) => {
        room -= size;
        return room > 0;
      });
      batch = await readFromGit(ctx, skill, skill.git.repo, [...inGit(files), ...ahead]);
    }
    const live = await today?.read(files.flatMap(({ hash }) => onDisk.get(hash) ?? []));
    return new Map(files.map(({ hash }) => [hash, live?.get(hash) ?? batch.get(hash) ?? loadBytes(ctx, hash)]));
  };
}
