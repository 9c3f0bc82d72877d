import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Job } from '../hooks/use-job';
import { Button } from './button';
import { NoticeCallout } from './callout';

/** What a job is doing and a way to stop it, or why it failed. */
export function JobStatus({ job: { progress, error, cancel } }: { job: Job }): ReactNode {
  const t = useTranslations('web');
  if (!progress) return error && <NoticeCallout tone="bad" notice={error} />;
  return (
    <div className="flex items-center gap-2.5 rounded-lg border bg-accent-soft/50 px-3 py-2">
      <LoaderCircle aria-hidden className="size-4 shrink-0 text-accent motion-safe:animate-spin" />
      <output className="wrap-anywhere min-w-0 flex-1">{progress.label}</output>
      <Elapsed since={progress.since} />
      <Button size="small" onClick={cancel}>
        {t('cancel')}
      </Button>
    </div>
  );
}

function Elapsed({ since }: { since: number }): ReactNode {
  const t = useTranslations('web');
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - since) / 1000)), 1000);
    return () => clearInterval(timer);
  }, [since]);
  return <span className="text-muted tabular-nums">{t('seconds', { seconds })}</span>;
}
