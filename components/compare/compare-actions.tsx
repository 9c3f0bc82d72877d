import { Check, Copy, History, WandSparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { editionLabels } from '@/messages/labels';
import { comparisonMarkdown } from '@/messages/markdown';
import { routes } from '@/runtime/routes';
import { openChange } from '../change/request';
import { useProjectId } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { LinkButton } from '../ui/link-button';
import type { Compared } from './compare-screen';

const CONFIRMATION_MS = 2000;

export function CompareActions({ compared }: { compared: Compared }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const [copied, setCopied] = useState(false);
  const { a, b, weaker, improvable, rollback } = compared;
  const skill = b.skill ?? a.skill;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(comparisonMarkdown(t, compared));
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  };
  return (
    <>
      <Button
        variant="quiet"
        icon={copied ? Check : Copy}
        aria-live="polite"
        className="max-sm:order-last"
        onClick={copy}
      >
        {t(copied ? 'review.compare.copied' : 'review.compare.copy')}
      </Button>
      {improvable && (
        <LinkButton
          need="operator"
          href={routes.improve(project, compared[weaker].ref)}
          variant="primary"
          icon={WandSparkles}
          title={t('review.compare.weaker', { version: editionLabels(t, a, b)[weaker === 'a' ? 0 : 1] })}
        >
          {t('common.improveWeaker')}
        </LinkButton>
      )}
      {rollback && (
        <Button need="operator" icon={History} onClick={() => openChange('rollback', rollback.to, rollback.skill)}>
          {t('common.confirm.skill.rollback', { to: rollback.to })}
        </Button>
      )}
      <LinkButton
        variant={improvable ? undefined : 'primary'}
        href={skill ? routes.skill(project, skill) : routes.skills(project)}
      >
        {t('web.done')}
      </LinkButton>
    </>
  );
}
