import { Check, Link2Off, type LucideIcon, ShieldAlert, ShieldQuestion, Undo2 } from 'lucide-react';
import { useRouter, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Outcome } from '@/lib/audit/entry';
import type { Entry } from '@/lib/audit/read';
import { type EntryTag, entryTags } from '@/messages/audit';
import { routes } from '@/runtime/routes';
import { openChange } from '../change/request';
import { setUrlState, useProjectId } from '../hooks/use-url-state';
import { useRefusal } from '../hooks/use-viewer';
import { Delta } from '../scoring/delta';
import { Badge, type Tone } from '../ui/badge';
import { Button, type Look } from '../ui/button';

const OUTCOMES: Record<Outcome, Tone> = { done: 'good', refused: 'warn', failed: 'bad', reversed: 'neutral' };

const TAGS: Record<EntryTag, [Tone, LucideIcon?]> = {
  broken: ['bad', ShieldAlert],
  misnamed: ['bad', ShieldAlert],
  gone: ['warn', ShieldAlert],
  unchained: ['neutral', Link2Off],
  unconfirmed: ['warn', ShieldQuestion],
  hard: ['warn'],
  undone: ['neutral', Undo2],
  reviewed: ['good', Check],
};

/** What is out of the ordinary about an entry. Most have nothing. */
export function EntryBadges({ entry }: { entry: Entry }): ReactNode {
  const t = useTranslations();
  return (
    <>
      {entry.outcome !== 'done' && <Badge tone={OUTCOMES[entry.outcome]}>{t(`common.outcome.${entry.outcome}`)}</Badge>}
      {entryTags(entry).map((tag) => (
        <Badge key={tag} tone={TAGS[tag][0]} icon={TAGS[tag][1]} title={t(`audit.tag.${tag}`)}>
          {t(`common.tag.${tag}`)}
        </Badge>
      ))}
    </>
  );
}

export function ScoreShift({ score: { before, after } }: { score: NonNullable<Entry['score']> }): ReactNode {
  return (
    <span className="whitespace-nowrap tabular-nums">
      <span className="mr-1.5 text-muted">
        {before} → {after}
      </span>
      {after !== before && <Delta delta={Math.round((after - before) * 100) / 100} />}
    </span>
  );
}

/** The dialog works on the project in the address, so undoing in another project goes there, with the same filters. */
export function UndoButton({ entry, ...look }: { entry: Entry } & Look): ReactNode {
  const t = useTranslations();
  const [router, project, search] = [useRouter(), useProjectId(), useSearchParams()];
  const refusal = useRefusal(entry.subject.kind === 'settings' ? 'server' : 'operator', entry.projectId);
  if (!entry.undoable || refusal) return null;
  const verb = t(entry.action === 'undo' ? 'common.action.redo' : 'common.action.undo');
  const undo = (): void => {
    if (entry.projectId === project) {
      setUrlState({ entry: null });
      openChange('undo', entry.operation);
    } else
      router.push(routes.audit(entry.projectId, { ...Object.fromEntries(search), entry: '', undo: entry.operation }));
  };
  return (
    <Button {...look} icon={Undo2} aria-label={t('audit.undoEntry', { verb, id: String(entry.id) })} onClick={undo}>
      {verb}
    </Button>
  );
}
