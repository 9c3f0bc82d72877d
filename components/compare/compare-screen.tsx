'use client';

import { clsx } from 'clsx';
import { ShieldAlert, Shuffle } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import type { Notice } from '@/lib/errors';
import { comparedName, editionLabels } from '@/messages/labels';
import { routes } from '@/runtime/routes';
import { useExplain } from '../hooks/use-explain';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { SkillTrail, WaitingPage } from '../scoring/review-page';
import { Button } from '../ui/button';
import { Callout, NoticeList } from '../ui/callout';
import { EmptyState } from '../ui/empty-state';
import { Card, Page } from '../ui/page';
import { Segmented } from '../ui/segmented';
import { CompareActions } from './compare-actions';
import { CompareDiff } from './compare-diff';
import { Matrix } from './matrix';
import { ScoreCard } from './score-card';
import { SidePickers } from './side-pickers';
import { TrajectoryCard } from './trajectory-card';

export type Compared = ViewData<'comparison'>;

export function CompareScreen(): ReactNode {
  const t = useTranslations();
  const view = useView(
    'comparison',
    { a: useUrlValue('a'), b: useUrlValue('b'), by: useUrlValue('by') },
    { refresh: 'on-return' },
  );
  const anyway = useUrlValue('anyway');
  const { value: compared } = view;
  if (!compared) return <WaitingPage title={t('review.compare.title')} view={view} />;
  const { a, b, different } = compared;
  const asks = different && !anyway;
  return (
    <Page
      trail={<SkillTrail of={b.skill ? b : a} />}
      title={t('review.compare.heading', { name: comparedName(a, b) })}
      actions={!asks && <CompareActions compared={compared} />}
    >
      <SidePickers compared={compared} />
      <div
        aria-busy={view.outdated}
        className={clsx('flex flex-col gap-4 transition-opacity delay-150', view.outdated && 'opacity-50')}
      >
        {asks ? <DifferentSkills warning={different} back={b.skill ?? ''} /> : <Report compared={compared} />}
      </div>
    </Page>
  );
}

function DifferentSkills({ warning, back }: { warning: Notice; back: string }): ReactNode {
  const t = useTranslations('common');
  const [router, project] = [useRouter(), useProjectId()];
  const leave = (): void => (window.history.length > 1 ? router.back() : router.push(routes.skill(project, back)));
  return (
    <Card>
      <EmptyState icon={Shuffle} title={useExplain()(warning).message}>
        <Button variant="primary" onClick={() => setUrlState({ anyway: 'yes' })}>
          {t('continueComparing')}
        </Button>
        <Button onClick={leave}>{t('cancel')}</Button>
      </EmptyState>
    </Card>
  );
}

function Report({ compared }: { compared: Compared }): ReactNode {
  const t = useTranslations();
  const { a, b, notices, different } = compared;
  const labels = editionLabels(t, a, b);
  const skill = !different && (b.skill ?? a.skill);
  const tab = useUrlValue('tab') === 'matrix' && skill ? 'matrix' : 'diff';
  const linked = useUrlValue('finding');
  const [focus, setFocus] = useState(linked ? { key: linked } : null);
  const open = (key: string): void => {
    setUrlState({ finding: key, tab: null });
    setFocus({ key });
  };
  const failing = labels.filter((_, at) => ![a, b][at]?.passesGate);
  return (
    <>
      {[...new Set(failing)].map((version) => (
        <Callout
          key={version}
          tone="bad"
          icon={ShieldAlert}
          title={t('common.failsGate', { version })}
          text={t('review.compare.gateText')}
        />
      ))}
      <NoticeList tone="info" notices={different ? [different, ...notices] : notices} />
      {!compared.improvable && (
        <Callout
          tone="info"
          title={t('common.unimprovable', { version: labels[compared.weaker === 'a' ? 0 : 1] })}
          text={compared.model ? undefined : t('hints.nothing-to-improve')}
        />
      )}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <ScoreCard compared={compared} onFinding={open} />
        <TrajectoryCard compared={compared} />
      </div>
      {skill && (
        <div>
          <Segmented
            label={t('review.compare.show')}
            value={tab}
            options={(['diff', 'matrix'] as const).map((value) => ({ value, label: t(`review.compare.${value}`) }))}
            onChange={(next) => {
              setUrlState({ tab: next === 'diff' ? null : next, finding: null });
              setFocus(null);
            }}
          />
        </div>
      )}
      {skill && tab === 'matrix' ? (
        <Matrix skill={skill} compared={compared} />
      ) : (
        <CompareDiff key={a.ref + b.ref} compared={compared} focus={linked ? focus : null} />
      )}
    </>
  );
}
