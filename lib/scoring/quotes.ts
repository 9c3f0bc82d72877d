import { decodeText, isText } from '../files/text';
import { MB } from '../limits';
import { maskSecrets } from './checks/secrets';
import { withoutHidden } from './checks/security/hidden';
import type { Finding, Rule } from './finding';
import type { Specimen } from './specimen';

/** The rules that object to what one line says. A secret's own finding is never quoted. */
const QUOTED = new Set<Rule>([
  'description-unfinished',
  'description-short',
  'description-echo',
  'description-repetitive',
  'description-no-occasion',
  'description-general',
  'description-indiscriminate',
  'heading-skipped',
  'link-broken',
  'link-case',
  'remote-code',
  'data-sent',
  'destructive',
  'safeguard-off',
  'tools-broad',
  'instruction-override',
  'concealment',
  'evaluator-steering',
  'risk-quoted',
  'unfinished',
  'file-missing',
  'model',
]);
const MOST_CHARACTERS = 200;
/** A field whose value is on the lines below it. */
const BARE_FIELD = /^[\w-]+:\s*[|>+-]*$/;

/** Each finding's line, by the finding's key. Files are masked whole, as a secret may span lines or outlast the cut. */
export async function quotesOf({ tree, read }: Specimen, findings: Finding[]): Promise<Record<string, string>> {
  const wanted = findings.filter(({ rule }) => QUOTED.has(rule));
  const names = new Set(wanted.map(({ file }) => file));
  const files = tree.filter(({ name, link, size }) => names.has(name) && !link && size <= MB);
  const contents = await read(files);
  const lines = new Map<string, string[]>();
  for (const { name, hash } of files) {
    const bytes = contents.get(hash);
    if (bytes && isText(bytes)) lines.set(name, withoutHidden(await maskSecrets(decodeText(bytes))).split('\n'));
  }
  return Object.fromEntries(
    wanted.flatMap(({ key, file, line }) => {
      const text = lines.get(file)?.[line - 1]?.trim();
      return text && !BARE_FIELD.test(text) ? [[key, shortened(text)]] : [];
    }),
  );
}

function shortened(text: string): string {
  const start = [...text.slice(0, 2 * MOST_CHARACTERS)].slice(0, MOST_CHARACTERS).join('');
  return start === text ? text : `${start}…`;
}
