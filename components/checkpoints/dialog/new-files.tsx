import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { NewFile } from '@/lib/checkpoints/details';
import type { RequestOf } from '@/lib/checkpoints/requests';
import { Badge } from '../../ui/badge';
import { useGrowing } from '../../ui/growing';
import { Card } from '../../ui/page';

type Request = RequestOf<'checkpoint.create'>;

interface Props {
  files: NewFile[];
  request: Request;
  onChange: (request: Request) => void;
}

export function NewFiles({ files, request, onChange }: Props): ReactNode {
  const t = useTranslations();
  const { include = [], exclude = [] } = request;
  const { shown, more } = useGrowing(files.toSorted((a, b) => Number(!a.caution) - Number(!b.caution)));
  const choose = (path: string, wanted: boolean): void => {
    const having = (paths: string[], has: boolean): string[] => [
      ...paths.filter((each) => each !== path),
      ...(has ? [path] : []),
    ];
    onChange({ ...request, include: having(include, wanted), exclude: having(exclude, !wanted) });
  };
  return (
    <Card title={t('web.repository.newFiles', { count: files.length })}>
      <div className="max-h-56 overflow-y-auto py-1">
        {shown.map(({ path, caution, included }) => (
          <label key={path} className="flex cursor-pointer flex-wrap items-center gap-x-2.5 px-3 py-1 hover:bg-subtle">
            <input
              type="checkbox"
              className="tick"
              checked={include.includes(path) || (included && !exclude.includes(path))}
              onChange={({ target }) => choose(path, target.checked)}
            />
            <span className="wrap-anywhere font-mono text-xs">{path}</span>
            {caution && <Badge tone="warn">{t(`common.caution.${caution}`)}</Badge>}
          </label>
        ))}
        {more}
      </div>
    </Card>
  );
}
