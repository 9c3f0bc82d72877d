import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Button } from '../ui/button';

const HOUR_MS = 3_600_000;
const PRESETS = [1, 24, 72, 168].map((hours) => hours * HOUR_MS);

export function toMinute(time: number): number {
  return time - (time % 60_000);
}

export function MomentPicker({ time, onChange }: { time: number; onChange: (time: number) => void }): ReactNode {
  const t = useTranslations('web.since');
  const format = useFormatter();
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <label className="mr-1 flex items-center gap-3 whitespace-nowrap font-medium">
        {t('moment')}
        <input
          type="datetime-local"
          className="field w-auto font-normal"
          min="1990-01-01T00:00"
          max="9999-12-31T23:59"
          value={local}
          onChange={({ target }) => target.value && onChange(new Date(target.value).getTime())}
        />
      </label>
      <div className="flex flex-wrap sm:gap-2 max-sm:-mx-2">
        {PRESETS.map((age) => (
          <Button key={age} size="small" variant="quiet" onClick={() => onChange(toMinute(Date.now() - age))}>
            {format.relativeTime(0, age)}
          </Button>
        ))}
      </div>
    </div>
  );
}
