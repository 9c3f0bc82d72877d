import type { Notice } from '@/lib/errors';
import { t } from '@/messages';
import { explain } from '@/messages/explain';

const CONTROL = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Names and notes come from files and commits. Their control characters are shown, never obeyed. */
export function printable(text: string): string {
  return text.replace(CONTROL, (character) =>
    /[\t\n\r]/.test(character) ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A list is passed whole: spread into arguments, a long one overflows the stack. */
type Lines = (string | string[])[];

export function print(...lines: Lines): void {
  process.stdout.write(`${lines.flat().map(printable).join('\n')}\n`);
}

export function printAside(...lines: Lines): void {
  process.stderr.write(`${lines.flat().map(printable).join('\n')}\n`);
}

/** A file's text: exact when it is piped or redirected, harmless in a terminal. */
export function printFile(text: string): void {
  if (process.stdout.isTTY) print(text.split('\n'));
  else process.stdout.write(text);
}

export function printJson(value: unknown): void {
  const json = JSON.stringify(value, null, 2);
  process.stdout.write(
    `${json.replace(CONTROL, (character) => (character === '\n' ? character : printable(character)))}\n`,
  );
}

export function noticeLines(mark: string, notice: Notice): string[] {
  const { message, hint } = explain(t, notice);
  return [`${mark} ${message}`, ...(hint ? [`  ${hint}`] : [])];
}

export function warn(notices: Notice[]): void {
  if (notices.length > 0) printAside(notices.flatMap((notice) => noticeLines('!', notice)));
}

/** Local time, to the minute. */
export function formatTime(time: number | string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

/** A copy in which every time that was a number is ISO 8601. */
export function dated(value: object): object {
  const isTime = (key: string, each: unknown): each is number =>
    ['time', 'changedAt'].includes(key) && typeof each === 'number';
  return JSON.parse(JSON.stringify(value, (key, each) => (isTime(key, each) ? isoTime(each) : each)));
}
