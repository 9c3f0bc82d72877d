import { Check, ChevronsUpDown, Folder, House, Plus } from 'lucide-react';
import Link from 'next/link';
import { DropdownMenu as Menu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Project } from '@/lib/projects/project';
import { projectLabel } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-url-state';
import { useRefusal } from '../hooks/use-viewer';
import { MENU_ITEM, MenuPanel } from '../ui/menu';

export function ProjectIcon({ project }: { project: Project }): ReactNode {
  const Icon = project.personal ? House : Folder;
  return <Icon aria-hidden className="size-4 shrink-0 text-muted" />;
}

export function ProjectSwitcher({
  projects,
  hrefOf,
}: {
  projects: Project[];
  hrefOf: (project: string) => string;
}): ReactNode {
  const t = useTranslations();
  const id = useProjectId();
  const mayAdd = !useRefusal('server');
  const current = projects.find((project) => project.id === id);
  if (!current) return null;
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger
        aria-label={t('web.nav.switch', { name: projectLabel(t, current) })}
        className="flex h-9 min-w-0 flex-1 basis-0 items-center gap-2.5 rounded-lg border bg-surface px-2.5 text-left font-medium shadow-control hover:border-edge md:flex-none"
      >
        <ProjectIcon project={current} />
        <span className="flex-1 truncate">{projectLabel(t, current)}</span>
        <ChevronsUpDown aria-hidden className="size-3.5 shrink-0 text-muted" />
      </Menu.Trigger>
      <MenuPanel align="start">
        {projects.map((project) => (
          <Menu.Item key={project.id} asChild className={MENU_ITEM}>
            <Link href={hrefOf(project.id)} prefetch={false}>
              <ProjectIcon project={project} />
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{projectLabel(t, project)}</span>
                <span className="block truncate text-muted text-xs">
                  {project.personal ? t('web.settings.personalText') : project.root}
                </span>
              </span>
              {project === current && <Check aria-hidden className="size-4 text-accent" />}
            </Link>
          </Menu.Item>
        ))}
        {mayAdd && (
          <>
            <Menu.Separator className="-mx-1 my-1 h-px bg-line" />
            <Menu.Item asChild className={MENU_ITEM}>
              <Link href={routes.settings(id)} prefetch={false}>
                <Plus aria-hidden className="size-4 text-muted" />
                {t('web.nav.addProject')}
              </Link>
            </Menu.Item>
          </>
        )}
      </MenuPanel>
    </Menu.Root>
  );
}
