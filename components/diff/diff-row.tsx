import { clsx } from 'clsx';
import { ChevronRight, Download, Info, UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Layout } from '@/lib/diff/rows';
import type { FileDiff } from '@/lib/diff/types';
import { useExplain } from '../hooks/use-explain';
import { Badge } from '../ui/badge';
import { buttonClass } from '../ui/button';
import { Counts } from './counts';
import { DiffLine } from './diff-line';
import type { Row } from './use-diff-rows';

interface Props {
  row: Row;
  layout: Layout;
  visited: boolean;
  patchUrl: (name: string) => string;
  onToggle: (file: FileDiff) => void;
  onUnfold: (key: string) => void;
}

export function DiffRow({ row, layout, visited, patchUrl, onToggle, onUnfold }: Props): ReactNode {
  const t = useTranslations('web.diff');
  const explain = useExplain();
  switch (row.kind) {
    case 'file':
      return <FileHeader file={row.file} open={row.open} patchUrl={patchUrl} onToggle={onToggle} />;
    case 'remark':
      return (
        <p className="flex gap-2 border-b px-4 py-2 text-xs sm:px-5">
          <Info aria-hidden className="mt-0.5 size-3.5 shrink-0 text-accent" />
          {explain(row.notice).message}
        </p>
      );
    case 'note':
      return (
        <div className={clsx('grid bg-subtle', layout === 'split' && 'grid-cols-2')}>
          <div className={clsx('min-w-0 px-2 py-1', layout === 'split' && row.note.side === 'after' && 'col-start-2')}>
            <div className={clsx('rounded-lg border bg-surface px-3 py-2', visited && 'outline-2 outline-accent')}>
              {row.note.content}
            </div>
          </div>
        </div>
      );
    case 'fold':
      return (
        <button
          type="button"
          onClick={() => onUnfold(row.key)}
          className="flex h-7 w-full items-center gap-2 bg-accent-soft/50 px-4 text-muted text-xs -outline-offset-2 hover:text-accent sm:px-5"
        >
          <UnfoldVertical aria-hidden className="size-3.5" />
          {t('unfold', { count: row.count })}
        </button>
      );
    default:
      return <DiffLine row={row} layout={layout} visited={visited} />;
  }
}

function FileHeader({
  file,
  open,
  patchUrl,
  onToggle,
}: { file: FileDiff; open: boolean } & Pick<Props, 'patchUrl' | 'onToggle'>): ReactNode {
  const t = useTranslations('web.diff');
  const { name, before, after, content } = file;
  // A patch is sent as UTF-8, and would not apply to other bytes.
  const patchable = ['text', 'large'].includes(content) && ![before, after].some((side) => side?.form?.lineNotUtf8);
  const kind = (after ?? before)?.kind;
  return (
    <div className="-mt-px flex h-10 items-center gap-2 border-y bg-subtle pr-3 pl-4 sm:pl-5">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => onToggle(file)}
        className="flex h-8 min-w-0 items-center gap-2 rounded font-medium font-mono text-xs"
      >
        <ChevronRight aria-hidden className={clsx('size-3.5 shrink-0 text-muted', open && 'rotate-90')} />
        {/* A long path loses its start, and keeps the name of the file. */}
        <span dir="rtl" className="truncate">
          <bdi dir="ltr">{name}</bdi>
        </span>
      </button>
      {!before && <Badge tone="good">{t('added')}</Badge>}
      {!after && <Badge tone="bad">{t('removed')}</Badge>}
      {content === 'unchanged' && <Badge>{t('unchanged')}</Badge>}
      {kind && kind !== 'file' && <Badge>{t(kind)}</Badge>}
      <span className="flex-1" />
      <Counts added={file.added} removed={file.removed} />
      {patchable && (
        <a
          href={patchUrl(name)}
          download
          title={t('patch', { name })}
          aria-label={t('patch', { name })}
          className={buttonClass({ variant: 'quiet', size: 'small' })}
        >
          <Download aria-hidden className="size-3.5" />
        </a>
      )}
    </div>
  );
}
