import { History, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Alert } from '@/lib/capture/alerts';
import { routes } from '@/runtime/routes';
import { openRequest } from '../change/request';
import { useProjectId } from '../hooks/use-url-state';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { LinkButton } from '../ui/link-button';

const MOST_PLACES = 3;

export function AlertCallout({
  alert: { id, kind, name, version, findings, lastGood, before },
}: {
  alert: Alert;
}): ReactNode {
  const t = useTranslations('web.alert');
  const project = useProjectId();
  const places = findings
    .slice(0, MOST_PLACES)
    .map(({ file, line }) => (kind === 'file' ? t('line', { line }) : `${file}:${line}`));
  const details =
    kind === 'skill'
      ? routes.evaluate(project, id)
      : routes.file(project, id, lastGood ? { a: lastGood, b: version } : {});
  return (
    <Callout
      tone="bad"
      icon={ShieldAlert}
      title={t('title', { name, count: findings.length })}
      text={places.join(', ')}
    >
      <div className="flex max-w-full flex-wrap gap-2">
        <LinkButton size="small" href={details}>
          {t('see')}
        </LinkButton>
        <Button
          need="operator"
          size="small"
          title={t('acceptText')}
          onClick={() => openRequest({ kind: 'version.mark', skill: id, version })}
        >
          {t('accept')}
        </Button>
        {!lastGood && (
          <Button
            need="operator"
            size="small"
            variant="primary"
            onClick={() => openRequest({ kind: 'project.rollback', time: before, items: [id] })}
          >
            {t('remove')}
          </Button>
        )}
        {lastGood && (
          <Button
            need="operator"
            size="small"
            variant="primary"
            icon={History}
            onClick={() => openRequest({ kind: 'skill.rollback', skill: id, to: lastGood })}
          >
            {t('back', { version: lastGood })}
          </Button>
        )}
      </div>
    </Callout>
  );
}
