import { listEntries } from '@/lib/audit/list';
import { verifyChain } from '@/lib/audit/verify';
import { compareText } from '@/lib/collections';
import { shortId } from '@/lib/operations/store';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { projectLabel, versionLabel } from '@/messages/labels';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { formatTime, print, printJson } from '../output';
import { tableLines } from '../table';

export async function list(flags: Flags, { limit }: { limit: number }): Promise<void> {
  const { ctx, projects } = await invoke(flags);
  const pages = projects.map((project) => ({
    project: projectLabel(t, project),
    ...listEntries(ctx, project.id, { limit }),
  }));
  const found = pages
    .flatMap(({ project, entries }) => entries.map((entry) => ({ project, ...entry })))
    .sort((a, b) => compareText(b.time, a.time));
  const entries = found.slice(0, limit);
  const more = found.length > limit || pages.some((page) => page.next !== null);

  if (flags.json) {
    const toJson = ({ actor, cause, ...entry }: (typeof entries)[number]): object => ({
      ...entry,
      actor: actor.name,
      actorEmail: actor.email,
      actorSource: actor.source,
      cause: cause && explain(t, cause).message,
    });
    return printJson({ entries: entries.map(toJson), more });
  }
  if (entries.length === 0) return print(t('cli.noEntries'));
  const header = (
    ['operation', 'date', 'project', 'action', 'subject', 'change', 'actor', 'outcome', 'reason'] as const
  ).map((column) => t(`common.column.${column}`));
  const rows = entries.map((entry) => [
    shortId(entry.operation),
    formatTime(entry.time),
    entry.project,
    t(`common.action.${entry.action}`),
    entry.subject.name,
    `${versionLabel(t, entry.from)} → ${versionLabel(t, entry.to)}`,
    `${entry.actor.name} (${t(`common.channel.${entry.channel}`)})`,
    t(`common.outcome.${entry.outcome}`),
    [entry.reason, entry.cause && explain(t, entry.cause).message].filter(Boolean).join(' · ') || null,
  ]);
  print(...(await tableLines(header, rows)), ...(more ? ['', t('cli.moreEntries')] : []));
}

export async function verify(flags: Flags): Promise<void> {
  const { ctx, projects } = await invoke(flags);
  const chains = projects.map((project) => {
    const { problem, ...chain } = verifyChain(ctx, project.id);
    return { project: projectLabel(t, project), ...chain, problem: problem && explain(t, problem) };
  });
  const error = chains.find((chain) => chain.problem)?.problem;
  if (error) process.exitCode = 1;
  if (flags.json) return printJson({ valid: !error, chains, ...(error && { error }) });
  print(
    ...chains.map(({ project, problem, entries }) =>
      problem ? `✗ ${project}: ${problem.message}` : `✓ ${project}: ${t('common.chainValid', { count: entries })}`,
    ),
  );
}
