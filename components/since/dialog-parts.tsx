import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { versionLabel } from '@/messages/labels';
import type { PartProps, Parts } from '../change/domains';
import { Card } from '../ui/page';

function Sides({ preview: { details } }: PartProps): ReactNode {
  const t = useTranslations();
  if (details?.kind !== 'parts' || details.parts.length === 0) return null;
  return (
    <Card title={t('web.since.together', { count: details.parts.length })}>
      <ul className="divide-y">
        {details.parts.map(({ subject, from, to }) => (
          <li
            key={subject.id}
            className="wrap-anywhere flex flex-wrap items-baseline justify-between gap-x-4 px-3 py-1.5"
          >
            <span className="font-medium">{subject.name}</span>
            <span className="font-mono text-muted text-xs">
              {`${versionLabel(t, from.version)} → `}
              <span className="text-ink">
                {to.version === null ? t('web.since.removed') : versionLabel(t, to.version)}
              </span>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export const SEVERAL_PARTS: Parts = { Sides };
