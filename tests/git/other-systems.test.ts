import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { watchFolders } from '@/lib/capture/folder-watch';
import { isSafeName } from '@/lib/files/paths';
import { scratch } from '../support/scratch';

// What only macOS or Windows would do is played here by hand.

function safeWith(separator, names) {
  const usual = path.sep;
  path.sep = separator;
  try {
    return names.filter(isSafeName);
  } finally {
    path.sep = usual;
  }
}

it('refuses the names that HFS+ takes for .git', () => {
  expect(safeWith('/', ['.g\u200cit', '\ufeff.GIT', 'a\u200db'])).toEqual(['a\u200db']);
});

it('refuses on Windows alone what Windows cannot store', () => {
  const odd = ['a\\b', 'c:d', 'what?', 'tab\t', 'dot.', 'space ', 'NUL', 'aux.md', 'com1.tar.gz'];
  const plain = ['console.md', 'a b.md', '日本語😀'];
  expect(safeWith('/', [...odd, ...plain])).toEqual([...odd, ...plain]);
  expect(safeWith('\\', [...odd, ...plain])).toEqual(plain);
});

it.each([
  ['EMFILE', false],
  ['EPERM', true],
])('reports a watch that ends later with %s, so that its folder is looked at again', (code, complete) => {
  const { root } = scratch({ git: false });
  const started = vi.spyOn(fs, 'watch');
  syncBuiltinESMExports();
  const changed = [];
  const watch = watchFolders((file) => changed.push(file));
  onTestFinished(() => {
    watch.set(new Set());
    started.mockRestore();
    syncBuiltinESMExports();
  });
  watch.set(new Set([root]));
  started.mock.results[0].value.emit('error', Object.assign(new Error(code), { code }));
  expect([changed, watch.set(new Set([root])).complete]).toEqual([[root], complete]);
});
