import { once } from 'node:events';
import { setImmediate as pause } from 'node:timers/promises';
import { chainsIn, describeChain } from '@/lib/audit/chains';
import { entryDetail, remarkOn } from '@/lib/audit/detail';
import { exportChain, exportCsv } from '@/lib/audit/export';
import { type Filter, type FilterText, readFilter } from '@/lib/audit/filter';
import { listEntries } from '@/lib/audit/list';
import type { Entry } from '@/lib/audit/read';
import { BackstepError } from '@/lib/errors';
import { shortId } from '@/lib/operations/store';
import { listProjects } from '@/lib/projects/registry';
import { gatherEntries } from '@/lib/trail/gather';
import { t } from '@/messages';
import { actionLabel, causeLabel, chainLabel, changeLabel, entryTags, originLabel } from '@/messages/audit';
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
  return filter;
}

/** A list from a log that is broken, or could not all be read, must not pass for the whole truth. */
async function warnedFilter(invocation: Invocation, options: FilterOptions): Promise<Filter> {
  const filter = await filterOf(invocation, options);
  for (const chain of chainsIn(invocation.ctx, filter.projects).map(describeChain))
    for (const each of [...chain.breaks, ...chain.remarks.filter(({ code }) => code !== 'log-unchained')])
      printAside(`! ${chainLabel(t, chain)}: ${explain(t, each).message}`);
  return filter;
}

export function projectNames({ ctx }: Invocation): Map<string, string> {
  return new Map(listProjects(ctx).map((project) => [project.id, projectLabel(t, project)]));
}

export function entryJson(entry: Entry, projects: Map<string, string>): object {
  return {
    ...entry,
    project: projects.get(entry.projectId),
    actor: entry.actor?.name ?? null,
    actorEmail: entry.actor?.email ?? null,
    actorSource: entry.actor?.source ?? null,
    cause: causeLabel(t, entry),
  };
}

export async function list(flags: Flags, { limit, ...options }: FilterOptions & { limit: number }): Promise<void> {
  const invocation = await invoke(flags);
  const { entries, next } = listEntries(invocation.ctx, await warnedFilter(invocation, options), { limit });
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
    entry.subject.name,
    changeLabel(t, entry),
    entry.actor ? `${entry.actor.name} (${originLabel(t, entry)})` : originLabel(t, entry),
    listOf(t, [t(`common.outcome.${entry.outcome}`), ...entryTags(entry).map((tag) => t(`common.tag.${tag}`))]),
    [entry.reason, causeLabel(t, entry)].filter(Boolean).join(' · ') || null,
  ]);
  print(...(await tableLines(header, rows)), ...(next ? ['', t('cli.moreEntries')] : []));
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
  for await (const text of format === 'csv'
    ? exportCsv(ctx, await warnedFilter(invocation, options))
    : exportChain(ctx, project)) {
    printFile(process.stdout.isTTY ? text.trimEnd() : text);
    // The database driver frees its statements only between turns of the event loop.
    await (process.stdout.writableNeedDrain ? once(process.stdout, 'drain') : pause());
  }
}

export async function remark(flags: Flags, id: number, kind: 'note' | 'review', text?: string): Promise<void> {
  const { ctx } = await invoke(flags);
  const { entry } = entryDetail(ctx, id);
  if (!flags.dryRun) await remarkOn(ctx, id, kind, text);
  if (flags.json) return printJson({ entry: id, outcome: flags.dryRun ? 'planned' : 'done' });
  const what = `${actionLabel(t, entry.action)}, ${entry.subject.name}`;
  print(flags.dryRun ? t('cli.dryRun') : `✓ ${t(`cli.audit.${kind}Added`, { id: String(id), what })}`);
}
