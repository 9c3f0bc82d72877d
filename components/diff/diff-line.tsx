import { clsx } from 'clsx';
import { memo, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Layout, Line, LineRow } from '@/lib/diff/rows';
import { LONGEST_MARKED_LINE, markWords, type Span } from '@/lib/diff/words';

type Side = 'before' | 'after';

const LOOKS = {
  before: { Tag: 'del', sign: '−', line: 'bg-bad-soft', gutter: 'text-bad', mark: 'bg-bad-mark' },
  after: { Tag: 'ins', sign: '+', line: 'bg-good-soft', gutter: 'text-good', mark: 'bg-good-mark' },
} as const;

/** Characters that take no room or reorder their neighbours. A reviewer must see them, so they are spelled out. */
const INVISIBLE = /[^\P{Cc}\t]|[\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

function visible(text: string): string {
  return text.replace(
    INVISIBLE,
    (character) => `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}

interface Props {
  row: Exclude<LineRow, { kind: 'fold' }>;
  layout: Layout;
  visited: boolean;
}

export const DiffLine = memo(function DiffLine({ row, layout, visited }: Props): ReactNode {
  const changed = row.kind === 'change';
  const words = changed && row.before && row.after ? markWords(row.before.text, row.after.text) : null;
  const cell = (side: Side, numbers: (number | undefined)[]): ReactNode => (
    <Cell line={row[side]} side={changed ? side : null} numbers={numbers} spans={words?.[side === 'before' ? 0 : 1]} />
  );
  const only = changed ? row.only : undefined;
  return (
    <div
      className={clsx(
        'relative grid font-mono text-xs leading-5',
        layout === 'split' && 'grid-cols-2 divide-x',
        visited && 'after:absolute after:inset-y-0 after:w-0.75 after:bg-accent',
      )}
    >
      {layout === 'split' && cell('before', [row.before?.number])}
      {layout === 'split' && cell('after', [row.after?.number])}
      {layout === 'unified' &&
        cell(only ?? 'after', [
          only === 'after' ? undefined : row.before?.number,
          only === 'before' ? undefined : row.after?.number,
        ])}
    </div>
  );
});

interface CellProps {
  line: Line | null;
  /** Null for an unchanged line. */
  side: Side | null;
  numbers: (number | undefined)[];
  spans: Span[] | undefined;
}

function Cell({ line, side, numbers, spans }: CellProps): ReactNode {
  if (!line) return <div className="bg-subtle" />;
  const look = side && LOOKS[side];
  const Tag = look?.Tag ?? 'span';
  return (
    <div className={clsx('flex min-w-0', look?.line)}>
      <span className={clsx('flex shrink-0 select-none', look?.gutter ?? 'text-muted')}>
        <span className="min-w-8 pl-1 text-right sm:min-w-11">{numbers[0]}</span>
        {numbers.length > 1 && <span className="min-w-8 pl-1 text-right sm:min-w-11">{numbers[1]}</span>}
        <span className="w-6 text-center">{look?.sign}</span>
      </span>
      <Tag className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap pr-3 no-underline [tab-size:4]">
        {spans?.map(({ text, changed }, at) =>
          changed ? (
            // biome-ignore lint/suspicious/noArrayIndexKey: spans have no identity but their place
            <mark key={at} className={clsx('rounded-xs text-ink', look?.mark)}>
              {visible(text)}
            </mark>
          ) : (
            visible(text)
          ),
        ) ?? <Clipped text={line.text} />}
      </Tag>
    </div>
  );
}

/** A very long line is drawn a piece at a time, because laying out megabytes would freeze the page. */
function Clipped({ text }: { text: string }): ReactNode {
  const t = useTranslations('web.diff');
  const [length, setLength] = useState(LONGEST_MARKED_LINE);
  if (text.length <= length) return visible(text);
  return (
    <>
      {visible(text.slice(0, length).replace(/[\ud800-\udbff]$/, ''))}
      <button
        type="button"
        className="ml-1 font-sans text-accent underline"
        onClick={() => setLength(length + 20 * LONGEST_MARKED_LINE)}
      >
        {t('moreCharacters', { count: text.length - length })}
      </button>
    </>
  );
}
