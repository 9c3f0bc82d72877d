import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { PartsDetails } from '@/lib/operations/parts';
import { versionLabel } from '@/messages/labels';
import type { PartProps, Parts } from '../change/domains';
import { Card } from '../ui/page';

interface Line extends Record<'from' | 'to', string | null> {
  key: string;
  name: string;
}

/** A scope's part has a line for each of its rules. */
function linesOf({ subject, from, to, details }: PartsDetails['parts'][number]): Line[] {
  if (details?.kind !== 'rules') return [{ key: subject.id, name: subject.name, from: from.version, to: to.version }];
  return details.rows.map(({ scope, group, before, after, restores }) => ({
    key: `${scope} ${group}`,
    name: `${scope}: ${(after ?? before)?.text ?? group}`,
    from: before && `v${before.version}`,
    to: after && `v${restores ?? after.version}`,
  }));
}

function Sides({ preview: { details } }: PartProps): ReactNode {
  const t = useTranslations();
  if (details?.kind !== 'parts' || details.parts.length === 0) return null;
  const lines = details.parts.flatMap(linesOf);
  return (
    <Card title={t('web.since.together', { count: lines.length })}>
      <ul className="divide-y">
        {lines.map(({ key, name, from, to }) => (
          <li key={key} className="wrap-anywhere flex flex-wrap items-baseline justify-between gap-x-4 px-3 py-1.5">
            <span className="min-w-0 flex-1 basis-48 font-medium">{name}</span>
            <span className="font-mono text-muted text-xs">
              {`${versionLabel(t, from)} → `}
              <span className="text-ink">{to === null ? t('web.since.removed') : versionLabel(t, to)}</span>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export const SEVERAL_PARTS: Parts = { Sides };
