import { baseName, isSafePath, parentOf } from '../../files/paths';
import { linkedPaths, mentionedPaths } from '../../history/references';
import type { SkillContent } from '../finding';
import type { Block } from './markdown';

export interface DeadReference {
  path: string;
  line: number;
  /** A Markdown link, as against a path in a sentence or a command. */
  linked: boolean;
  /** The file that is meant, if only the letter case differs. */
  meant: string | null;
}

/** A path in a sentence may be in the user's project. Under these folders it is taken to be the skill's own. */
const CONVENTIONAL = /^(?:scripts|references?|assets|resources)\//;
const FILE_NAME = /\.[a-z][a-z0-9]{0,7}$/i;
const STAND_IN = /[{}$*<>[\]…]|\.\.\.|^~|(?:^|\/)(?:path\/to|your[-_]|my[-_]|foo\b|xxx)/i;
/** So is one under the skill's own variable, one imported with `@`, and a page that the reader is sent to. */
const POINTED_AT =
  /(?:\{baseDir\}\/|\$\{?(?:CLAUDE_)?SKILL_DIR\}?\/)([\w./-]{1,200})|(?:(?:^|\s)@|(?:\b(?:see|read|consulta|lee) |参[见考阅] ?|详见 ?|阅读 ?)[`*]{0,2})(?:\.\/)?([\w-][\w/-]{0,200}\.md)\b/gi;
const PROJECT_PAGE = /(?:^|\/)(?:readme|claude|agents|gemini|skill|contributing|changelog|memory)\.md$|^docs\//i;
const UNDER_ANOTHER_VARIABLE = /\$\{?(?!(?:CLAUDE_)?SKILL_DIR)\w{1,60}\}?\/\S*/g;
const MAY_HOLD_PATH = /[\w}]\/|\]\(|\]:|\.md/;
const MOST_LINES = 5000;

/** What the main file refers to and the folder lacks, each path once. */
export function deadReferences({ files, others }: SkillContent, blocks: Block[]): DeadReference[] {
  if (others === null) return [];
  const present = withFolders([...files.map(({ name }) => name), ...others]);
  const byLowerCase = new Map([...present].map((name) => [name.toLowerCase(), name]));
  const shortNames = new Set([...present].map(baseName));
  // Nothing is known of what lies behind a link, or in a folder that was not read.
  const unread = [...others, ...files.filter(({ link }) => link).map(({ name }) => name)];
  const isOwn = (path: string) => CONVENTIONAL.test(path) || (path.includes('/') && present.has(parentOf(path)));
  const dead = new Map<string, DeadReference>();
  for (const { text, line, code } of linesWithPaths(blocks)) {
    const links = code ? [] : linkedPaths(text).filter((path) => /[./]/.test(path));
    const pointed = [...text.matchAll(POINTED_AT)].flatMap(([, own, page]) => own ?? (code ? [] : (page ?? [])));
    const mentions = [
      ...mentionedPaths(text.replace(UNDER_ANOTHER_VARIABLE, '')).filter(isOwn),
      ...pointed.filter((path) => isSafePath(path) && !PROJECT_PAGE.test(path) && !shortNames.has(path)),
    ].filter(isFileName);
    for (const path of [...links, ...mentions]) {
      const linked = links.includes(path);
      if (present.has(path) || STAND_IN.test(path) || (dead.has(path) && (dead.get(path)?.linked || !linked))) continue;
      if (unread.some((name) => path.startsWith(`${name}/`))) continue;
      dead.set(path, { path, line, linked, meant: byLowerCase.get(path.toLowerCase()) ?? null });
    }
  }
  return [...dead.values()];
}

function isFileName(path: string): boolean {
  return FILE_NAME.test(baseName(path)) && !/\s/.test(path);
}

function withFolders(names: string[]): Set<string> {
  const all = new Set<string>();
  for (const name of names) for (let at = name; at && !all.has(at); at = parentOf(at)) all.add(at);
  return all;
}

function linesWithPaths(blocks: Block[]): { text: string; line: number; code: boolean }[] {
  const lines = blocks.flatMap(({ kind, text, line, last }) => {
    if (!MAY_HOLD_PATH.test(text)) return [];
    const own = text.replace(/\n$/, '').split('\n');
    const first = kind === 'code' && last - line >= own.length ? line + 1 : line;
    return own.map((each, at) => ({ text: each.slice(0, 4000), line: first + at, code: kind === 'code' }));
  });
  return lines.filter(({ text }) => MAY_HOLD_PATH.test(text)).slice(0, MOST_LINES);
}
