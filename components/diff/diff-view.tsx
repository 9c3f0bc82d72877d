import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useLayoutEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Result } from '@/app/_server/access';
import type { Layout } from '@/lib/diff/rows';
import type { FileDiff } from '@/lib/diff/types';
import { useShortcut } from '../hooks/use-shortcut';
import { setUrlState, useUrlValue } from '../hooks/use-url-state';
import { DiffRow } from './diff-row';
import { DiffToolbar } from './diff-toolbar';
import { useDiffRows } from './use-diff-rows';

interface Props {
  files: FileDiff[];
  /** What the two sides are. */
  labels: [string, string];
  loadFile: (name: string) => Promise<Result<FileDiff>>;
  patchUrl: (name: string) => string;
  /** Shown above the diff, and scrolled with it. */
  children?: ReactNode;
}

const LEAST_SPLIT_WIDTH = 700;
const ROW_HEIGHT = 20;
/** How far below the top a change is put when it is jumped to: under the toolbar, with some lines of context. */
const LANDING = 150;

/** The product's one diff: every file in one list, of which only the rows on screen are drawn. */
export function DiffView({ files: given, labels, loadFile, patchUrl, children }: Props): ReactNode {
  const t = useTranslations('web.diff');
  const scroller = useRef<HTMLElement>(null);
  const above = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [{ narrow, offset }, setFrame] = useState({ narrow: false, offset: 0 });
  useLayoutEffect(() => {
    const measure = (): void =>
      setFrame({
        narrow: (scroller.current?.clientWidth ?? 0) < LEAST_SPLIT_WIDTH,
        offset: list.current?.offsetTop ?? 0,
      });
    const observer = new ResizeObserver(measure);
    if (above.current) observer.observe(above.current);
    measure();
    return () => observer.disconnect();
  }, []);

  const layout: Layout = useUrlValue('diff') === 'unified' || narrow ? 'unified' : 'split';
  const { files, rows, toggleFile, unfold } = useDiffRows(given, layout, loadFile);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
    scrollMargin: offset,
    scrollPaddingStart: LANDING,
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
  useShortcut('n', scroller, () => jump(1));
  useShortcut('p', scroller, () => jump(-1));

  return (
    <section
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
      tabIndex={0}
      aria-label={t('label')}
      className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
    >
      <div ref={above}>{children}</div>
      <DiffToolbar
        files={files}
        labels={labels}
        layout={layout}
        onLayout={narrow ? null : (next) => setUrlState({ diff: next === 'split' ? null : next })}
        onJump={jump}
        onFile={(name) =>
          virtual.scrollToIndex(
            rows.findIndex((row) => row.key === name),
            { align: 'start' },
          )
        }
      />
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
