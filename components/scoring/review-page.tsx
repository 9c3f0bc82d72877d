import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { EditionFacts } from '@/lib/skills/review/compare';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-url-state';
import type { View } from '../hooks/use-view';
import { Failure } from '../ui/failure';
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

/** A page whose view has not arrived, or has failed. */
export function WaitingPage({ title, view: { error, retry } }: { title: string; view: View<unknown> }): ReactNode {
  const t = useTranslations('web.scores');
  return (
    <Page trail={<SkillTrail />} title={title}>
      {error ? <Failure notice={error} onRetry={retry} /> : <Loading label={t('scoring')} />}
    </Page>
  );
}
