import { readBackup } from '@/lib/checkpoints/backups';
import type { Checkpoint } from '@/lib/checkpoints/checkpoints';
import { compare } from '@/lib/checkpoints/compare';
import { shortCommit, WORK_TREE } from '@/lib/checkpoints/names';
import { type Repository, readOverview } from '@/lib/checkpoints/overview';
import { BackstepError } from '@/lib/errors';
import { shortId } from '@/lib/operations/store';
import { type Messages, t } from '@/messages';
import { explain } from '@/messages/explain';
import { figure, money } from '@/messages/labels';
import { fileLines, filesJson } from '../change';
import type { Flags } from '../flags';
import type { Invocation } from '../invocation';
import { dated, formatTime, print, printJson, warn } from '../output';
import { type Cell, tableLines } from '../table';
import { commitLines } from './checkpoint-details';
import { invokeAtRoot } from './checkpoint-invoke';

const MOST_WORK_TREES = 10;

export async function repositoryFor({ ctx, project }: Invocation, otherTags = false): Promise<Repository> {
  const { repository, unavailable } = await readOverview(ctx, project, { otherTags });
  if (!repository) throw new BackstepError(unavailable.code, unavailable.params);
  return repository;
}

function table(columns: (keyof Messages['common']['column'])[], rows: Cell[][]): Promise<string[]> {
  return tableLines(
    columns.map((column) => t(`common.column.${column}`)),
    rows,
  );
}

export async function list(flags: Flags, { allTags }: { allTags?: true }): Promise<void> {
  const repository = await repositoryFor(await invokeAtRoot(flags), allTags);
  const { branch, head, position, problems } = repository;
  if (flags.json) return printJson(dated({ ...repository, problems: problems.map((problem) => explain(t, problem)) }));
  const where = t('cli.checkpoint.position', {
    branch: branch ?? t('cli.checkpoint.noBranch'),
    commit: head ? shortCommit(head.id) : t('common.nothing'),
    phase: String(position.phase ?? 'none'),
    total: figure(t, position.totalPhases),
  });
  const sections = [
    [where],
    await checkpointLines(repository),
    await workTreeLines(repository),
    await rollbackLines(repository),
    costLines(repository),
    pendingLines(repository),
  ];
  print(sections.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines)));
  warn(problems);
}

async function checkpointLines({ checkpoints, superseded }: Repository): Promise<string[]> {
  const all = [...checkpoints, ...superseded].sort((a, b) => b.time - a.time);
  if (all.length === 0) return [t('cli.checkpoint.none')];
  const rows = all.map((each) => [
    each.name,
    formatTime(each.time),
    each.phaseName,
    each.tasks,
    each.cost === null ? null : money(t, each.cost),
    each.filesChanged,
    statusOf(each),
    each.reason,
  ]);
  return table(['checkpoint', 'date', 'phase', 'tasks', 'cost', 'files', 'status', 'reason'], rows);
}

async function workTreeLines({ workTrees }: Repository): Promise<string[]> {
  const rows = workTrees
    .slice(0, MOST_WORK_TREES)
    .map(({ name, time, base, changed }) => [name, formatTime(time), base && shortCommit(base), changed]);
  return rows.length === 0
    ? []
    : [
        ...(await table(['workTree', 'date', 'commit', 'files'], rows)),
        t('cli.capture.workTrees', { count: workTrees.length - rows.length }),
      ];
}

function statusOf({ superseded, abandoned, current }: Checkpoint): string {
  if (superseded || abandoned) return t(`cli.checkpoint.${superseded ?? 'abandoned'}`);
  return current ? t('common.current') : '';
}

async function rollbackLines({ rollbacks }: Repository): Promise<string[]> {
  const end = (phase: number | null, name: string | null): Cell => (phase ? t('common.phase', { phase }) : name);
  const rows = rollbacks.map((each) => [
    each.time === null ? null : formatTime(each.time),
    end(each.fromPhase, each.from),
    end(each.toPhase, each.to),
    [each.way === 'back' ? [] : t(`cli.checkpoint.${each.way}`), each.undone ? t('cli.checkpoint.undone') : []]
      .flat()
      .join(', '),
    each.reason,
  ]);
  return rows.length === 0
    ? []
    : [t('cli.checkpoint.rollbacks'), ...(await table(['date', 'from', 'to', 'status', 'reason'], rows))];
}

function costLines({ costs: { spent, kept, rolledBack, estimate } }: Repository): string[] {
  if (spent === null && kept === null) return [];
  return [
    t('cli.checkpoint.costs', { spent: money(t, spent), kept: money(t, kept), rolledBack: money(t, rolledBack) }),
    ...(estimate ? [t('cli.checkpoint.accuracy', { accuracy: estimate.accuracy })] : []),
  ];
}

function pendingLines({ untagged, uncommitted, savedWork }: Repository): string[] {
  return [
    ...untagged.map(({ phase, commit }) =>
      t('cli.checkpoint.untagged', { phase, commit: commit ? shortCommit(commit) : 'none' }),
    ),
    ...(uncommitted.count > 0 ? [t('cli.checkpoint.uncommitted', { count: uncommitted.count })] : []),
    ...savedWork
      .filter((work) => !work.returned)
      .map(({ files, time, operation }) =>
        t('cli.checkpoint.savedWork', { count: files.length, date: formatTime(time), id: shortId(operation) }),
      ),
  ];
}

export async function backups(flags: Flags, name: string | undefined): Promise<void> {
  if (name !== undefined) return backup(flags, name);
  const found = (await repositoryFor(await invokeAtRoot(flags))).backups;
  if (flags.json) return printJson(dated({ backups: found }));
  const rows = found.map((each) => [
    each.name,
    formatTime(each.time),
    each.action && t(`common.action.${each.action}`),
    `${shortCommit(each.commit)} ${each.subject}`,
  ]);
  print(rows.length > 0 ? await table(['backup', 'date', 'action', 'commit'], rows) : [t('cli.checkpoint.noBackups')]);
}

async function backup(flags: Flags, name: string): Promise<void> {
  const { ctx, project } = await invokeAtRoot(flags);
  const contents = await readBackup(ctx, project, { name });
  if (flags.json) return printJson(dated(contents));
  const { count, commits } = contents;
  print(
    t('cli.checkpoint.lacking', { name: contents.backup.name, count: String(count ?? 'unknown') }),
    commitLines({ count, listed: commits }, commits.length),
  );
}

export async function diff(flags: Flags, first: string, second: string | undefined): Promise<void> {
  // As in git, an end that a range leaves out is HEAD.
  const range = second === undefined ? /^(.*?)(?<!\.)\.\.(?!\.)(.*)$/.exec(first) : null;
  const [from, to] = range ? [range[1] || 'HEAD', range[2] || 'HEAD'] : [first, second ?? WORK_TREE];
  const { ctx, project } = await invokeAtRoot(flags);
  const { files } = await compare(ctx, project, { from, to });
  if (flags.json) return printJson({ files: filesJson(files) });
  print(files.length > 0 ? await fileLines(files, files.length) : [t('cli.checkpoint.noDifference')]);
}
