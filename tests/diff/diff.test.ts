import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffFile, diffFiles, patchOf } from '@/lib/diff/files';
import { diffLines } from '@/lib/diff/lines';
import { remarksOn } from '@/lib/diff/remarks';
import { lineRows } from '@/lib/diff/rows';
import { markWords } from '@/lib/diff/words';
import { saveBytes } from '@/lib/history/contents';
import { PNG } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const changeOf = (ws, before, after, name = 'a b.md') => {
  const side = (content) => (content === null ? null : { name, ...saveBytes(ws.ctx, Buffer.from(content)) });
  return { name, before: side(before), after: side(after) };
};
const diffOf = async (before, after) => {
  const ws = await workspace({ git: false });
  return diffFile(ws.ctx, changeOf(ws, before, after));
};
const marked = (before, after) =>
  markWords(before, after).map((spans) => spans.filter((span) => span.changed).map((span) => span.text));
const numbered = (count, word) => Array.from({ length: count }, (_, at) => `${word} ${at}\n`);

describe('words', () => {
  it.each([
    ['Run the old script now', 'Run the brand new script now', 'old', 'brand new'],
    ['こんにちは。', 'こんばんは。', 'にち', 'ばん'],
    ['𠮷野家です', '𠮟野家です', '𠮷', '𠮟'],
    ['family 👨‍👩‍👧 here', 'family 👨‍👩‍👦 here', '👨‍👩‍👧', '👨‍👩‍👦'],
    ['un café noir', 'un thé noir', 'café', 'thé'],
  ])('marks only what differs in %s', (before, after, removed, added) => {
    expect(marked(before, after)).toEqual([[removed], [added]]);
  });

  it('gives both lines back whole', async () => {
    const line = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '.', '日', '𠮷', '👩‍🚀', 'é') });
    await fc.assert(
      fc.property(line, line, (before, after) => {
        const sides = markWords(`same start ${before}`, `same start ${after}`);
        fc.pre(sides !== null);
        expect(sides.map((spans) => spans.map((span) => span.text).join(''))).toEqual([
          `same start ${before}`,
          `same start ${after}`,
        ]);
      }),
    );
  });
});

describe('files', () => {
  it('names a BOM and line ends, and never calls the texts identical', async () => {
    const diff = await diffOf('a\nb\n', '\uFEFFa\r\nb\r\n');
    expect([diff.added, diff.removed, codes(remarksOn(diff))]).toEqual([0, 0, ['diff-line-ends', 'diff-bom']]);
    expect(codes(remarksOn(await diffOf('a\r\nb\n', 'a\nb\r\n')))).toEqual(['diff-some-line-ends']);
    expect(codes(remarksOn(await diffOf('a\n', 'a')))).toEqual(['diff-final-newline']);
  });

  it('shows one changed line when a file is converted to CRLF and edited', async () => {
    const diff = await diffOf('a\nb\nc\n', 'a\r\nB\r\nc\r\n');
    expect([diff.added, diff.removed, codes(remarksOn(diff))]).toEqual([1, 1, ['diff-line-ends']]);
  });

  it('falls back to whole lines for minified files, and says so', async () => {
    const [before, after] = ['a;', 'b,'].map((piece) => piece.repeat(50_000));
    expect(markWords(before, after)).toBeNull();
    expect(codes(remarksOn(await diffOf(before, after)))).toEqual(['diff-whole-lines']);
  });

  it('counts truly in 100,000 lines, one changed and then all', async () => {
    const lines = numbered(100_000, 'line');
    expect(await diffOf(lines.join(''), lines.with(50_000, 'other\n').join(''))).toMatchObject({
      added: 1,
      removed: 1,
    });
    expect(await diffOf(lines.join(''), numbered(100_000, 'other').join(''))).toMatchObject({
      added: 100_000,
      removed: 100_000,
    });
  });

  it('gives counts and no lines past the limit', async () => {
    const text = `${'x'.repeat(2 ** 20)}\n`.repeat(21);
    expect(await diffOf(text, `${text}more\n`)).toMatchObject({ content: 'large', added: 1, removed: 0, lines: null });
  });

  it('names binary and mode changes', async () => {
    const ws = await workspace({ git: false });
    const change = changeOf(ws, 'same', 'same');
    expect(codes(remarksOn(await diffFile(ws.ctx, { ...change, after: { ...change.after, mode: 0o755 } })))).toEqual([
      'diff-kind',
    ]);
    expect(codes(remarksOn(await diffOf(PNG, null)))).toEqual(['diff-binary']);
  });

  it('shows a text with bytes that are not UTF-8, spelled out, and says where', async () => {
    const text = (byte) => Buffer.concat([Buffer.from('Naïve\ncaf'), Buffer.from([byte, 10])]);
    const diff = await diffOf(text(0xe8), text(0xe9));
    expect(diff.lines).toMatchObject({ before: ['Naïve', 'caf\\xE8'], added: ['caf\\xE9'] });
    expect(remarksOn(diff)).toEqual([{ code: 'diff-not-utf-8', params: { side: 'after', line: 2 } }]);
  });

  it('puts SKILL.md first, and defers files past what one response carries', async () => {
    const ws = await workspace({ git: false });
    const diffs = await diffFiles(ws.ctx, [
      ...numbered(201, 'A').map((name) => changeOf(ws, 'a', 'b', name)),
      changeOf(ws, 'a', 'b', 'SKILL.md'),
    ]);
    expect([diffs[0].name, diffs.filter((diff) => diff.content === 'deferred').length]).toEqual(['SKILL.md', 2]);
  });

  it('makes a patch that git applies to the exact bytes', async () => {
    const ws = await workspace();
    ws.write({
      'a b.md': 'one\r\ntwo\r\n',
      patch: await patchOf(ws.ctx, changeOf(ws, 'one\r\ntwo\r\n', 'one\r\n@@ three')),
    });
    ws.git('apply', 'patch');
    expect(ws.read('a b.md')).toBe('one\r\n@@ three');
  });
});

it('lays out rows that give both texts back, from jsdiff and from git, split and unified', async () => {
  const ws = await workspace({ git: false });
  const line = fc.constantFrom('', 'a b c', 'a b d', '@@ -1 +1 @@', 'x', 'y z');
  const lines = fc.oneof(fc.array(line, { maxLength: 25 }), fc.array(line, { minLength: 400, maxLength: 450 }));
  await fc.assert(
    fc.property(lines, lines, fc.constantFrom('split', 'unified'), async (before, after, layout) => {
      const blocks = await diffLines(ws.ctx, before, after);
      const diff = {
        before,
        blocks,
        added: blocks.flatMap((block) => after.slice(block.after, block.after + block.added)),
      };
      const rows = lineRows(diff, layout, () => true);
      for (const [side, texts] of Object.entries({ before, after })) {
        const drawn = rows.filter((row) => row[side] && (row.only ?? side) === side).map((row) => row[side]);
        expect(drawn).toEqual(texts.map((text, at) => ({ number: at + 1, text })));
      }
      const folded = lineRows(diff, layout, () => false);
      expect(folded.reduce((total, row) => total + (row.count ?? 1), 0)).toBe(rows.length);
    }),
    { numRuns: 60 },
  );
});

it('stands an edited line beside what it became', () => {
  const diff = {
    before: ['use the read replica'],
    added: ['## New', 'use the main replica'],
    blocks: [{ before: 0, removed: 1, after: 0, added: 2 }],
  };
  expect(lineRows(diff, 'split', () => true).map((row) => [row.before?.number, row.after?.number])).toEqual([
    [undefined, 1],
    [1, 2],
  ]);
});

it('keeps a pinned line of either side in view, with its context, and folds around it', () => {
  const diff = {
    before: numbered(60, 'line'),
    added: ['a', 'b'],
    blocks: [{ before: 0, removed: 0, after: 0, added: 2 }],
  };
  const shown = (...pins) =>
    lineRows(diff, 'unified', () => false, pins)
      .flatMap((row) => (row.kind === 'fold' ? `(${row.count})` : (row.before?.number ?? [])))
      .join(' ');
  expect(shown()).toBe('1 2 3 (57)');
  expect(shown({ side: 'before', line: 30 })).toBe('1 2 3 (23) 27 28 29 30 31 32 33 (27)');
  expect(shown({ side: 'after', line: 32 }, { side: 'before', line: 30 })).toBe(shown({ side: 'before', line: 30 }));
  expect(shown({ side: 'before', line: 60 }, { side: 'before', line: 5 })).toBe('1 2 3 4 5 6 7 8 (48) 57 58 59 60');
  expect(shown({ side: 'after', line: 1 }, { side: 'after', line: 900 })).toBe(shown());
});
