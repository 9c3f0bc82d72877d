import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Check } from '@/lib/operations/plan';
import type { PlanRequest } from '@/lib/plans';
import { Button } from '../ui/button';
import { NoticeCallout } from '../ui/callout';
import { openChange } from './request';

/** What blocks, then what warns, each with its way out. */
export function Objections({ checks, onFix }: { checks: Check[]; onFix: (request: PlanRequest) => void }): ReactNode {
  const t = useTranslations();
  const wayOut = ({ code, params, fix, otherFix }: Check): ReactNode => {
    if (fix)
      return (
        <div className="flex flex-wrap gap-2">
          {(otherFix ? [otherFix, fix] : [fix]).map(({ label, request }) => (
            <Button key={label} size="small" onClick={() => onFix(request)}>
              {t(`common.fix.${label}`)}
            </Button>
          ))}
        </div>
      );
    return (
      code === 'fuller-version' && (
        <Button size="small" onClick={() => openChange('rollback', String(params.other))}>
          {t('web.change.previewOther', { version: String(params.other) })}
        </Button>
      )
    );
  };
  return (['blocking', 'warning'] as const).flatMap((level) =>
    checks
      .filter((check) => check.level === level)
      .map((check) => (
        <NoticeCallout
          key={JSON.stringify([check.code, check.params, check.about])}
          about={check.about}
          tone={level === 'blocking' && check.code !== 'rule-removal-undated' ? 'bad' : 'warn'}
          notice={check}
        >
          {wayOut(check)}
        </NoticeCallout>
      )),
  );
}

export function Ticked({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="wrap-anywhere flex gap-2">
      <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-good" />
      {children}
    </p>
  );
}
