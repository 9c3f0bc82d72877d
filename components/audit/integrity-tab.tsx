import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Chain } from '@/lib/audit/chains';
import { useJob } from '../hooks/use-job';
import type { View } from '../hooks/use-view';
import { Button } from '../ui/button';
import { Failure } from '../ui/failure';
import { JobStatus } from '../ui/job-status';
import { Loading } from '../ui/loading';
import { Card } from '../ui/page';
import { ChainList } from './chain-list';

export function IntegrityTab({ chains }: { chains: View<Chain[]> }): ReactNode {
  const t = useTranslations('audit.integrity');
  const job = useJob();
  const verify = (): void => job.start(async (step) => void (await step(t('verifying'), 'verifyChains', null)));
  return (
    <>
      <JobStatus job={job} />
      <Card
        title={t('title')}
        tools={
          <Button size="small" icon={ShieldCheck} disabled={job.progress !== null} onClick={verify}>
            {t('verify')}
          </Button>
        }
      >
        {chains.error && <Failure notice={chains.error} onRetry={chains.retry} />}
        {!chains.value && !chains.error && <Loading label={t('verifying')} />}
        {chains.value && <ChainList chains={chains.value} />}
      </Card>
      <dl className="grid gap-x-8 gap-y-3 px-1 sm:grid-cols-2">
        {(['detected', 'undetected'] as const).map((part) => (
          <div key={part}>
            <dt className="font-medium">{t(part)}</dt>
            <dd className="text-muted">{t(`${part}Text`)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
