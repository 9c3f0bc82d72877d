import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { PastRollback } from '@/lib/checkpoints/rollbacks';
import type { Translate } from '@/messages';
import { openChange } from '../change/request';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';

/** Phases where it went from one to another; else tags or commits. */
export function endsOf(
  t: Translate,
  { action, from, to, fromPhase, toPhase }: PastRollback,
): { from: string; to: string } {
  const byPhase = action === 'checkpoint.rollback' && fromPhase !== toPhase;
  const end = (name: string | null, phase: number | null): string =>
    phase && (byPhase || !name) ? t('common.phase', { phase }) : (name ?? t('common.unknown'));
  return { from: end(from, fromPhase), to: end(to, toPhase) };
}

export function headingOf(t: Translate, rollback: PastRollback): string {
  const { way, action } = rollback;
  return t(way === 'forward' ? 'checkpoints.rollbacks.wentForward' : `common.event.${action}`, endsOf(t, rollback));
}

export function UndoRollback({ rollback }: { rollback: PastRollback }): ReactNode {
  const t = useTranslations();
  const { operation, undone } = rollback;
  if (undone) return <Badge>{t('web.timeline.undone')}</Badge>;
  return (
    operation && (
      <Button
        need="operator"
        size="small"
        variant="quiet"
        icon={Undo2}
        aria-label={`${t('common.action.undo')}: ${headingOf(t, rollback)}`}
        onClick={() => openChange('undo', operation)}
      >
        {t('common.action.undo')}
      </Button>
    )
  );
}
