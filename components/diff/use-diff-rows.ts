import { type ReactNode, useMemo, useState } from 'react';
import type { Result } from '@/app/_server/access';
import { remarksOn } from '@/lib/diff/remarks';
import { type Layout, type LineRow, lineRows, type Pin } from '@/lib/diff/rows';
import type { FileDiff } from '@/lib/diff/types';
import type { Notice } from '@/lib/errors';
import { UNREACHABLE } from '../hooks/use-view';

/** Something said about one line, shown under it. */
export interface Note extends Pin {
  key: string;
  file: string;
  content: ReactNode;
}

export type Row = { key: string; file: FileDiff } & (
  | LineRow
  | { kind: 'file'; open: boolean }
  | { kind: 'remark'; notice: Notice }
  | { kind: 'note'; note: Note }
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
  notes: Note[],
  bare: boolean,
): DiffRows {
  // By the file as it was given, so that what was loaded for one diff never shows in the next.
  const [loaded, setLoaded] = useState(new Map<FileDiff, Result<FileDiff>>());
  const [closed, setClosed] = useState(new Set<string>());
  const [unfolded, setUnfolded] = useState(new Set<string>());
  const files = useMemo(() => given.map((file) => loaded.get(file)?.value ?? file), [given, loaded]);

  const rows = useMemo(
    () =>
      files.flatMap((file): Row[] => {
        const open = file.content !== 'deferred' && !closed.has(file.name);
        const failure = loaded.get(file)?.error;
        const notices = failure ? [failure] : open ? remarksOn(file) : [];
        const own = notes.filter((note) => note.file === file.name);
        const isOpen = (from: number): boolean => unfolded.has(`${file.name}\0fold${from}`);
        const lines = open && file.lines ? lineRows(file.lines, layout, isOpen, own) : [];
        return [
          ...(bare ? [] : [{ kind: 'file', key: file.name, file, open } as const]),
          ...notices.map((notice): Row => ({ kind: 'remark', key: `${file.name}\0${notice.code}`, file, notice })),
          ...withNotes(file, lines, own),
        ];
      }),
    [files, layout, loaded, closed, unfolded, notes, bare],
  );

  const toggleFile = async (file: FileDiff): Promise<void> => {
    const { name, content } = file;
    if (content !== 'deferred')
      return setClosed(new Set(closed.has(name) ? [...closed].filter((each) => each !== name) : [...closed, name]));
    const result = await loadFile(name).catch(() => ({ error: UNREACHABLE }));
    setLoaded((known) => new Map(known).set(file, result));
  };
  return {
    files,
    rows,
    toggleFile: (file) => void toggleFile(file),
    unfold: (key) => setUnfolded(new Set(unfolded).add(key)),
  };
}

/** A note whose line is not drawn comes first. */
function withNotes(file: FileDiff, lines: LineRow[], notes: Note[]): Row[] {
  const holds = (row: LineRow, { side, line }: Note): boolean =>
    row.kind !== 'fold' && row[side]?.number === line && (row.kind === 'same' || (row.only ?? side) === side);
  const placed = Map.groupBy(notes, (note) => lines.findIndex((row) => holds(row, note)));
  const under = (at: number): Row[] =>
    placed.get(at)?.map((note) => ({ kind: 'note', key: note.key, file, note })) ?? [];
  const rows = under(-1);
  lines.forEach((row, at) => {
    rows.push({ ...row, key: `${file.name}\0${keyOf(row)}`, file });
    if (placed.has(at)) rows.push(...under(at));
  });
  return rows;
}

function keyOf(row: LineRow): string {
  return row.kind === 'fold'
    ? `fold${row.from}`
    : `${row.before?.number}-${row.after?.number}${row.kind === 'change' ? row.only : ''}`;
}
