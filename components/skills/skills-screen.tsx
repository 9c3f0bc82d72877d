'use client';

import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { worstFirst } from '@/lib/scoring/order';
import type { SkillList } from '@/lib/skills/list';
import { routes } from '@/runtime/routes';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { NoticeList } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { NoMatches } from '../ui/no-matches';
import { Card, Page } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { Segmented } from '../ui/segmented';
import { LinkCallouts } from './link-callouts';
import { SkillTable } from './skill-table';
import { usePresence } from './use-presence';

export function SkillsScreen(): ReactNode {
  const t = useTranslations('web');
  const { value, error, retry } = useView('skills');
  return (
    <Page title={t('nav.skills')} text={t('skills.text')}>
      {error && <Failure notice={error} onRetry={retry} />}
      {value && <Skills list={value} />}
    </Page>
  );
}

function Skills({ list: { skills, links, problems } }: { list: SkillList }): ReactNode {
  const t = useTranslations('web.skills');
  const project = useProjectId();
  const query = useUrlValue('q');
  const { listed, filter } = usePresence(skills);
  const found = listed.filter((skill) =>
    matchesQuery(query, [skill.name, skill.description, skill.path, skill.plugin, ...skill.agents]),
  );
  const { value: survey } = useView('skillScores', {}, { refresh: 'survey' });
  const order = useUrlValue('order') === 'worst' ? 'worst' : 'latest';
  return (
    <>
      <NoticeList tone="warn" notices={problems} />
      <LinkCallouts links={links} />
      {skills.length > 0 && (
        <div className="flex flex-wrap items-center gap-3">
          <Search label={t('search')} />
          <output className="mr-auto text-muted">
            {survey?.pending ? t('scoring', { count: survey.pending }) : t('count', { count: listed.length })}
          </output>
          <Segmented
            label={t('order.label')}
            value={order}
            options={(['latest', 'worst'] as const).map((value) => ({ value, label: t(`order.${value}`) }))}
            onChange={(next) => setUrlState({ order: next === 'worst' ? next : null })}
          />
          {filter}
        </div>
      )}
      <Card>
        {found.length > 0 && (
          <SkillTable
            kind="skill"
            skills={order === 'worst' && survey ? worstFirst(found, survey.results) : found}
            survey={survey}
          />
        )}
        {found.length === 0 && listed.length > 0 && <NoMatches query={query} />}
        {listed.length === 0 && (
          <EmptyState
            icon={BookOpen}
            title={t('empty')}
            text={t(project === 'personal' ? 'emptyPersonal' : 'emptyText')}
          >
            {project !== 'personal' && <LinkButton href={routes.checkpoints(project)}>{t('toCheckpoints')}</LinkButton>}
            <LinkButton href={routes.settings(project)}>{t('addProject')}</LinkButton>
          </EmptyState>
        )}
      </Card>
    </>
  );
}
