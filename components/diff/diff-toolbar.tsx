import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Layout } from '@/lib/diff/rows';
import type { FileDiff } from '@/lib/diff/types';
import { Button } from '../ui/button';
import { Segmented } from '../ui/segmented';
import { Counts } from './counts';

interface Props {
  files: FileDiff[];
  labels: [string, string];
  layout: Layout;
  /** Null where there is no room for a choice. */
  onLayout: ((layout: Layout) => void) | null;
  onJump: (step: 1 | -1) => void;
  onFile: (name: string) => void;
  children: ReactNode;
}

export function DiffToolbar({ files, labels, layout, onLayout, onJump, onFile, children }: Props): ReactNode {
  const t = useTranslations('web.diff');
  const sum = (key: 'added' | 'removed'): number => files.reduce((total, file) => total + file[key], 0);
  return (
    <div className="sticky top-0 z-10 border-y bg-surface">
      <div className="flex h-11 items-center gap-2 px-4 sm:px-5">
        <h2 className="truncate font-semibold">
          {t('files', { count: files.filter(({ content }) => content !== 'unchanged').length })}
        </h2>
        {files.every((file) => file.content !== 'deferred') && <Counts added={sum('added')} removed={sum('removed')} />}
        <span className="flex-1" />
        {files.length > 1 && onLayout && (
          <select
            aria-label={t('goToFile')}
            value=""
            onChange={({ target }) => onFile(target.value)}
            className="field w-32 text-muted text-xs"
          >
            <option value="" hidden>
              {t('goToFile')}
            </option>
            {files.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        <div className="flex">
          <Button
            variant="quiet"
            size="small"
            icon={ChevronUp}
            title={t('previous')}
            aria-label={t('previous')}
            aria-keyshortcuts="p"
            onClick={() => onJump(-1)}
          />
          <Button
            variant="quiet"
            size="small"
            icon={ChevronDown}
            title={t('next')}
            aria-label={t('next')}
            aria-keyshortcuts="n"
            onClick={() => onJump(1)}
          />
        </div>
        {onLayout && (
          <Segmented
            label={t('layout')}
            value={layout}
            onChange={onLayout}
            options={(['split', 'unified'] as const).map((value) => ({ value, label: t(value) }))}
          />
        )}
        {children}
      </div>
      <div className="grid grid-cols-2 border-t text-muted text-xs leading-7">
        <p className="truncate px-4 sm:px-5">
          <span className="mr-1.5 font-mono text-bad">−</span>
          {labels[0]}
        </p>
        <p className="truncate border-l px-4 sm:px-5">
          <span className="mr-1.5 font-mono text-good">+</span>
          {labels[1]}
        </p>
      </div>
    </div>
  );
}
