import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { RepositoryDetails } from '@/lib/checkpoints/details';
import { Badge } from '../../ui/badge';
import { useGrowing } from '../../ui/growing';
import { Card } from '../../ui/page';
import { FileTick } from './file-tick';

interface Props {
  differing: NonNullable<RepositoryDetails['differing']>;
  /** Undefined for all of them. */
  chosen: string[] | undefined;
  onChange: (chosen: string[] | undefined) => void;
}

export function RestoredFiles({ differing, chosen, onChange }: Props): ReactNode {
  const t = useTranslations('web.repository');
  const { shown, more } = useGrowing(differing);
  const paths = differing.map(({ path }) => path);
  const ticked = new Set(chosen ?? paths);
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
        {shown.map(({ path, removed }) => (
          <FileTick
            key={path}
            path={path}
            checked={ticked.has(path)}
            onChange={(on) => onChange(paths.filter((each) => (each === path ? on : ticked.has(each))))}
          >
            {removed && <Badge tone="bad">{t('goes')}</Badge>}
          </FileTick>
        ))}
        {more}
      </div>
    </Card>
  );
}
