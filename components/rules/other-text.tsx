import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { OtherText } from '@/lib/rules/behavior-place';
import { routes } from '@/runtime/routes';
import { useProjectId } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { Callout } from '../ui/callout';
import { LinkButton } from '../ui/link-button';

/** Says that the agent reads more than the rules listed here, and leads to the history of that. */
export function OtherTextNote({ other }: { other: OtherText }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const { value, outdated } = useView('ruleFile', { path: other.path });
  const href = value?.id && !outdated ? routes.file(project, value.id) : routes.files(project);
  return (
    <Callout tone="info" icon={FileText} title={t('common.rule.otherText', { ...other })} text={t('rules.otherText')}>
      <LinkButton size="small" href={href}>
        {t('rules.toFile')}
      </LinkButton>
    </Callout>
  );
}
