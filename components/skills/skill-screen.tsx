'use client';

import { Camera, Gauge, GitCompareArrows, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Timeline } from '@/lib/skills/timeline';
import { routes } from '@/runtime/routes';
import { openChange } from '../change/request';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { Page } from '../ui/page';
import { Trail } from '../ui/trail';
import { ScoreChart } from './score-chart';
import { SkillCallouts } from './skill-callouts';
import { TimelineCard } from './timeline-card';
import { useScoredVersions } from './use-scored-versions';

export function SkillScreen({ skill: id }: { skill: string }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const { value: timeline, error, retry } = useView('skill', { skill: id });
  const trail = <Trail href={routes.skills(project)}>{t('web.nav.skills')}</Trail>;
  const scored = useScoredVersions(id, timeline?.versions ?? []);
  if (!timeline) {
    return (
      <Page trail={trail} title={t('web.timeline.title')}>
        {error && (
          <Failure notice={error} onRetry={retry}>
            <LinkButton href={routes.skills(project)}>{t('web.skills.seeAll')}</LinkButton>
          </Failure>
        )}
      </Page>
    );
  }
  const { skill } = timeline;
  const shown = { ...timeline, versions: scored.versions };
  const title = (
    <>
      {skill.name}
      {skill.deleted && <Badge tone="bad">{t('web.skill.deleted')}</Badge>}
    </>
  );
  return (
    <Page trail={trail} title={title} about={<About skill={skill} />} actions={<Actions timeline={timeline} />}>
      <SkillCallouts timeline={shown} />
      <ScoreChart scored={scored} />
      <TimelineCard timeline={shown} scoreTitle={t(`web.scores.column.${scored.source}`)} />
    </Page>
  );
}

function About({ skill }: Pick<Timeline, 'skill'>): ReactNode {
  const t = useTranslations('web.skill');
  return (
    <>
      {skill.description && <p className="line-clamp-6">{skill.description}</p>}
      <p className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 text-xs">
        <span className="rounded bg-hover px-1.5 py-px font-mono text-[11px]">{skill.path || '.'}</span>
        {!skill.deleted &&
          (skill.agents.length > 0 ? t('readBy', { agents: skill.agents.join(', ') }) : t('readByNone'))}
      </p>
    </>
  );
}

function Actions({
  timeline: { skill, versions, previous, canSnapshot, problems },
}: {
  timeline: Timeline;
}): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  // Straight after a rollback, going further back is possible but not what the page should urge.
  const current = versions.find((version) => version.current);
  const rolledBack = current && (current !== versions.at(-1) || current.restoredFrom);
  return (
    <>
      {!skill.deleted && (
        <LinkButton href={routes.evaluate(project, skill.id)} icon={Gauge}>
          {t('web.skill.evaluate')}
        </LinkButton>
      )}
      {!skill.deleted && (
        <LinkButton href={routes.compare(project, undefined, `${skill.id}@current`)} icon={GitCompareArrows}>
          {t('web.skill.compare')}
        </LinkButton>
      )}
      {!skill.deleted && (
        <Button
          need="operator"
          icon={Camera}
          disabled={!canSnapshot}
          title={canSnapshot || problems.length > 0 ? undefined : t('web.skill.saved')}
          onClick={() => openChange('snapshot')}
        >
          {t('web.skill.snapshot')}
        </Button>
      )}
      {previous && (
        <Button
          need="operator"
          variant={rolledBack ? 'secondary' : 'primary'}
          icon={History}
          onClick={() => openChange('rollback', previous)}
        >
          {t(skill.deleted ? 'common.confirm.skill.restore' : 'common.confirm.skill.rollback', { to: previous })}
        </Button>
      )}
    </>
  );
}
