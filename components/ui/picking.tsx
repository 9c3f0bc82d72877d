import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button';

// Choosing two rows of a timeline to compare.

export interface Picked<T> {
  /** At most two, in the order that they were picked. A third takes the place of the first. */
  chosen: T[];
  has: (item: T) => boolean;
  toggle: (item: T) => void;
  clear: () => void;
}

export function usePicked<T>(idOf: (item: T) => string): Picked<T> {
  const [chosen, setChosen] = useState<T[]>([]);
  const has = (item: T): boolean => chosen.some((each) => idOf(each) === idOf(item));
  return {
    chosen,
    has,
    toggle: (item) =>
      setChosen(has(item) ? chosen.filter((each) => idOf(each) !== idOf(item)) : [...chosen.slice(-1), item]),
    clear: () => setChosen([]),
  };
}

export function PickBox<T>({ item, label, picked }: { item: T; label: string; picked: Picked<T> }): ReactNode {
  const t = useTranslations('web.timeline');
  return (
    <input
      type="checkbox"
      aria-label={t('pick', { version: label })}
      checked={picked.has(item)}
      onChange={() => picked.toggle(item)}
      className="tick block"
    />
  );
}

interface BarProps {
  /** Of what is picked, oldest first. */
  labels: string[];
  onClear: () => void;
  /** The way to the comparison, shown once there are two. */
  children: ReactNode;
}

export function PickBar({ labels: [a, b], onClear, children }: BarProps): ReactNode {
  const t = useTranslations('web');
  if (!a) return null;
  return (
    <div className="sticky bottom-0 flex min-h-13 flex-wrap items-center gap-2 border-t bg-raised px-3 py-2 shadow-float">
      <output className="wrap-anywhere mr-auto font-medium">
        {b ? `${a} → ${b}` : t('timeline.pickAnother', { version: a })}
      </output>
      <Button variant="quiet" onClick={onClear}>
        {t('cancel')}
      </Button>
      {b && children}
    </div>
  );
}
