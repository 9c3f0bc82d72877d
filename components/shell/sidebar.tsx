import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import { lazy, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Project } from '@/lib/projects/project';
import { routes } from '@/runtime/routes';
import { PAGE, useShortcut } from '../hooks/use-shortcut';
import { useProjectId } from '../hooks/use-url-state';
import { useViewer } from '../hooks/use-viewer';
import { PaletteButton } from '../palette/palette-button';
import { ProjectSwitcher } from './project-switcher';
import { SECTIONS } from './sections';

const AccountMenu = lazy(async () => ({ default: (await import('../team/account-menu')).AccountMenu }));

/** A column beside the page, and a bar above it on a phone. */
export function Sidebar({ projects }: { projects: Project[] }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const viewer = useViewer();
  const pathname = usePathname();
  const section = pathname.replace(routes.files(project), routes.rules(project));
  const current = SECTIONS.find(({ name }) => section.startsWith(routes[name](project)))?.name ?? 'skills';
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-3 border-b p-3 md:sticky md:top-0 md:h-dvh md:w-56 md:flex-col md:flex-nowrap md:items-stretch md:border-b-0 print:hidden">
      <p className="flex h-9 items-center gap-2 px-1.5 font-semibold text-[15px] tracking-tight">
        <span className="size-6 bg-[url(/icon.svg)] bg-contain" />
        {t('common.product')}
      </p>
      <ProjectSwitcher projects={projects} hrefOf={routes[current]} />
      <PaletteButton />
      {viewer && <AccountMenu viewer={viewer} />}
      <nav
        aria-label={t('web.nav.label')}
        className="grid basis-full grid-cols-[repeat(4,auto)] gap-0.5 overflow-x-auto sm:flex md:basis-auto md:flex-col md:overflow-visible"
      >
        {SECTIONS.map(({ name, icon: Icon }) => (
          <Link
            key={name}
            href={routes[name](project)}
            prefetch={false}
            aria-current={name === current ? 'page' : undefined}
            className="flex items-center break-keep rounded-md font-medium max-sm:text-center max-sm:flex-col max-sm:gap-0.5 max-sm:p-1 max-sm:text-[11px] max-sm:leading-4 sm:h-8 sm:gap-2.5 sm:px-2.5 text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
          >
            <Icon aria-hidden className="size-4" />
            {t(`web.nav.${name}`)}
          </Link>
        ))}
      </nav>
      {SECTIONS.map(({ name, keys }) => (
        <GoTo key={name} keys={keys} href={routes[name](project)} />
      ))}
    </header>
  );
}

function GoTo({ keys, href }: { keys: string; href: string }): null {
  const router = useRouter();
  useShortcut(keys, PAGE, () => router.push(href));
  return null;
}
