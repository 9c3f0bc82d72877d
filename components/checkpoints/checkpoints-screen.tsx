'use client';

import { Flag, FolderGit2, GitBranch, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { shortCommit, WORK_TREE } from '@/lib/checkpoints/names';
import type { Repository } from '@/lib/checkpoints/overview';
import type { Notice } from '@/lib/errors';

import { routes } from '@/runtime/routes';
import { openRequest } from '../change/request';
import { useEarlyImport } from '../hooks/use-early-import';
import { useExplain } from '../hooks/use-explain';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { Card, Page } from '../ui/page';
import { Tabs } from '../ui/tabs';
import { BackupsTab } from './backups-tab';
import { CostTab } from './cost-tab';
import { openPoints } from './points';
import { RepositoryCallouts } from './repository-callouts';
import { RollbacksTab } from './rollbacks-tab';
import { TimelineTab } from './timeline-tab';

const TABS = { timeline: TimelineTab, rollbacks: RollbacksTab, cost: CostTab, backups: BackupsTab };
const TAB_NAMES = ['timeline', 'rollbacks', 'cost', 'backups'] as const;

const loadComparison = (): Promise<typeof import('./points-dialog')> => import('./points-dialog');

export function CheckpointsScreen(): ReactNode {
  const t = useTranslations();
  const { value, error, retry } = useView('repository', { tags: useUrlValue('tags') });
  const repository = value?.repository;
  return (
    <Page
      title={t('web.nav.checkpoints')}
      text={repository ? <Position repository={repository} /> : t('checkpoints.text')}
      actions={repository && <Actions repository={repository} />}
    >
      {error && <Failure notice={error} onRetry={retry} />}
      {value?.unavailable && <Unavailable why={value.unavailable} />}
      {repository && <Sections repository={repository} />}
    </Page>
  );
}

function Position({ repository: { branch, head, position, shallow } }: { repository: Repository }): ReactNode {
  const t = useTranslations();
  const { phase, totalPhases, phaseName, tasks } = position;
  return (
    <p className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1">
      <span className="flex items-center gap-1.5 rounded bg-hover px-1.5 py-px font-mono text-[11px] text-ink">
        <GitBranch aria-hidden className="size-3 shrink-0" />
        {branch ?? t('checkpoints.noBranch')}
        {head && <span className="text-muted">{shortCommit(head.id)}</span>}
      </span>
      {phase !== null && (
        <span>
          {t('checkpoints.position', { phase, total: totalPhases ?? 0 })}
          {phaseName && ` · ${phaseName}`}
        </span>
      )}
      {tasks !== null && <span>{t('checkpoints.tasksDone', { count: tasks })}</span>}
      {shallow && <Badge title={t('checkpoints.shallowText')}>{t('checkpoints.shallow')}</Badge>}
    </p>
  );
}

function Actions({ repository: { head, checkpoints } }: { repository: Repository }): ReactNode {
  const t = useTranslations('checkpoints');
  const last = checkpoints.find(({ kind, abandoned, current }) => kind !== 'other' && !abandoned && !current);
  return (
    <>
      {head && (
        <Button
          icon={GitCompareArrows}
          onClick={() => openPoints({ from: last?.name ?? shortCommit(head.parents[0] ?? head.id), to: WORK_TREE })}
        >
          {t('compare')}
        </Button>
      )}
      <Button need="operator" variant="primary" icon={Flag} onClick={() => openRequest({ kind: 'checkpoint.create' })}>
        {t('create')}
      </Button>
    </>
  );
}

function Unavailable({ why }: { why: Notice }): ReactNode {
  const t = useTranslations('web');
  const project = useProjectId();
  const { message, hint } = useExplain()(why);
  return (
    <Card>
      <EmptyState icon={FolderGit2} title={message} text={hint}>
        <LinkButton href={routes.settings(project)}>{t('nav.addProject')}</LinkButton>
      </EmptyState>
    </Card>
  );
}

function Sections({ repository }: { repository: Repository }): ReactNode {
  const t = useTranslations('checkpoints.tab');
  const asked = useUrlValue('tab');
  const tab = TAB_NAMES.find((name) => name === asked) ?? 'timeline';
  const Tab = TABS[tab];
  const counts = {
    timeline: 0,
    rollbacks: repository.rollbacks.length,
    cost: 0,
    backups: repository.backups.length + repository.savedWork.length,
  };
  return (
    <>
      <RepositoryCallouts repository={repository} />
      <Tabs
        label={t('label')}
        value={tab}
        tabs={TAB_NAMES.map((value) => ({ value, label: t(value), count: counts[value] }))}
        onChange={(next) =>
          setUrlState({ tab: next === 'timeline' ? null : next, q: null, cursor: null, backup: null }, 'push')
        }
      />
      <Tab repository={repository} />
      <PointsHost repository={repository} />
    </>
  );
}

function PointsHost({ repository }: { repository: Repository }): ReactNode {
  const comparing = useUrlValue('to') !== '';
  const comparison = useEarlyImport(loadComparison, comparing);
  return comparing && comparison && <comparison.PointsDialog repository={repository} />;
}
