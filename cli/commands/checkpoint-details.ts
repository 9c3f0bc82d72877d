import type { CommitList, RepositoryDetails } from '@/lib/checkpoints/details';
import { shortCommit } from '@/lib/checkpoints/names';
import { t } from '@/messages';

const MOST_LISTED = 20;

export function figure(value: number | null): string {
  return value === null ? t('common.unknown') : String(value);
}

export function money(amount: number | null): string {
  return amount === null ? t('common.unknown') : `$${amount.toFixed(2)}`;
}

export function commitLines({ count, listed }: CommitList, most = MOST_LISTED): string[] {
  const hidden = (count ?? listed.length) - Math.min(most, listed.length);
  return [
    ...listed.slice(0, most).map((commit) => `  ${shortCommit(commit.id)} ${commit.subject}`),
    ...(hidden > 0 ? [`  ${t('cli.checkpoint.more', { count: hidden })}`] : []),
  ];
}

export function detailLines({ commits, progress, newFiles = [], state = [] }: RepositoryDetails): string[] {
  const { before, after } = progress ?? {};
  const known = before && after && [...Object.values(before), ...Object.values(after)].some((value) => value !== null);
  const lines = [
    ...(commits ? [t('cli.checkpoint.commits', { count: figure(commits.count) }), ...commitLines(commits)] : []),
    ...(known
      ? [
          t('cli.checkpoint.progress', {
            phaseBefore: figure(before.phase),
            phaseAfter: figure(after.phase),
            tasksBefore: figure(before.tasks),
            tasksAfter: figure(after.tasks),
            costBefore: money(before.cost),
            costAfter: money(after.cost),
          }),
        ]
      : []),
    ...newFiles
      .flatMap(({ path, caution, included }) =>
        caution && !included ? t('cli.checkpoint.leftOut', { path, why: t(`common.caution.${caution}`) }) : [],
      )
      .slice(0, MOST_LISTED),
    ...(state.length > 0 ? [t('cli.checkpoint.afterwards')] : []),
    ...state.map(({ kind, path }) => `  ${t(`common.stateChange.${kind}`, { path })}`),
  ];
  return lines.map((line) => `  ${line}`);
}
