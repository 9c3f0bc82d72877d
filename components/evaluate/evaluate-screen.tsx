'use client';

import { Camera, GitCompareArrows, ShieldAlert, WandSparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import { DIMENSIONS, type Dimension, passesGate, scoreIn, weakestOf } from '@/lib/scoring/dimensions';
import { type Evaluation, type Rating, SOURCES } from '@/lib/scoring/evaluation';
import { versionLabel } from '@/messages/labels';
import { dimensionLabel, sourceLabel } from '@/messages/scores';
import { routes } from '@/runtime/routes';
import { openChange } from '../change/request';
import { type Step, useJob } from '../hooks/use-job';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { FindingItem } from '../scoring/finding-item';
import { ModelButton } from '../scoring/model-button';
import { Radar } from '../scoring/radar';
import { SkillTrail, WaitingPage } from '../scoring/review-page';
import { SourceSwitch } from '../scoring/source-switch';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { JobStatus } from '../ui/job-status';
import { LinkButton } from '../ui/link-button';
import { Card, Page } from '../ui/page';
import { Verdict } from '../ui/verdict';

export function EvaluateScreen(): ReactNode {
  const t = useTranslations('review.evaluate');
  const view = useView('evaluation', { of: useUrlValue('of') });
  return view.value ? <Evaluated {...view.value} /> : <WaitingPage title={t('title')} view={view} />;
}

function Evaluated({ edition, ratings, quotes, model, tracked }: ViewData<'evaluation'>): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const job = useJob();
  const wanted = useUrlValue('by');
  const sources = SOURCES.filter((each) => ratings[each]);
  // Someone who asks for an evaluation wants a fresh one, so stored scores are shown only on request.
  const source = sources.find((each) => each === wanted) ?? (ratings.model ? 'model' : 'checks');
  const rating = ratings[source] ?? ratings.checks;
  const evaluation = (source === 'model' && ratings.model) || ratings.checks;
  const { name, ref, skill } = edition;
  const version = versionLabel(t, edition.label);
  const askModel = async (step: Step): Promise<void> => {
    await step(t('review.asking', { model: model ?? '', version, step: 1, steps: 1 }), 'evaluate', { of: ref });
    setUrlState({ by: null });
  };
  const actions = (
    <>
      <LinkButton href={routes.compare(project, undefined, ref)} icon={GitCompareArrows}>
        {t('web.skill.compare')}
      </LinkButton>
      <LinkButton need="operator" href={routes.improve(project, ref)} variant="primary" icon={WandSparkles}>
        {t('review.improve.title')}
      </LinkButton>
    </>
  );
  const tools = (
    <div className="flex flex-wrap items-center gap-2">
      {!ratings.model && (
        <ModelButton
          model={model}
          label={t(edition.current ? 'review.evaluate.askAndRecord' : 'review.evaluate.askModel')}
          job={job}
          work={askModel}
        />
      )}
      <SourceSwitch sources={sources} source={source} />
    </div>
  );
  return (
    <Page
      trail={<SkillTrail of={edition} />}
      title={t('review.evaluate.heading', { name })}
      text={version}
      actions={actions}
    >
      {!passesGate(evaluation.findings) && (
        <Callout
          tone="bad"
          icon={ShieldAlert}
          title={t('common.failsGate', { version })}
          text={t('review.evaluate.gateText')}
        />
      )}
      {!tracked && skill && (
        <Callout tone="info" title={t('review.evaluate.untracked')}>
          <Button need="operator" size="small" icon={Camera} onClick={() => openChange('snapshot', 'now', skill)}>
            {t('web.timeline.firstSnapshot')}
          </Button>
        </Callout>
      )}
      <JobStatus job={job} />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="lg:order-last">
          <Card>
            <div className="flex flex-wrap items-center gap-x-3 border-b p-3">
              <span className="font-semibold text-4xl tabular-nums tracking-tight">{rating.overall}</span>
              <Verdict verdict={rating.verdict} />
              <p className="mt-1 basis-full text-muted text-xs">
                {t('common.scoresFrom', { source: sourceLabel(t, rating) })}
              </p>
            </div>
            <div className="p-3">
              <Radar scores={rating.scores} />
            </div>
          </Card>
        </div>
        <Card title={t('review.scores')} tools={tools}>
          <div className="divide-y">
            {DIMENSIONS.map((dimension) => (
              <DimensionReport
                key={dimension}
                dimension={dimension}
                rating={rating}
                evaluation={evaluation}
                quotes={quotes}
              />
            ))}
          </div>
        </Card>
      </div>
    </Page>
  );
}

function DimensionReport({
  dimension,
  rating,
  evaluation,
  quotes,
}: {
  dimension: Dimension;
  rating: Rating;
  evaluation: Evaluation;
  quotes: Record<string, string>;
}): ReactNode {
  const t = useTranslations();
  const score = scoreIn(rating.scores, dimension);
  const reason = evaluation.judgement?.reasons[dimension] ?? (score === null && t('review.aboutComparative'));
  const findings = evaluation.findings.filter((each) => each.dimension === dimension).sort((a, b) => b.cost - a.cost);
  // Neighbours that are about one line share its quote, under the last of them.
  const lines = findings.map(({ key }) => quotes[key]);
  return (
    <section className="flex flex-col gap-2.5 p-3">
      <div className="flex items-center gap-2">
        <h3 className="font-semibold">{dimensionLabel(t, dimension)}</h3>
        {weakestOf(rating.scores, evaluation.findings) === dimension && (
          <Badge tone="warn">{t('review.evaluate.weakest')}</Badge>
        )}
        <span className="ml-auto font-semibold tabular-nums">
          {score === null ? (
            <span className="font-normal text-muted">{t('common.needsModel')}</span>
          ) : (
            t('review.evaluate.outOfTen', { score })
          )}
        </span>
      </div>
      {reason && <p className="wrap-anywhere text-muted">{reason}</p>}
      {findings.map((finding, at) => (
        <FindingItem key={finding.key} finding={finding} quote={lines[at] === lines[at + 1] ? undefined : lines[at]} />
      ))}
    </section>
  );
}
