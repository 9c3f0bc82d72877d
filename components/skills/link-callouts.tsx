import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { followLinkAction } from '@/app/actions';
import { PERSONAL_ID } from '@/lib/projects/project';
import { linkNotice, type UnfollowedLink } from '@/lib/skills/links';
import { routes } from '@/runtime/routes';
import { useAction } from '../hooks/use-action';
import { useProjectId } from '../hooks/use-url-state';
import { useRefusal } from '../hooks/use-viewer';
import { Button, buttonClass } from '../ui/button';
import { NoticeCallout } from '../ui/callout';

const MOST_UNFOLDED = 3;

/** The links that the scan did not follow, each with what can be done about it. */
export function LinkCallouts({ links }: { links: UnfollowedLink[] }): ReactNode {
  const t = useTranslations('web.skills');
  const callouts = links.map((link) => <LinkCallout key={link.path} link={link} />);
  if (links.length <= MOST_UNFOLDED) return callouts;
  return (
    <details className="rounded-lg border bg-subtle px-3 py-2.5">
      <summary>{t('links', { count: links.length })}</summary>
      <div className="mt-2.5 flex flex-col gap-2">{callouts}</div>
    </details>
  );
}

function LinkCallout({ link }: { link: UnfollowedLink }): ReactNode {
  const t = useTranslations('web.skills');
  const project = useProjectId();
  const { path, target, personal } = link;
  const mayOpen = !useRefusal('server');
  const follow = useAction((to: string) => followLinkAction(project, { path, target: to }));
  return (
    <NoticeCallout tone={follow.error ? 'bad' : 'info'} notice={follow.error ?? linkNotice(link)}>
      {personal && mayOpen && (
        <Link href={routes.skills(PERSONAL_ID)} prefetch={false} className={buttonClass({ size: 'small' })}>
          {t('openPersonal')}
        </Link>
      )}
      {target && !personal && (
        <Button need="server" size="small" pending={follow.pending} onClick={() => follow.run(target)}>
          {t('follow')}
        </Button>
      )}
    </NoticeCallout>
  );
}
