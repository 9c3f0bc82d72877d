'use client';

import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { SkillList } from '@/lib/skills/list';
import { useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { LinkCallouts } from '../skills/link-callouts';
import { SkillTable } from '../skills/skill-table';
import { usePresence } from '../skills/use-presence';
import { NoticeList } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { NoMatches } from '../ui/no-matches';
import { Card, Page } from '../ui/page';
import { matchesQuery, Search } from '../ui/search';
import { RulesSwitch } from './rules-switch';

export function FilesScreen(): ReactNode {
  const t = useTranslations('web');
  const { value, error, retry } = useView('files');
  return (
    <Page title={t('nav.rules')} text={t('files.text')}>
      <RulesSwitch current="files" />
      {error && <Failure notice={error} onRetry={retry} />}
      {value && <Files list={value} />}
    </Page>
  );
}

function Files({ list: { skills: files, links, problems } }: { list: SkillList }): ReactNode {
  const t = useTranslations('web.files');
  const project = useProjectId();
  const query = useUrlValue('q');
  const { listed, filter } = usePresence(files);
  const found = listed.filter((file) =>
    matchesQuery(query, [file.name, file.description, ...file.links, ...file.agents]),
  );
  return (
    <>
      <NoticeList tone="warn" notices={problems} />
      <LinkCallouts links={links} />
      {files.length > 0 && (
        <div className="flex flex-wrap items-center gap-3">
          <Search label={t('search')} />
          <output className="mr-auto text-muted">{t('count', { count: listed.length })}</output>
          {filter}
        </div>
      )}
      <Card>
        {found.length > 0 && <SkillTable kind="file" skills={found} survey={undefined} />}
        {found.length === 0 && listed.length > 0 && <NoMatches query={query} />}
        {listed.length === 0 && (
          <EmptyState
            icon={FileText}
            title={t('empty')}
            text={t(project === 'personal' ? 'emptyPersonal' : 'emptyText')}
          />
        )}
      </Card>
    </>
  );
}
