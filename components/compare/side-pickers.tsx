import { ArrowLeftRight, FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { noteLabel, versionLabel } from '@/messages/labels';
import { setUrlState } from '../hooks/use-url-state';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Time } from '../ui/time';
import type { Compared } from './compare-screen';
import { SourceDialog } from './source-dialog';

export type Which = 'a' | 'b';

const LONGEST_NOTE = 70;

/** Both are always written, so that a side left to its default does not move when the other does. */
export function setSides({ a, b }: Compared, change: Partial<Record<Which, string>>): void {
  setUrlState({ a: a.ref, b: b.ref, ...change, finding: null }, 'push');
}

export function SidePickers({ compared }: { compared: Compared }): ReactNode {
  const t = useTranslations('review.compare');
  return (
    <div className="grid items-center gap-2 sm:grid-cols-[minmax(0,1fr)_auto_minmax(0,1fr)]">
      <SidePicker compared={compared} which="a" />
      <Button
        variant="quiet"
        icon={ArrowLeftRight}
        title={t('swap')}
        aria-label={t('swap')}
        className="justify-self-center max-sm:h-6 max-sm:[&>svg]:rotate-90"
        onClick={() => setSides(compared, { a: compared.b.ref, b: compared.a.ref })}
      />
      <SidePicker compared={compared} which="b" />
    </div>
  );
}

export function SideMark({ which }: { which: Which }): ReactNode {
  const t = useTranslations('review.compare.side');
  const look = which === 'a' ? 'border-muted border-dashed text-muted' : 'border-action bg-action text-on-action';
  return (
    <span
      className={`inline-grid size-5 shrink-0 place-items-center rounded border font-sans font-semibold text-[11px] ${look}`}
    >
      {t(which)}
    </span>
  );
}

function SidePicker({ compared, which }: { compared: Compared; which: Which }): ReactNode {
  const t = useTranslations();
  const [browsing, setBrowsing] = useState(false);
  const side = compared[which];
  const skill = side.skill ?? compared[which === 'a' ? 'b' : 'a'].skill;
  const options = (compared.choices[skill ?? ''] ?? []).map((choice) => ({
    ref: `${skill}@${choice.current && side.ref.endsWith('@current') ? 'current' : choice.id}`,
    text: [versionLabel(t, choice.id), noteLabel(t, choice)?.slice(0, LONGEST_NOTE)].filter(Boolean).join(' · '),
  }));
  const name = t(`review.compare.side.${which}`);
  return (
    <div className="min-w-0 rounded-lg border bg-subtle p-2.5">
      <div className="flex items-center gap-2">
        <SideMark which={which} />
        <select
          aria-label={t('review.compare.pick', { side: name })}
          value={side.ref}
          onChange={({ target }) => setSides(compared, { [which]: target.value })}
          className="field truncate font-medium"
        >
          {!options.some(({ ref }) => ref === side.ref) && <option value={side.ref}>{side.label}</option>}
          {options.map(({ ref, text }) => (
            <option key={ref} value={ref}>
              {text}
            </option>
          ))}
        </select>
        <Button
          icon={FolderOpen}
          aria-label={t('review.compare.otherFor', { side: name })}
          onClick={() => setBrowsing(true)}
        >
          {t('review.compare.other')}
        </Button>
      </div>
      <p className="mt-1.5 ml-7 flex h-5 items-center gap-2 text-muted text-xs">
        <span className="truncate">{side.skill ? side.name : t('review.compare.noSkill')}</span>
        {side.time !== null && <Time value={side.time} />}
        {side.current && <Badge tone="accent">{t('web.timeline.current')}</Badge>}
      </p>
      {browsing && (
        <SourceDialog
          title={t('review.compare.pick', { side: name })}
          onClose={() => setBrowsing(false)}
          onPick={(ref) => {
            setBrowsing(false);
            setSides(compared, { [which]: ref });
          }}
        />
      )}
    </div>
  );
}
