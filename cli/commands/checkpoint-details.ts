import type { CommitList, RepositoryDetails } from '@/lib/checkpoints/details';
import { shortCommit } from '@/lib/checkpoints/names';
import { t } from '@/messages';
import { figure, money } from '@/messages/labels';

const MOST_LISTED = 20;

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
    ...(commits ? [t('cli.checkpoint.commits', { count: figure(t, commits.count) }), ...commitLines(commits)] : []),
    ...(known
      ? [
          t('cli.checkpoint.progress', {
            phaseBefore: figure(t, before.phase),
            phaseAfter: figure(t, after.phase),
            tasksBefore: figure(t, before.tasks),
            tasksAfter: figure(t, after.tasks),
            costBefore: money(t, before.cost),
            costAfter: money(t, after.cost),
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
