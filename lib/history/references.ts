import path from 'node:path';
import { unique } from '../collections';
import { withLf } from '../files/line-ends';
import { isSafePath, parentOf } from '../files/paths';
import { decodeText } from '../files/text';
import { LIMITS } from '../limits';

const LINK =
  /\]\(\s*(?:<([^<>\n]{1,500})>|([^\s()<>]{1,500})(?![^\s()<>]))[^()\n]{0,500}\)|^ {0,3}\[[^\]\n]{1,200}\]:[ \t]+(\S{1,500})/gm;
const CODE_SPAN = /`([^`\n]{1,500})`/g;
const FENCED = /^[ \t]*(````*|~~~~*)/;
const PATH_WORD = /[^\s`'"<>()*,;|=!?@\u3000-\u303f\uff00-\uffef]+/g;
/** How agents spell "this skill's folder". */
const FOLDER_VARIABLE = /^(?:\$?\{\w+\}|\$\w+)\//;
/** Pages and scripts send an agent on to other files. Data such as package.json would bring in the whole project. */
const LEADS_ON = /\.(?:mdx?|markdown|rst|txt|(?:ba|z)?sh|ps1|py|[cm]?[jt]s|rb|pl)$|(?:^|\/)[^./]+$/i;

function inFolder(reference: string, from = ''): string[] {
  const bare = reference.replace(FOLDER_VARIABLE, '').replace(/#.*/s, '');
  const name = path.posix.normalize(from ? `${from}/${bare}` : bare);
  return isSafePath(name) && !/^[a-z][a-z0-9+.-]*:/i.test(name) ? [name] : [];
}

function unescapeUrl(url: string): string {
  return url.replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

function linksIn(text: string): string[] {
  return [...text.matchAll(LINK)].map((match) => unescapeUrl(match[1] ?? match[2] ?? match[3] ?? ''));
}

function withoutCode(text: string): string {
  let fence = '';
  const prose = withLf(text)
    .split('\n')
    .filter((line) => {
      const mark = FENCED.exec(line)?.[1];
      const inside = fence !== '';
      if (mark && (!inside || mark.startsWith(fence))) fence = inside ? '' : mark;
      return !inside && !mark;
    });
  return prose.join('\n').replace(CODE_SPAN, '');
}

/** Where the Markdown links in `text` lead, of those that stay inside the folder. Examples in code are not links. */
export function linkedPaths(text: string): string[] {
  return unique(linksIn(withoutCode(text)).flatMap((link) => inFolder(link.replace(/(?<=.)\/$/, ''))));
}

/**
 * Everything in `text` that could be the path of a file in the folder, counted from its top or from `file`, which holds
 * the text. The caller keeps those that are.
 */
export function mentionedPaths(text: string, file = ''): string[] {
  const spans = [...text.matchAll(CODE_SPAN)].map((match) => match[1] ?? '');
  const words = (text.match(PATH_WORD) ?? [])
    .filter((word) => word.length <= 500)
    .map((word) => word.replace(/[.:]$/, ''));
  const references = unique([...linksIn(text), ...spans, ...words.filter((word) => /[./]/.test(word))]);
  return unique(unique(['', parentOf(file)]).flatMap((from) => references.flatMap((each) => inFolder(each, from))));
}

/**
 * `entry`, the files that it mentions, and those that they mention in turn. `spellingsOf` gives the files that have a
 * name in any letter case: where none has it exactly, an agent on macOS or Windows still opens the others.
 */
export function filesReached(
  entry: string,
  mentionsIn: (name: string) => string[],
  spellingsOf: (name: string) => string[],
): string[] {
  const reached = new Set([entry]);
  for (const name of reached) {
    for (const mention of name === entry || LEADS_ON.test(name) ? mentionsIn(name) : []) {
      const spellings = spellingsOf(mention);
      for (const file of spellings.includes(mention) ? [mention] : spellings) reached.add(file);
    }
  }
  return [...reached];
}

/** What a file mentions. A compiled program, or a file larger than a main file may be, mentions nothing. */
export function mentionsOf(name: string, bytes: Buffer): string[] {
  const isProgram = !path.posix.extname(name) && bytes.includes(0);
  return isProgram || bytes.length > LIMITS.skillFileBytes ? [] : mentionedPaths(decodeText(bytes), name);
}
