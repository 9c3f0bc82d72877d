import { ArchiveRestore, FileDiff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { WORK_TREE } from '@/lib/checkpoints/names';
import type { Repository, UncommittedFile } from '@/lib/checkpoints/overview';
import { openRequest } from '../change/request';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { Card } from '../ui/page';
import { openPoints } from './points';

const FEW = 4;
const TONES: Record<UncommittedFile['change'], Tone> = {
  added: 'good',
  changed: 'neutral',
  removed: 'bad',
  conflicted: 'warn',
};

export function UncommittedCard({ repository: { uncommitted, head } }: { repository: Repository }): ReactNode {
  const t = useTranslations('checkpoints.uncommitted');
  const [all, setAll] = useState(false);
  const { count, files } = uncommitted;
  if (count === 0) return null;
  const shown = all || files.length <= FEW + 1 ? files : files.slice(0, FEW);
  const tools = (
    <div className="flex flex-wrap gap-2">
      <Button size="small" icon={FileDiff} onClick={() => openPoints({ to: WORK_TREE })}>
        {t('see')}
      </Button>
      {head && (
        <Button
          need="operator"
          size="small"
          icon={ArchiveRestore}
          title={t('saveText')}
          onClick={() => openRequest({ kind: 'work.save' })}
        >
          {t('saveAll')}
        </Button>
      )}
    </div>
  );
  return (
    <Card title={t('title', { count })} tools={tools}>
      <ul className="max-h-96 divide-y overflow-y-auto">
        {shown.map(({ path, change, staged, unstaged, repository }) => (
          <li key={path} className="flex min-h-10 items-center justify-between gap-x-2.5 px-3 py-1 max-sm:flex-wrap">
            <span className="flex w-16 shrink-0">
              <Badge tone={TONES[change]}>{t(change)}</Badge>
            </span>
            <span className="wrap-anywhere min-w-0 flex-1 max-sm:order-first max-sm:basis-full max-sm:pt-1">
              <span className="mr-2 font-mono text-xs">{path}</span>
              {staged && <span className="text-muted text-xs">{t(unstaged ? 'partlyStaged' : 'staged')}</span>}
              {repository && <span className="text-muted text-xs">{t('repository')}</span>}
            </span>
            {head && !repository && (
              <Button
                need="operator"
                size="small"
                variant="quiet"
                title={t(change === 'added' ? 'saveNewText' : 'saveText')}
                aria-label={`${t(change === 'added' ? 'saveNew' : 'save')}: ${path}`}
                onClick={() => openRequest({ kind: 'work.save', paths: [path] })}
              >
                {t(change === 'added' ? 'saveNew' : 'save')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {shown.length < count && (
        <div className="border-t p-1.5 text-center text-muted text-xs">
          {all ? (
            t('unlisted', { count: count - shown.length })
          ) : (
            <Button variant="quiet" size="small" onClick={() => setAll(true)}>
              {t('showAll', { count })}
            </Button>
          )}
        </div>
      )}
    </Card>
  );
}
