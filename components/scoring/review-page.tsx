import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { EditionFacts } from '@/lib/skills/review/compare';
import { routes } from '@/runtime/routes';
import { useProjectId, useUrlValue } from '../hooks/use-url-state';
import type { View } from '../hooks/use-view';
import { EmptyState } from '../ui/empty-state';
import { Failure } from '../ui/failure';
import { LinkButton } from '../ui/link-button';
import { Loading } from '../ui/loading';
import { Page } from '../ui/page';
import { Trail } from '../ui/trail';

/** Back to the skill that is being looked at, or else to the list. */
export function SkillTrail({ of }: { of?: Pick<EditionFacts, 'skill' | 'name'> | undefined }): ReactNode {
  const t = useTranslations('web.nav');
  const project = useProjectId();
  return (
    <Trail href={of?.skill ? routes.skill(project, of.skill) : routes.skills(project)}>
      {of?.skill ? of.name : t('skills')}
    </Trail>
  );
}

/** A page whose view has not arrived, has failed, or was asked about no skill. */
export function WaitingPage({ title, view: { error, retry } }: { title: string; view: View<unknown> }): ReactNode {
  const t = useTranslations('web');
  const named = [useUrlValue('of'), useUrlValue('b')].some(Boolean);
  const toList = <LinkButton href={routes.skills(useProjectId())}>{t('skills.seeAll')}</LinkButton>;
  return (
    <Page trail={<SkillTrail />} title={title}>
      {!named && (
        <EmptyState icon={BookOpen} title={t('skills.choose')} text={t('skills.chooseText')}>
          {toList}
        </EmptyState>
      )}
      {named &&
        (error ? (
          <Failure notice={error} onRetry={retry}>
            {toList}
          </Failure>
        ) : (
          <Loading label={t('scores.scoring')} />
        ))}
    </Page>
  );
}
