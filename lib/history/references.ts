import path from 'node:path';
import { unique } from '../collections';
import { isSafePath } from '../files/paths';

const LINK =
  /\]\(\s*(?:<([^<>\n]{1,500})>|([^\s()<>]{1,500}))[^()\n]{0,500}\)|^ {0,3}\[[^\]\n]{1,200}\]:[ \t]+(\S{1,500})/gm;
const CODE_SPAN = /`([^`\n]{1,500})`/g;
const FENCED = /^[ \t]*(`{3,}|~{3,})/;
const PATH_WORD = /[^\s`'"<>()*,;|=!?@\u3000-\u303f\uff00-\uffef]+/g;
/** How agents spell "this skill's folder". */
const FOLDER_VARIABLE = /^(?:\$?\{\w+\}|\$\w+)\//;

function inFolder(reference: string): string[] {
  const name = path.posix.normalize(reference.replace(FOLDER_VARIABLE, '').replace(/#.*/s, ''));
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
  const prose = text.split('\n').filter((line) => {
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

/** Everything in `text` that could be the path of a file in the folder. The caller keeps those that are. */
export function mentionedPaths(text: string): string[] {
  const spans = [...text.matchAll(CODE_SPAN)].map((match) => match[1] ?? '');
  const words = (text.match(PATH_WORD) ?? [])
    .filter((word) => word.length <= 500)
    .map((word) => word.replace(/[.:]$/, ''));
  return unique(unique([...linksIn(text), ...spans, ...words.filter((word) => /[./]/.test(word))]).flatMap(inFolder));
}
