import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { withoutHidden } from './security/hidden';
import { anyOf } from './text';

export interface Secret {
  start: number;
  end: number;
  /** Who issued it. Null where only the name beside it says that it is a secret. */
  issuer: string | null;
}

type Scanner = Extract<(typeof rules)[number], { create: object }>;
type Context = Parameters<Scanner['create']>[0];
type Source = Parameters<NonNullable<ReturnType<Scanner['create']>['file']>>[0];

export const MASK = '[secret]';

// The comment filter would let a skill switch the scan off. The GCP rule opens files by itself, and its keys are found
// as private keys anyway. The two rules for addresses report sample passwords, which IN_ADDRESS tells apart.
// Stripe's reports test keys, which move no money.
const LEFT_OUT = /gcp|basicauth|connection-string|stripe/;
const SCANNERS = rules.filter(({ meta }) => meta.type === 'scanner' && !LEFT_OUT.test(meta.id)) as Scanner[];

const FORMATS: [issuer: string, format: RegExp][] = [
  ['stripe', /\b[rs]k_live_[A-Za-z0-9]{20,200}/g],
  ['google', /\bAIza[\w-]{35}/g],
  ['api', /\bsk-(?:[a-z0-9]{2,8}-){0,2}[A-Za-z0-9]{32}[\w-]{0,200}/g],
];
const NAMED =
  /(?:pass(?:word|wd|phrase)|secret(?:[_-]?key)?|(?<!publickey)token|(?:api|access|account|private)[_-]?key|contraseña|密码|密钥|パスワード)["'`*]{0,2}[ \t]{0,3}(?:[:=：]|is\b|(?<= )(?=["`]))[ \t*]{0,4}(["'`]?)([!#-&(-+\--:<-_a-~]{8,200})|Bearer ([\w.~+/=-]{24,2000})/gi;
const IN_ADDRESS = /:\/\/[\w.%-]{0,64}:([^\s@/]{8,200})@(?!localhost|127\.|[\w.-]{0,60}example\b)[\w-]{1,63}\.\w/g;
const STAND_IN = anyOf(
  /example|sample|placeholder|your|dummy|fake|test|mock|demo|change|replace|redacted|^p[a@]ssw[o0]rd/,
  /^(?=[\w-]*$).*(?:secret|passw|token|api.?key)/,
  /xxx|\*\*\*|\.\.\.|12345|abc123|abcde|(.)\1{5}|[<>{}[\]()\\]|^[$%@/~.]|^op:|\/\$|:\/\//,
);
const PUBLISHED_EXAMPLE = /EXAMPLE|example|your|YOUR|[xX]{6}|0{8}|1234567|abcdefg|[Aa]1[Bb]2[Cc]3/;

/** In order, and none overlapping another. */
export async function findSecrets(text: string): Promise<Secret[]> {
  const found = [...(await bySecretlint(text)), ...byFormat(text), ...byName(text)].sort((a, b) => a.start - b.start);
  const merged: Secret[] = [];
  for (const secret of found) {
    const last = merged.at(-1);
    if (!last || secret.start >= last.end) merged.push(secret);
    else Object.assign(last, { end: Math.max(last.end, secret.end), issuer: last.issuer ?? secret.issuer });
  }
  return merged;
}

/** The text with a placeholder for each secret. Every line keeps its number. */
export async function maskSecrets(written: string): Promise<string> {
  // An invisible character may split a secret. A text with no secret is left whole.
  const text = withoutHidden(written);
  const secrets = await findSecrets(text);
  if (!secrets.length) return written;
  const masked = secrets.map(
    ({ start, end }, at) =>
      text.slice(secrets[at - 1]?.end ?? 0, start) + MASK + text.slice(start, end).replace(/[^\r\n]/g, ''),
  );
  return masked.join('') + text.slice(secrets.at(-1)?.end ?? 0);
}

/** The rules are called directly: secretlint's runner keeps timing marks of every run for the life of the process. */
async function bySecretlint(text: string): Promise<Secret[]> {
  const found: Secret[] = [];
  const source = { content: text, filePath: 'text.md', ext: '.md' } as Source;
  const pending: unknown[] = [];
  for (const scanner of SCANNERS) {
    const context: Context = {
      sharedOptions: {},
      createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
      ignore: () => {},
      report: ({ range: [from, to], message }) => {
        // An AWS secret key is reported with its own length, at the offset of the name before it.
        const start = message.messageId === 'AWSSecretAccessKey' ? text.indexOf(message.data.KEY, from) : from;
        const end = start + to - from;
        if (message.messageId !== 'AWSAccountID' && isIssued(text.slice(start, end)))
          found.push({ start, end, issuer: scanner.meta.id.replace('@secretlint/secretlint-rule-', '') });
      },
    };
    pending.push(scanner.create(context, { enableIDScanRule: true }).file?.(source));
  }
  await Promise.all(pending.filter(Boolean));
  return found;
}

/** Documentation shows tokens of the right shape, filled with words or one letter. */
function isIssued(value: string): boolean {
  return value.length > 200 || (!PUBLISHED_EXAMPLE.test(value) && !/^[a-z-]+$/.test(value));
}

function byFormat(text: string): Secret[] {
  return FORMATS.flatMap(([issuer, format]) =>
    [...text.matchAll(format)]
      .filter(([value]) => isIssued(value))
      .map(({ index, 0: value }) => ({ start: index, end: index + value.length, issuer })),
  );
}

function byName(text: string): Secret[] {
  const named = [...text.matchAll(NAMED)].map((match) => ({ match, value: match[2] ?? match[3], quoted: !!match[1] }));
  const inAddress = [...text.matchAll(IN_ADDRESS)].map((match) => ({ match, value: match[1], quoted: true }));
  return [...named, ...inAddress].flatMap(({ match, value = '', quoted }) => {
    const start = match.index + match[0].lastIndexOf(value);
    return looksChosen(value, quoted) ? [{ start, end: start + value.length, issuer: null }] : [];
  });
}

/** Whether a value is a password, as against a stand-in for one or the name of a variable that holds one. */
function looksChosen(value: string, quoted: boolean): boolean {
  if (STAND_IN.test(value) || !/\d/.test(value) || !/[a-z]/i.test(value)) return false;
  const words = /^(?:(?:[a-z]+\d{0,3}|[A-Z]+\d{0,3}|\d+)[_.:/-])+(?:[a-z]+\d{0,3}|[A-Z]+\d{0,3}|\d+)$/.test(value);
  return (
    !words && !/^0x/.test(value) && (quoted || !/^[a-z_]+\d{0,3}[a-z_]*\.?$|^[a-z_]\w*\.[a-z_][\w.]*$/i.test(value))
  );
}
