import { once } from 'node:events';
import { acknowledgeBreaks, requireOpenBreak } from '@/lib/audit/acknowledge';
import { isBroken } from '@/lib/audit/breaks';
import { type Chain, chainsIn, checkChains, describeChain } from '@/lib/audit/chains';
import { entryDetail, remarkOn } from '@/lib/audit/detail';
import { exportChain, exportCsv } from '@/lib/audit/export';
import { type Filter, type FilterText, readFilter } from '@/lib/audit/filter';
import { listEntries } from '@/lib/audit/list';
import type { Entry } from '@/lib/audit/read';
import { localName } from '@/lib/audit/subject';
import { BackstepError } from '@/lib/errors';
import { shortId } from '@/lib/operations/store';
import { listProjects } from '@/lib/projects/registry';
import { gatherEntries } from '@/lib/trail/gather';
import { t } from '@/messages';
import {
  actionLabel,
  actorLabel,
  causeLabel,
  chainLabel,
  changeLabel,
  entryTags,
  originLabel,
  subjectName,
  targetLabel,
} from '@/messages/audit';
import { explain } from '@/messages/explain';
import { listOf, projectLabel } from '@/messages/labels';
import type { Flags } from '../flags';
import { type Invocation, invoke } from '../invocation';
import { formatTime, print, printAside, printFile, printJson } from '../output';
import { type Cell, tableLines } from '../table';

type FilterOptions = Omit<FilterText, 'q'> & { all?: true; search?: string };

export async function filterOf(
  { ctx, projects }: Invocation,
  { all, search, ...text }: FilterOptions,
): Promise<Filter> {
  const ids = (all ? listProjects(ctx) : projects).map(({ id }) => id);
  const filter = readFilter(ctx, ids, { ...text, q: search });
  await gatherEntries(ctx, filter);
  await checkChains(ctx, ids);
  return filter;
}

/** A list from a log that is broken, or could not all be read, must not pass for the whole truth. */
function warnOf(chains: Chain[]): void {
  for (const chain of chains)
    for (const each of [...chain.breaks, ...chain.remarks.filter(({ code }) => code !== 'log-unchained')])
      printAside(`! ${chainLabel(t, chain)}: ${explain(t, each).message}`);
}

export function projectNames({ ctx }: Invocation): Map<string, string> {
  return new Map(listProjects(ctx).map((project) => [project.id, projectLabel(t, project)]));
}

export function entryJson(entry: Entry, projects: Map<string, string>): object {
  return {
    ...entry,
    project: projects.get(entry.projectId),
    subject: { ...entry.subject, name: localName(entry, projects) },
    target: entry.target?.id ?? null,
    actor: entry.actor?.name ?? null,
    actorEmail: entry.actor?.email ?? null,
    actorSource: entry.actor?.source ?? null,
    cause: causeLabel(t, entry),
  };
}

export async function list(flags: Flags, { limit, ...options }: FilterOptions & { limit: number }): Promise<void> {
  const invocation = await invoke(flags);
  const filter = await filterOf(invocation, options);
  warnOf(chainsIn(invocation.ctx, filter.projects).map(describeChain));
  const { entries, next } = listEntries(invocation.ctx, filter, { limit });
  const projects = projectNames(invocation);

  if (flags.json)
    return printJson({ entries: entries.map((entry) => entryJson(entry, projects)), more: next !== null });
  if (entries.length === 0) return print(t(Object.keys(options).length > 0 ? 'cli.audit.noMatches' : 'cli.noEntries'));
  const header = (
    ['entry', 'operation', 'date', 'project', 'action', 'subject', 'change', 'actor', 'outcome', 'reason'] as const
  ).map((column) => t(`common.column.${column}`));
  const rows = entries.map((entry): Cell[] => [
    entry.id,
    entry.source === 'own' && !entry.about ? shortId(entry.operation) : null,
    Date.parse(entry.time) ? formatTime(entry.time) : null,
    projects.get(entry.projectId) ?? null,
    actionLabel(t, entry.action),
    subjectName(entry, projects),
    targetLabel(t, entry) ?? changeLabel(t, entry),
    entry.actor ? `${actorLabel(t, entry)} (${originLabel(t, entry)})` : originLabel(t, entry),
    listOf(t, [t(`common.outcome.${entry.outcome}`), ...entryTags(entry).map((tag) => t(`common.tag.${tag}`))]),
    [entry.reason, causeLabel(t, entry)].filter(Boolean).join(' · ') || null,
  ]);
  print(await tableLines(header, rows), next ? ['', t('cli.moreEntries')] : []);
}

export async function exportEntries(
  flags: Flags,
  { format, ...options }: FilterOptions & { format: 'csv' | 'jsonl' },
): Promise<void> {
  const [given] = Object.keys(options);
  // Only a whole chain can be verified.
  if (format === 'jsonl' && given) throw new BackstepError('usage-conflict', { what: `--format jsonl, --${given}` });
  const invocation = await invoke(flags);
  const { ctx, project } = invocation;
  const filter = format === 'csv' ? await filterOf(invocation, options) : undefined;
  for await (const text of filter ? exportCsv(ctx, filter) : exportChain(ctx, project)) {
    printFile(process.stdout.isTTY ? text.trimEnd() : text);
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }
  const chains = chainsIn(ctx, filter?.projects ?? [project.id]).filter(({ source }) => filter || source === 'own');
  warnOf(chains.map(describeChain));
  // Such an export will not verify.
  if (!filter && chains.some(isBroken)) process.exitCode = 1;
}

export async function remark(flags: Flags, id: number, kind: 'note' | 'review', text?: string): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx } = invocation;
  const { entry } = entryDetail(ctx, id);
  if (!flags.dryRun) await remarkOn(ctx, id, kind, text);
  if (flags.json) return printJson({ entry: id, outcome: flags.dryRun ? 'planned' : 'done' });
  const what = `${actionLabel(t, entry.action)}, ${subjectName(entry, projectNames(invocation))}`;
  print(flags.dryRun ? t('cli.dryRun') : `✓ ${t(`cli.audit.${kind}Added`, { id: String(id), what })}`);
}

export async function acknowledge(flags: Flags, id: number, note: string): Promise<void> {
  const { ctx, projects } = await invoke(flags);
  const chain = requireOpenBreak(
    ctx,
    projects.map((project) => project.id),
    id,
  );
  if (!flags.dryRun) await acknowledgeBreaks(ctx, chain, note);
  if (flags.json) return printJson({ chain: id, outcome: flags.dryRun ? 'planned' : 'done' });
  print(flags.dryRun ? t('cli.dryRun') : `✓ ${t('cli.audit.acknowledged')}`);
}
