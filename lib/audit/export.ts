import { type EntryRow, selectEntriesAfter } from '@/db/queries/audit';
import { type ChainRow, openChain } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import type { Project } from '../projects/project';
import { listProjects } from '../projects/registry';
import { chainEnd } from './append';
import { checkChain, checkChains } from './chains';
import type { Filter } from './filter';
import { headOf, signHead } from './head';
import { linesOf } from './lines';
import { entryPages } from './list';
import type { Entry } from './read';
import { affectedIn, localName } from './subject';

const PAGE = 500;

/** This machine's chain, checked, so that a head signed next tells of any break. */
export async function checkedOwnChain(ctx: Context, project: Project, whole = false): Promise<ChainRow> {
  await checkChain(ctx, openChain(ctx.db, project.id, 'own'), whole);
  return openChain(ctx.db, project.id, 'own');
}

/** The rows after `after` and up to `last`. */
export function* rowPages(ctx: Context, chain: ChainRow, after: number, last: number): Generator<EntryRow[]> {
  for (let at = after; at < last;) {
    const rows = selectEntriesAfter(ctx.db, chain.id, at, PAGE).filter(({ seq }) => seq <= last);
    if (rows.length > 0) yield rows;
    at = rows.at(-1)?.seq ?? last;
  }
}

/** A signed head, then every entry up to it. Private details stay behind. */
export async function* exportChain(ctx: Context, project: Project): AsyncGenerator<string> {
  const chain = await checkedOwnChain(ctx, project, true);
  const end = chainEnd(ctx, chain);
  yield await signHead(ctx, await headOf(ctx, project, chain, end));
  for (const rows of rowPages(ctx, chain, 0, end.count)) yield linesOf(rows);
}

type Value = string | number | boolean | null | undefined;

const COLUMNS: Record<string, (entry: Entry, projects: Map<string, string>) => Value> = {
  time: ({ time }) => (Date.parse(time) === 0 ? null : time),
  project: ({ projectId }, projects) => projects.get(projectId),
  source: ({ source }) => source,
  actor: ({ actor }) => actor?.name,
  email: ({ actor }) => actor?.email,
  channel: ({ channel }) => channel,
  client: ({ client }) => client,
  action: ({ action }) => action,
  kind: ({ subject }) => subject.kind,
  subject: localName,
  path: ({ subject }) => subject.path,
  from: ({ from }) => from,
  to: ({ to }) => to,
  reason: ({ reason }) => reason,
  outcome: ({ outcome }) => outcome,
  cause: ({ code }) => code,
  warnings: ({ warnings }) => warnings?.join(' '),
  score_before: ({ score }) => score?.before,
  score_after: ({ score }) => score?.after,
  hard: ({ hard }) => hard ?? false,
  cost: ({ cost }) => cost,
  backup: ({ backup }) => backup,
  undone: ({ undoneBy }) => undoneBy !== null,
  reviewed: ({ reviewed }) => reviewed,
  doubt: ({ mark, misnamed, unconfirmed }) =>
    [mark, misnamed && 'misnamed', unconfirmed && 'unconfirmed'].filter(Boolean).join(' '),
  operation: ({ operation }) => operation,
  entry: ({ seq }) => seq,
  hash: ({ hash }) => hash,
  actor_source: ({ actor }) => actor?.source,
  signer: ({ signer }) => signer,
  also_changed: (entry) => affectedIn(entry).join(', '),
};

/**
 * A spreadsheet runs a cell that starts with one of `=+-@`, so an apostrophe goes before it. Where the list separator
 * is a semicolon or a tab, a cell can also start after one of those, or after a line end.
 */
export function csvCell(value: Value): string {
  if (typeof value !== 'string') return String(value ?? '');
  const inert = value.replace(/[^\P{Cc}\t\n\r]/gu, '\uFFFD').replace(/(?<=^|[;\t\n\r])(?=[ "]*[=+\-@＝＋－＠])/g, "'");
  return /[",;\s]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** What the filter matches, newest first. Excel needs the byte order mark to read UTF-8. */
export async function* exportCsv(ctx: Context, filter: Filter): AsyncGenerator<string> {
  await checkChains(ctx, filter.projects, { whole: true });
  const projects = new Map(listProjects(ctx).map(({ id, name }) => [id, name]));
  const columns = Object.values(COLUMNS);
  yield `\uFEFF${Object.keys(COLUMNS).join(',')}\r\n`;
  for (const entries of entryPages(ctx, filter))
    yield entries.map((entry) => `${columns.map((column) => csvCell(column(entry, projects))).join(',')}\r\n`).join('');
}
