'use client';

import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routes } from '@/runtime/routes';
import { openChange } from '../change/request';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { TimelineCard } from '../skills/timeline-card';
import { VersionsHost } from '../skills/versions-host';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeList } from '../ui/callout';
import { Failure } from '../ui/failure';
import { Page } from '../ui/page';
import { Trail } from '../ui/trail';

export function FileScreen({ id }: { id: string }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const { value: timeline, error, retry } = useView('skill', { skill: id });
  const trail = <Trail href={routes.files(project)}>{t('web.files.tab.files')}</Trail>;
  if (!timeline)
    return (
      <Page trail={trail} title={t('web.timeline.title')}>
        {error && <Failure notice={error} onRetry={retry} />}
      </Page>
    );
  const { skill: file, previous, problems } = timeline;
  const about = [
    file.description,
    file.agents.length > 0 && t('web.skill.readBy', { agents: file.agents.join(', ') }),
    file.links.length > 0 && t('web.files.linkedFrom', { paths: file.links.join(', ') }),
  ].filter(Boolean);
  return (
    <Page
      trail={trail}
      title={
        <>
          {file.name}
          {file.deleted && <Badge tone="bad">{t('web.skill.deleted')}</Badge>}
        </>
      }
      text={<p className="line-clamp-4">{about.join(' · ')}</p>}
      actions={
        previous && (
          <Button need="operator" variant="primary" icon={History} onClick={() => openChange('rollback', previous)}>
            {t(`common.confirm.skill.${file.deleted ? 'restore' : 'rollback'}`, { to: previous })}
          </Button>
        )
      }
    >
      <NoticeList tone="bad" notices={problems} />
      <TimelineCard timeline={timeline} scoreTitle={null} />
      <VersionsHost id={id} name={file.name} />
    </Page>
  );
}
