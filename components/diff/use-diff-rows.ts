import { useMemo, useState } from 'react';
import type { Result } from '@/app/_server/access';
import { remarksOn } from '@/lib/diff/remarks';
import { type Layout, type LineRow, lineRows } from '@/lib/diff/rows';
import type { FileDiff } from '@/lib/diff/types';
import type { Notice } from '@/lib/errors';
import { UNREACHABLE } from '../hooks/use-view';

export type Row = { key: string; file: FileDiff } & (
  | LineRow
  | { kind: 'file'; open: boolean }
  | { kind: 'remark'; notice: Notice }
);

export interface DiffRows {
  files: FileDiff[];
  rows: Row[];
  toggleFile: (file: FileDiff) => void;
  unfold: (key: string) => void;
}

/** The rows of all files as one list, and what the reader has opened and closed. */
export function useDiffRows(
  given: FileDiff[],
  layout: Layout,
  loadFile: (name: string) => Promise<Result<FileDiff>>,
): DiffRows {
  const [loaded, setLoaded] = useState(new Map<string, Result<FileDiff>>());
  const [closed, setClosed] = useState(new Set<string>());
  const [unfolded, setUnfolded] = useState(new Set<string>());
  const files = useMemo(() => given.map((file) => loaded.get(file.name)?.value ?? file), [given, loaded]);

  const rows = useMemo(
    () =>
      files.flatMap((file): Row[] => {
        const open = file.content !== 'deferred' && !closed.has(file.name);
        const failure = loaded.get(file.name)?.error;
        const notices = failure ? [failure] : open ? remarksOn(file) : [];
        const lines =
          open && file.lines ? lineRows(file.lines, layout, (from) => unfolded.has(`${file.name}\0fold${from}`)) : [];
        return [
          { kind: 'file', key: file.name, file, open },
          ...notices.map((notice): Row => ({ kind: 'remark', key: `${file.name}\0${notice.code}`, file, notice })),
          ...lines.map((row): Row => ({ ...row, key: `${file.name}\0${keyOf(row)}`, file })),
        ];
      }),
    [files, layout, loaded, closed, unfolded],
  );

  const toggleFile = async ({ name, content }: FileDiff): Promise<void> => {
    if (content !== 'deferred')
      return setClosed(new Set(closed.has(name) ? [...closed].filter((each) => each !== name) : [...closed, name]));
    const result = await loadFile(name).catch(() => ({ error: UNREACHABLE }));
    setLoaded((known) => new Map(known).set(name, result));
  };
  return {
    files,
    rows,
    toggleFile: (file) => void toggleFile(file),
    unfold: (key) => setUnfolded(new Set(unfolded).add(key)),
  };
}

function keyOf(row: LineRow): string {
  return row.kind === 'fold'
    ? `fold${row.from}`
    : `${row.before?.number}-${row.after?.number}${row.kind === 'change' ? row.only : ''}`;
}
