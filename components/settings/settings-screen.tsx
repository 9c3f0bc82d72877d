'use client';

import { useRouter } from 'next/navigation';
import { lazy, type ReactNode } from 'react';
import { type Locale, useTranslations } from 'use-intl';
import { addProjectAction } from '@/app/actions';
import { routes } from '@/runtime/routes';
import { SharingCard } from '../audit/sharing-card';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { useRefusal } from '../hooks/use-viewer';
import { Failure } from '../ui/failure';
import { Card, Page } from '../ui/page';
import { CaptureCard } from './capture-card';
import { FolderForm } from './folder-form';
import { LanguageCard } from './language-card';
import { ModelCard } from './model-card';
import { ProjectItem } from './project-item';
import { WebhookCard } from './webhook-card';

const TeamCards = lazy(async () => ({ default: (await import('../team/team-cards')).TeamCards }));

export function SettingsScreen({ language }: { language: Locale | undefined }): ReactNode {
  const t = useTranslations('web');
  const router = useRouter();
  const current = useProjectId();
  const { value, error, retry } = useView('shell');
  const [admin, server] = [!useRefusal('admin'), !useRefusal('server')];
  const add = useAction(
    (folder: string) => addProjectAction(current, folder),
    (id) => router.push(routes.skills(id)),
  );
  return (
    <Page title={t('nav.settings')}>
      {error && <Failure notice={error} onRetry={retry} />}
      {value && (
        <>
          {value.viewer && <TeamCards viewer={value.viewer} />}
          {server && (
            <Card title={t('settings.projects')}>
              <ul className="divide-y">
                {value.projects.map((project) => (
                  <ProjectItem key={project.id} project={project} />
                ))}
              </ul>
              <div className="border-t bg-subtle p-3">
                <FolderForm label={t('settings.folder')} submit={t('settings.add')} action={add} />
                <p className="mt-2 text-muted text-xs">{t('settings.text')}</p>
              </div>
            </Card>
          )}
          <LanguageCard chosen={language} />
          {server && <CaptureCard />}
          {admin && <SharingCard />}
          {server && <WebhookCard />}
          {server && <ModelCard />}
          {server && (
            <Card title={t('settings.data')}>
              <div className="p-3">
                <p className="wrap-anywhere font-mono text-xs">{value.dataDir}</p>
                <p className="mt-1 text-muted">{t('settings.dataText')}</p>
              </div>
            </Card>
          )}
          {!server && <p className="text-muted">{t('account.serverOnly')}</p>}
        </>
      )}
    </Page>
  );
}
