import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { relinkProjectAction, removeProjectAction } from '@/app/actions';
import { PERSONAL_ID, type Project } from '@/lib/projects/project';
import { projectLabel } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { ProjectIcon } from '../shell/project-switcher';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { FolderForm } from './folder-form';

export function ProjectItem({ project }: { project: Project & { missing: boolean } }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const current = useProjectId();
  const name = projectLabel(t, project);
  const relink = useAction((folder: string) => relinkProjectAction(project.id, folder));
  const remove = useAction(
    () => removeProjectAction(project.id, null),
    () => project.id === current && router.replace(routes.settings(PERSONAL_ID)),
  );
  return (
    <li className="flex flex-col gap-3 p-3">
      <div className="flex items-center gap-3">
        <ProjectIcon project={project} />
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-2">
            <Link
              href={routes.skills(project.id)}
              prefetch={false}
              className="truncate rounded-xs font-medium hover:underline"
            >
              {name}
            </Link>
            {project.missing && <Badge tone="warn">{t('web.settings.missing')}</Badge>}
          </p>
          <p className="wrap-anywhere text-muted text-xs">
            {project.personal ? t('web.settings.personalText') : project.root}
          </p>
        </div>
        {!project.personal && (
          <Button
            size="small"
            aria-label={t('web.settings.removeNamed', { name })}
            pending={remove.pending}
            onClick={remove.run}
          >
            {t('web.settings.remove')}
          </Button>
        )}
      </div>
      {remove.error && <NoticeCallout tone="bad" notice={remove.error} />}
      {project.missing && !project.personal && (
        <FolderForm label={t('web.settings.newPlace', { name })} submit={t('web.settings.relink')} action={relink} />
      )}
    </li>
  );
}
