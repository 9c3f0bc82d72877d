import { observeWindowOffset, observeWindowRect, useVirtualizer, windowScroll } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Result } from '@/app/_server/access';
import type { Layout } from '@/lib/diff/rows';
import type { FileDiff } from '@/lib/diff/types';
import { useShortcut } from '../hooks/use-shortcut';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { DiffRow } from './diff-row';
import { DiffToolbar } from './diff-toolbar';
import { type Note, type Row, useDiffRows } from './use-diff-rows';

interface Props {
  files: FileDiff[];
  /** Tells it from other diffs on the page, for a screen reader. */
  name?: string;
  /** What the two sides are. */
  labels: [string, string];
  loadFile: (name: string) => Promise<Result<FileDiff>>;
  patchUrl: (name: string) => string;
  /** For a short text that is no file: just its lines, with no toolbar and no heading. */
  bare?: boolean;
  /** At the end of the toolbar. */
  tools?: ReactNode;
  /** Of several diffs on a page, only one should answer `n` and `p`. */
  shortcuts?: boolean;
  notes?: Note[];
  /** The note to bring into view. Each new object does so again. */
  focus?: { key: string } | null;
  /** Shown above the diff, and scrolled with it. Without any, the diff is part of the page and scrolls with the window. */
  children?: ReactNode;
}

const LEAST_SPLIT_WIDTH = 700;
const NO_NOTES: Note[] = [];
const MOST_DRAWN_WHOLE = 200;
const LINE_HEIGHT = 20;
/** A wrong guess has the list drawn again. */
const HEIGHTS: Partial<Record<Row['kind'], number>> = { file: 39, fold: 28 };
/** How far below the top a change is put when it is jumped to: under the toolbar, with some lines of context. */
const LANDING = 150;

/** What `useWindowVirtualizer` sets, since one component cannot choose between two hooks. */
const IN_WINDOW: object = {
  getScrollElement: () => window,
  observeElementRect: observeWindowRect,
  observeElementOffset: observeWindowOffset,
  scrollToFn: windowScroll,
  initialOffset: () => (typeof window === 'undefined' ? 0 : window.scrollY),
};

/** The product's one diff: every file in one list, of which only the rows on screen are drawn. */
export function DiffView({
  files: given,
  name,
  labels,
  loadFile,
  patchUrl,
  bare = false,
  tools,
  shortcuts = true,
  notes = NO_NOTES,
  focus,
  children,
}: Props): ReactNode {
  const t = useTranslations('web.diff');
  const scroller = useRef<HTMLElement>(null);
  const above = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const inPage = !children;
  const [{ narrow, offset }, setFrame] = useState({ narrow: false, offset: 0 });
  useLayoutEffect(() => {
    const measure = (): void =>
      setFrame({
        narrow: (scroller.current?.clientWidth ?? 0) < LEAST_SPLIT_WIDTH,
        offset:
          (inPage ? (list.current?.getBoundingClientRect().top ?? 0) + window.scrollY : list.current?.offsetTop) ?? 0,
      });
    const observer = new ResizeObserver(measure);
    observer.observe((!inPage && above.current) || document.body);
    measure();
    return () => observer.disconnect();
  }, [inPage]);

  const layout: Layout = useUrlValue('diff') === 'unified' || narrow ? 'unified' : 'split';
  const { files, rows, toggleFile, unfold } = useDiffRows(given, layout, loadFile, notes, bare);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: (index) => HEIGHTS[rows[index]?.kind ?? 'same'] ?? LINE_HEIGHT,
    // A short diff is drawn whole, so that the browser can search and print it.
    overscan: inPage && rows.length <= MOST_DRAWN_WHOLE ? rows.length : 8,
    scrollMargin: offset,
    scrollPaddingStart: LANDING,
    ...(inPage && IN_WINDOW),
  });

  const [visited, setVisited] = useState<string>();
  const jump = (step: 1 | -1): void => {
    const { startIndex = 0, endIndex = 0 } = virtual.range ?? {};
    const last = rows.findIndex((row) => row.key === visited);
    // From the change last jumped to while that is on screen; otherwise from where the reader has scrolled.
    let at = last >= startIndex && last <= endIndex ? last : startIndex;
    for (at += step; at >= 0 && at < rows.length; at += step) {
      const row = rows[at];
      if (row?.kind !== 'change' || !row.first) continue;
      setVisited(row.key);
      virtual.scrollToIndex(at, { align: 'start' });
      break;
    }
  };
  const reveal = useEffectEvent((key: string) => {
    const at = rows.findIndex((row) => row.key === key);
    setVisited(key);
    if (at >= 0) virtual.scrollToIndex(at, { align: 'center' });
  });
  const measured = offset > 0;
  useEffect(() => void (focus && measured && reveal(focus.key)), [focus, measured]);
  useShortcut('n', scroller, () => shortcuts && jump(1));
  useShortcut('p', scroller, () => shortcuts && jump(-1));

  return (
    <section
      ref={scroller}
      tabIndex={inPage ? undefined : 0}
      aria-label={name ?? t('label')}
      className={`relative -outline-offset-2 [overflow-anchor:none] ${inPage ? '-mt-px' : 'min-h-0 flex-1 overflow-y-auto'}`}
    >
      <div ref={above}>{children}</div>
      {files.length > 0 && !bare && (
        <DiffToolbar
          files={files}
          labels={labels}
          layout={layout}
          onLayout={narrow ? null : (next) => setUrlState({ diff: next === 'split' ? null : next })}
          onJump={jump}
          onFile={(file) =>
            virtual.scrollToIndex(
              rows.findIndex((row) => row.key === file),
              { align: 'start' },
            )
          }
        >
          {tools}
        </DiffToolbar>
      )}
      <div ref={list} className="relative" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, key, start }) => {
          const row = rows[index];
          return (
            <div
              key={key}
              ref={virtual.measureElement}
              data-index={index}
              className="absolute inset-x-0"
              style={{ top: start - offset }}
            >
              {row && (
                <DiffRow
                  row={row}
                  layout={layout}
                  visited={row.key === visited}
                  patchUrl={patchUrl}
                  onToggle={toggleFile}
                  onUnfold={unfold}
                />
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}
