import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useGrowing } from '../../ui/growing';
import { Card } from '../../ui/page';
import { FileTick } from './file-tick';

interface Props {
  differing: string[];
  /** Undefined for all of them. */
  chosen: string[] | undefined;
  onChange: (chosen: string[] | undefined) => void;
}

export function RestoredFiles({ differing, chosen, onChange }: Props): ReactNode {
  const t = useTranslations('web.repository');
  const { shown, more } = useGrowing(differing);
  const ticked = new Set(chosen ?? differing);
  const all = (
    <label className="flex items-center gap-2">
      <input
        type="checkbox"
        className="tick"
        checked={ticked.size === differing.length}
        onChange={({ target }) => onChange(target.checked ? undefined : [])}
      />
      {t('allFiles')}
    </label>
  );
  return (
    <Card title={t('differing', { count: differing.length })} tools={all}>
      <div className="max-h-56 overflow-y-auto py-1">
        {shown.map((path) => (
          <FileTick
            key={path}
            path={path}
            checked={ticked.has(path)}
            onChange={(on) => onChange(differing.filter((each) => (each === path ? on : ticked.has(each))))}
          />
        ))}
        {more}
      </div>
    </Card>
  );
}
