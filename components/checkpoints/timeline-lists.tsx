import { ChevronRight, ChevronsLeft, Flag, GitCommitHorizontal } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Repository } from '@/lib/checkpoints/overview';
import type { PastRollback } from '@/lib/checkpoints/rollbacks';
import { openRequest } from '../change/request';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { useGrowing } from '../ui/growing';
import { Loading } from '../ui/loading';
import { NoMatches } from '../ui/no-matches';
import type { Picked } from '../ui/picking';
import { matchesQuery } from '../ui/search';
import { OpenCommits } from './open-commits';
import type { Point } from './points';
import { CheckpointRow, CommitRow, RollbackRow } from './timeline-rows';
import { TimelineTable } from './timeline-table';
import { WorkTreeRow } from './work-tree-row';

interface Props {
  repository: Repository;
  picked: Picked<Point>;
}

/** Their own list has the rest. */
const WORK_TREES_AT_A_COMMIT = 3;

/** One page of the branch's commits, with the checkpoints and rollbacks among them. */
export function CommitList({ repository, picked }: Props): ReactNode {
  const t = useTranslations();
  const params = { cursor: useUrlValue('cursor'), q: useUrlValue('q') };
  const { value, error, retry, outdated } = useView('commits', params);
  const turnTo = (cursor: string | null): void => {
    setUrlState({ cursor }, 'push');
    window.scrollTo(0, 0);
  };
  if (error) return <Failure notice={error} onRetry={params.cursor ? () => turnTo(null) : retry} />;
  if (!value) return <Loading label={t('checkpoints.reading')} />;
  if (value.commits.length === 0) return params.q ? <NoMatches query={params.q} /> : <Empty what="commits" />;
  const checkpoints = Map.groupBy(
    [...repository.checkpoints, ...repository.superseded],
    (checkpoint) => checkpoint.commit,
  );
  const workTrees = Map.groupBy(repository.workTrees, (saved) => saved.base);
  // A hard rollback takes its checkpoints' commits off the branch, so they are listed under it.
  const offBranch = Map.groupBy(
    repository.checkpoints.filter(
      ({ abandoned, commit }) => abandoned && !value.commits.some(({ id }) => id === commit),
    ),
    ({ commit }) =>
      repository.rollbacks.find(({ hard, undone, abandons }) => hard && !undone && abandons.includes(commit))
        ?.operation,
  );
  const abandonedRows = ({ operation }: PastRollback, place: number): ReactNode =>
    offBranch
      .get(operation)
      ?.map((checkpoint) => (
        <CheckpointRow key={checkpoint.revision} checkpoint={checkpoint} place={place} picked={picked} />
      ));
  const rollbackRows = (rollback: PastRollback, place: number): ReactNode => (
    <Fragment key={rollback.operation}>
      <RollbackRow rollback={rollback} />
      {abandonedRows(rollback, place)}
    </Fragment>
  );
  return (
    <div aria-busy={outdated} className="@container">
      <OpenCommits>
        <TimelineTable repository={repository} of="commit">
          {value.commits.map((commit, place) => (
            <Fragment key={commit.id}>
              {!params.q &&
                workTrees
                  .get(commit.id)
                  ?.slice(0, WORK_TREES_AT_A_COMMIT)
                  .map((saved) => <WorkTreeRow key={saved.id} saved={saved} picked={picked} />)}
              {commit.rollbacks.map((rollback) => rollbackRows(rollback, place))}
              {checkpoints.get(commit.id)?.map((checkpoint) => (
                <CheckpointRow key={checkpoint.revision} checkpoint={checkpoint} place={place} picked={picked} />
              ))}
              <CommitRow
                commit={commit}
                tagged={repository.checkpoints.some((each) => each.commit === commit.id)}
                place={place}
                picked={picked}
              />

              {commit.made && abandonedRows(commit.made, place)}
            </Fragment>
          ))}
          {value.trailing.map((rollback) => rollbackRows(rollback, value.commits.length))}
        </TimelineTable>
      </OpenCommits>
      {(params.cursor || value.next) && (
        <div className="flex justify-between border-t bg-subtle px-3 py-2">
          <Button size="small" icon={ChevronsLeft} disabled={!params.cursor} onClick={() => turnTo(null)}>
            {t('checkpoints.newest')}
          </Button>
          <Button
            size="small"
            icon={ChevronRight}
            disabled={!value.next || outdated}
            onClick={() => turnTo(value.next)}
          >
            {t('checkpoints.older')}
          </Button>
        </div>
      )}
    </div>
  );
}

/** Every checkpoint, also those that the branch no longer reaches and those whose name a later one took. */
export function CheckpointList({ repository, picked }: Props): ReactNode {
  const query = useUrlValue('q');
  const all = [...repository.checkpoints, ...repository.superseded].sort((a, b) => b.time - a.time);
  const found = all.filter(({ name, title, reason, phaseName }) =>
    matchesQuery(query, [name, title, reason, phaseName]),
  );
  const { shown, more } = useGrowing(found);
  if (found.length === 0) return all.length > 0 ? <NoMatches query={query} /> : <Empty what="checkpoints" />;
  return (
    <>
      <TimelineTable repository={repository} of="checkpoint">
        {shown.map((checkpoint, place) => (
          <CheckpointRow key={checkpoint.revision} checkpoint={checkpoint} place={place} picked={picked} />
        ))}
      </TimelineTable>
      {more}
    </>
  );
}

export function WorkTreeList({ repository, picked }: Props): ReactNode {
  const query = useUrlValue('q');
  const { shown, more } = useGrowing(
    repository.workTrees.filter(({ name, base }) => matchesQuery(query, [name, base])),
  );
  if (shown.length === 0) return <NoMatches query={query} />;
  return (
    <>
      <TimelineTable repository={repository} of="workTree">
        {shown.map((saved) => (
          <WorkTreeRow key={saved.id} saved={saved} picked={picked} />
        ))}
      </TimelineTable>
      {more}
    </>
  );
}

function Empty({ what }: { what: 'commits' | 'checkpoints' }): ReactNode {
  const t = useTranslations('checkpoints');
  return (
    <EmptyState
      icon={what === 'commits' ? GitCommitHorizontal : Flag}
      title={t(`empty.${what}`)}
      text={t(`empty.${what}Text`)}
    >
      <Button need="operator" icon={Flag} onClick={() => openRequest({ kind: 'checkpoint.create' })}>
        {t('empty.first')}
      </Button>
    </EmptyState>
  );
}
