'use client';

import { BookOpen } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { SkillList } from '@/lib/skills/list';
import { routes } from '@/runtime/routes';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { useProjectId, useView } from '../hooks/use-view';
import { buttonClass } from '../ui/button';
import { NoticeList } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { NoMatches } from '../ui/no-matches';
import { Card, Page } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { Segmented } from '../ui/segmented';
import { LinkCallouts } from './link-callouts';
import { SkillTable } from './skill-table';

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
  const deletedCount = skills.filter((skill) => skill.deleted).length;
  const show = useUrlValue('show') === 'deleted' && deletedCount > 0 ? 'deleted' : 'present';
  const listed = skills.filter((skill) => skill.deleted === (show === 'deleted'));
  const found = listed.filter((skill) =>
    matchesQuery(query, [skill.name, skill.description, skill.path, ...skill.agents]),
  );
  const options = [
    { value: 'present', label: t('present', { count: skills.length - deletedCount }) },
    { value: 'deleted', label: t('deleted', { count: deletedCount }) },
  ];
  return (
    <>
      <NoticeList tone="warn" notices={problems} />
      <LinkCallouts links={links} />
      {skills.length > 0 && (
        <div className="flex flex-wrap items-center justify-between gap-3">
          <Search label={t('search')} />
          {deletedCount > 0 ? (
            <Segmented
              label={t('filter')}
              value={show}
              options={options}
              onChange={(next) => setUrlState({ show: next === 'deleted' ? next : null })}
            />
          ) : (
            <p className="text-muted">{t('count', { count: skills.length })}</p>
          )}
        </div>
      )}
      <Card>
        {found.length > 0 && <SkillTable skills={found} />}
        {found.length === 0 && listed.length > 0 && <NoMatches query={query} />}
        {listed.length === 0 && (
          <EmptyState
            icon={BookOpen}
            title={t('empty')}
            text={t(project === 'personal' ? 'emptyPersonal' : 'emptyText')}
          >
            <Link href={routes.settings(project)} prefetch={false} className={buttonClass()}>
              {t('addProject')}
            </Link>
          </EmptyState>
        )}
      </Card>
    </>
  );
}
