import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Attention } from '@/lib/overview/attention';
import { useProjectNames } from '../audit/use-filter';
import { useView } from '../hooks/use-view';
import { TONES } from '../ui/badge';
import { Button } from '../ui/button';
import { NoticeList } from '../ui/callout';
import { LinkButton } from '../ui/link-button';
import { Card } from '../ui/page';
import { Time } from '../ui/time';
import { concernsIn } from './concerns';

const FEW = 6;

export function AttentionCard({
  attention,
  project,
}: {
  attention: Attention;
  project: string | undefined;
}): ReactNode {
  const t = useTranslations();
  const projects = useProjectNames();
  const [all, setAll] = useState(false);
  const health = useView('health', { project }, { refresh: 'survey' });
  const integrity = useView('integrity', { project }, { refresh: 'survey' });
  const { value: gaps = [] } = useView('gaps', { project }, { refresh: 'on-return' });
  const concerns = concernsIn(t, { attention, health: health.value, chains: integrity.value ?? [], gaps, projects });
  const failures = [health.error ?? [], integrity.error ?? [], health.value?.problems.slice(0, 3) ?? []].flat();
  const pending = health.value?.pending ?? 0;
  const looking = pending > 0 || [health, integrity].some(({ value, error }) => !value && !error);
  const status = <output className="text-muted text-xs">{looking && t('overview.looking', { count: pending })}</output>;
  return (
    <>
      <NoticeList tone="warn" notices={failures} />
      <Card title={t('overview.attention', { count: concerns.length })} tools={status}>
        {concerns.length === 0 && (
          <p className="flex min-h-14 items-center gap-3 px-3 text-muted">
            {looking && <span className="h-3 w-64 max-w-full rounded bg-hover motion-safe:animate-pulse" />}
            {!looking && failures.length === 0 && (
              <>
                <CircleCheck aria-hidden className="mx-1.5 size-4 shrink-0 text-good" />
                {t('overview.allWell')}
              </>
            )}
          </p>
        )}
        <ul className="divide-y">
          {(all ? concerns : concerns.slice(0, FEW)).map(
            ({ tone, icon: Icon, title, note, projectId, time, fix, href }) => (
              <li key={`${href} ${title}`} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2.5">
                <span className={`grid size-7 shrink-0 place-items-center rounded-full ${TONES[tone]}`}>
                  <Icon aria-hidden className="size-3.5" />
                </span>
                <div className="wrap-anywhere min-w-0 flex-1 basis-56">
                  <p className="font-medium">{title}</p>
                  <p className="line-clamp-2 text-muted text-xs">
                    {projects.get(projectId)}
                    {time !== undefined && (
                      <>
                        {' · '}
                        <Time value={time} />
                      </>
                    )}
                    {note && ` · ${note}`}
                  </p>
                </div>
                <span className="flex max-sm:ml-10">
                  <LinkButton size="small" href={href}>
                    {fix}
                  </LinkButton>
                </span>
              </li>
            ),
          )}
        </ul>
        {!all && concerns.length > FEW && (
          <div className="border-t p-1.5 text-center">
            <Button variant="quiet" size="small" onClick={() => setAll(true)}>
              {t('web.showMore', { count: concerns.length - FEW })}
            </Button>
          </div>
        )}
      </Card>
    </>
  );
}
