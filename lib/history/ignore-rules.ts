import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Context } from '../context';
import { ancestorsOf, isUnder, joinPath, parentOf, relativeTo, stripFolder } from '../files/paths';
import { readRegularFile, realPathOf } from '../files/read';
import { decodeText } from '../files/text';
import { configFlag, userFile } from '../git/config';
import type { Repo } from '../git/repo';
import { LIMITS } from '../limits';
import type { Versioned } from './version';

/** A longer rule names no file, and may be more than a regular expression can hold. */
const LONGEST_PATH = 4096;

/** Takes a path inside the folder; a folder's ends in a slash. */
export type IsIgnored = (name: string) => boolean;

/** The rules of one ignore file, and the folder that they are relative to. */
interface Level {
  folder: string;
  lines: string[];
  rules: Ignore;
}

/** The ignore files that have been read, for a caller that looks at many folders in one go. */
export type RulesRead = Map<string, Level[]>;

/**
 * Git's ignore rules for a versioned folder, less those that cover the folder or its main file: many people ignore
 * `.claude/`, and their skills still have histories. `git check-ignore` cannot be asked to leave a rule out.
 * `overrides` gives `.gitignore` files other contents than they have on disk, by name.
 */
export function ignoreRules(
  ctx: Context,
  subject: Versioned,
  repo: Repo | null,
  { overrides, read = new Map() }: { overrides?: Map<string, string>; read?: RulesRead | undefined } = {},
): IsIgnored {
  const root = repo?.root ?? subject.folder;
  const folder = relativeTo(root, subject.folder);
  const options = {
    ignorecase: repo ? configFlag(repo.config, 'core.ignorecase', false) : false,
    allowRelativePaths: true,
  };
  const toLevel = (at: string, lines: string[]): Level => ({ folder: at, lines, rules: ignore(options).add(lines) });
  const readLevel = (at: string): Level => {
    const override = isUnder(folder, at) ? overrides?.get(stripFolder(folder, joinPath(at, '.gitignore'))) : undefined;
    return toLevel(at, linesOf(override ?? textOf(path.join(root, at, '.gitignore'))));
  };

  const entry = joinPath(folder, subject.entry);
  const above = ancestorsOf(entry).slice(1);
  const key = [root, ...above].join('\0');
  const shared = read.get(key) ?? [
    ...above.map(readLevel),
    ...repositoryWideFiles(ctx, repo).map((file) => toLevel('', linesOf(textOf(file)))),
  ];
  read.set(key, shared);
  let outer = [readLevel(parentOf(entry)), ...shared];
  if (decide(outer, entry)) {
    const covers = (level: Level, line: string): boolean => decide([toLevel(level.folder, [line])], entry);
    outer = outer.map((level) =>
      toLevel(
        level.folder,
        level.lines.filter((line) => !covers(level, line)),
      ),
    );
  }

  const chains = new Map([[folder, outer]]);
  const levelsFor = (at: string): Level[] => {
    const chain = chains.get(at) ?? [readLevel(at), ...levelsFor(parentOf(at))];
    chains.set(at, chain);
    return chain;
  };
  return (name) => {
    const file = joinPath(folder, name);
    return decide(levelsFor(parentOf(file.replace(/\/$/, ''))), file);
  };
}

/** The nearest file with an opinion decides. */
function decide(levels: Level[], file: string): boolean {
  for (const level of levels) {
    if (level.lines.length === 0) continue;
    const { ignored, unignored } = level.rules.test(stripFolder(level.folder, file));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function repositoryWideFiles(ctx: Context, repo: Repo | null): string[] {
  if (!repo) return [];
  const personal = userFile(ctx, 'ignore', repo.config.get('core.excludesfile'), repo.root);
  return [excludeFileOf(repo), realPathOf(personal) ?? personal];
}

export function excludeFileOf(repo: Repo): string {
  return path.join(repo.commonDir, 'info', 'exclude');
}

function textOf(file: string): string {
  const bytes = readRegularFile(file, LIMITS.ignoreFileBytes);
  return bytes ? decodeText(bytes) : '';
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line !== '' && line.length <= LONGEST_PATH && !line.startsWith('#'));
}
