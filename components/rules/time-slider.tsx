import { type ReactNode, useEffect, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Moment } from '@/lib/rules/details';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { Time } from '../ui/time';

/** Browsers limit how often the address may change, and a drag passes hundreds of stops. */
const PAUSE_MS = 60;
const MOST_TICKS = 60;

interface Props {
  /** Every change, oldest first. */
  moments: number[];
  /** The one that is shown. It is `settled` once it is the one in the address. */
  moment: Moment | undefined;
  settled: boolean;
  children: ReactNode;
}

/** Chooses the address's `at`: one stop for each change, or any time that is typed. */
export function TimeSlider({ moments, moment, settled, children }: Props): ReactNode {
  const t = useTranslations('rules.past');
  const format = useFormatter();
  const at = useUrlValue('at');
  const [held, setHeld] = useState<number | null>(null);
  const heldAt = held === null ? null : new Date(held).toISOString();
  useEffect(() => {
    const timer = heldAt ? setTimeout(() => setUrlState({ at: heldAt }), PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [heldAt]);
  if (heldAt === at && settled) setHeld(null);

  const time = held ?? moment?.time;
  const stop = time === undefined ? moments.length - 1 : moments.findLastIndex((each) => each <= time);
  const exact = time === undefined ? '' : format.dateTime(time, { dateStyle: 'medium', timeStyle: 'long' });
  const typed = /^\d{4}.*\.\d{3}Z$/.test(at) ? '' : at;
  return (
    <div className="flex flex-col gap-3 border-b p-3 sm:px-4">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-h-10">
          <h2 className="font-semibold text-[15px] tabular-nums">{exact || t('choose')}</h2>
          {time !== undefined && (
            <p className="text-muted text-xs">
              <Time value={time} /> · {stop < 0 ? t('before') : t('position', { at: stop + 1, count: moments.length })}
            </p>
          )}
        </div>
        <label className="flex items-center gap-2 whitespace-nowrap text-muted max-sm:w-full">
          {t('typed')}
          <input
            key={typed}
            className="field text-ink sm:w-52"
            defaultValue={typed}
            placeholder={t('placeholder')}
            onKeyDown={({ key, currentTarget }) => key === 'Enter' && setUrlState({ at: currentTarget.value.trim() })}
            onBlur={({ target }) => target.value.trim() !== typed && setUrlState({ at: target.value.trim() })}
          />
        </label>
      </div>
      <div>
        <input
          type="range"
          aria-label={t('slider')}
          aria-valuetext={exact}
          min={0}
          max={Math.max(moments.length - 1, 0)}
          value={Math.max(stop, 0)}
          onChange={({ target }) => setHeld(moments[Number(target.value)] ?? null)}
          className="block h-6 w-full cursor-pointer accent-action"
        />
        {moments.length <= MOST_TICKS && (
          <div aria-hidden className="flex justify-between px-2">
            {moments.map((each) => (
              <span key={each} className="h-1.5 w-px bg-edge" />
            ))}
          </div>
        )}
        <p className="mt-1 flex justify-between text-muted text-xs">
          <Time value={moments[0] ?? 0} />
          <Time value={moments.at(-1) ?? 0} />
        </p>
      </div>
      <div className="flex flex-wrap items-center gap-2">{children}</div>
    </div>
  );
}
