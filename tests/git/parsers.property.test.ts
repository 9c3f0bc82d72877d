import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { authorsSince } from '@/lib/git/authors';
import { readBlobs } from '@/lib/git/blobs';
import { checkOut, checkoutKey, readAttributes } from '@/lib/git/checkout';
import { countChangedFiles, listCommits, listRefs, recordedParents } from '@/lib/git/commits';
import { readConfig } from '@/lib/git/config';
import { fetchRefs, openExchange, readItems } from '@/lib/git/exchange';
import { filesAt, findCommit, logChanges } from '@/lib/git/log';
import { mergeTrees } from '@/lib/git/merge';
import { changesSince } from '@/lib/git/pull-request';
import { readHead, readRef } from '@/lib/git/refs';
import { changedFiles, openRepo, trackedFiles } from '@/lib/git/repo';
import { ignoredAmong, ignoredFiles, readStatus } from '@/lib/git/status';
import { changesOf, countedChanges, editTree, emptyTree, entriesOf, indexEntries } from '@/lib/git/trees';
import { openContext } from '@/runtime/context';
import { scratch, sha } from '../support/scratch';
import { body, bytesOf, commitOf, data, fileNames, importInto, refName, trimmedLine } from './hostile';

/** Settings that change what git prints. */
const DISPLAY = `[color]
ui = always
[core]
quotePath = false
abbrev = 5
[i18n]
logOutputEncoding = UTF-16
[log]
showSignature = true
showRoot = false
follow = true
decorate = full
date = relative
[diff]
noprefix = true
renames = copies
relative = true
external = false
[status]
branch = true
showStash = true
showUntrackedFiles = no
[format]
pretty = oneline
`;

const sorted = (names) => [...names].sort();
const pathsOf = (files) => sorted(files.map((file) => file.path));

/** Holds `check` for generated values, in repositories of both hashes, with and without the settings above. */
function holds(arbitrary, check, examples = []) {
  const ctx = openContext(scratch({ git: false }).env, 'cli');
  const property = fc.property(arbitrary, fc.boolean(), fc.boolean(), (value, sha256, display) => {
    const space = scratch({ git: false });
    space.git('init', '-q', '-b', 'main', '--template=', `--object-format=${sha256 ? 'sha256' : 'sha1'}`);
    if (display) fs.appendFileSync(space.at('.git/config'), DISPLAY);
    return check(value, { ...space, ctx, open: () => openRepo(ctx, space.root) });
  });
  return fc.assert(property, {
    numRuns: 8 + examples.length,
    endOnFailure: true,
    examples: examples.map((value) => [value, false, true]),
  });
}

it('reads the files of commits and trees by their very names', () =>
  holds(
    fc.tuple(fileNames, fc.uint8Array({ maxLength: 40 })),
    async ([names, noise], space) => {
      const { ctx } = space;
      const [first, ...rest] = names;
      const contentOf = (name) => bytesOf(name, '\n', noise);
      const moved = `${first}.moved`;
      importInto(
        space,
        commitOf({ files: names.map((name) => [name, contentOf(name)]) }),
        commitOf({
          files: [
            [first, null],
            [moved, contentOf(first)],
          ],
        }),
      );
      const repo = await space.open();
      const [added, renamed] = await logChanges(ctx, repo, [], { renames: true });
      expect(pathsOf(added.changes)).toEqual(sorted(names));
      expect(renamed.changes).toMatchObject([{ path: moved, renamedFrom: first }]);
      expect(pathsOf(await filesAt(ctx, repo, added.id, rest))).toEqual(sorted(rest));

      const [none, tree] = [await emptyTree(ctx, repo), space.git('rev-parse', 'HEAD~^{tree}')];
      expect(pathsOf(await countedChanges(ctx, repo, none, tree))).toEqual(sorted(names));
      expect(pathsOf(await countedChanges(ctx, repo, none, tree, first))).toEqual([first]);
      const pairs = [
        [none, tree],
        [tree, tree],
        [tree, none],
      ];
      expect(await countChangedFiles(ctx, repo, pairs)).toEqual([names.length, 0, names.length]);
      expect(await editTree(ctx, repo, none, added.changes)).toBe(tree);
      const top = new Set(names.map((name) => name.split('/')[0]));
      expect(sorted((await readItems(ctx, repo, tree)).map(({ name }) => name))).toEqual(sorted(top));

      const oids = added.changes.map(({ oid }) => oid);
      const blobs = await readBlobs(ctx, repo, oids);
      const read = await checkOut(ctx, repo, added.changes, await readAttributes(ctx, repo, names));
      for (const file of added.changes) {
        expect(blobs.get(file.oid)).toEqual(contentOf(file.path));
        expect(read.get(checkoutKey(file)).hash).toBe(sha(contentOf(file.path)));
      }
    },
    [[['a\u2028b c', 'd'], new Uint8Array()]],
  ));

it('reads the work tree, the index and what is ignored', () =>
  holds(fileNames, async (names, space) => {
    const { ctx } = space;
    const [edited, removed, ...fresh] = names;
    space.commit({ [edited]: 'one', [removed]: 'two' });
    space.write({ [edited]: 'edited', [removed]: null, ...Object.fromEntries(fresh.map((name) => [name, 'new'])) });
    const repo = await space.open();
    const status = await readStatus(ctx, repo, { untracked: true });
    expect(pathsOf(status)).toEqual(sorted(names));
    expect(pathsOf(status.filter((change) => change.untracked))).toEqual(sorted(fresh));
    expect(sorted(await changedFiles(ctx, repo, []))).toEqual(sorted(names));
    expect(sorted(await trackedFiles(ctx, repo, []))).toEqual(sorted([edited, removed]));
    expect(sorted((await indexEntries(ctx, repo)).keys())).toEqual(sorted([edited, removed]));
    expect((await changesSince(ctx, repo, 'main')).deleted).toEqual([removed]);
    const saved = await editTree(ctx, repo, space.git('rev-parse', 'HEAD^{tree}'), [], names);
    expect(sorted((await entriesOf(ctx, repo, saved)).keys())).toEqual(sorted([edited, ...fresh]));

    space.write({ '.git/info/exclude': '*\n!*/\n' });
    expect(sorted(await ignoredFiles(ctx, repo))).toEqual(sorted(fresh));
    expect(sorted(await ignoredAmong(ctx, repo, fresh))).toEqual(sorted(fresh));
  }));

it('names every conflict of a merge', () =>
  holds(fileNames, async (names, space) => {
    importInto(space, ...[1, 2, 3].map((side) => commitOf({ files: names.map((name) => [name, `${side}\n`]) })));
    const trees = space.git('rev-parse', 'HEAD~2^{tree}', 'HEAD~^{tree}', 'HEAD^{tree}').split('\n');
    const { conflicts } = await mergeTrees(space.ctx, await space.open(), ...trees);
    expect(pathsOf(conflicts)).toEqual(sorted(names));
    expect(pathsOf(conflicts.map(({ incoming }) => incoming).filter(({ oid }) => oid))).toEqual(sorted(names));
  }));

it('reads authors, subjects and parents', () =>
  holds(
    fc.array(fc.record({ author: trimmedLine, subject: trimmedLine, body }), { minLength: 1, maxLength: 8 }),
    async (written, space) => {
      const { ctx } = space;
      const messageOf = ({ subject, body }) => subject && `${subject}\n\n${body}`;
      importInto(
        space,
        ...written.map((each, at) => commitOf({ ...each, message: messageOf(each), files: [['f', `${at}`]] })),
      );
      const repo = await space.open();
      const expected = written.map(({ author, subject }) => ({ author, subject, time: 1_700_000_000_000 }));
      const listed = await listCommits(ctx, repo, ['--reverse', repo.head]);
      expect(listed).toMatchObject(expected);
      expect(await logChanges(ctx, repo, [], { renames: false })).toMatchObject(expected);
      expect(await findCommit(ctx, repo, 'main')).toMatchObject(expected.at(-1));
      expect(await authorsSince(ctx, repo, 1_600_000_000_000)).toMatchObject([{ name: written.at(-1).author }]);
      for (const [at, { id }] of listed.entries())
        expect(await recordedParents(ctx, repo, id)).toEqual(at ? [listed[at - 1].id] : []);
    },
    [[{ author: 'a\u2028parent abc\u2028b', subject: 's', body: '' }]],
  ));

it('reads branches and tags, loose, packed and fetched', () =>
  holds(
    fc.tuple(fc.uniqueArray(refName, { minLength: 1, maxLength: 6 }), body),
    async ([names, message], space) => {
      const { ctx, root } = space;
      const tagOf = (name) =>
        bytesOf(`tag ${name}\nfrom refs/heads/main\ntagger T <t@example.com> 1700000001 +0000\n`, data(`é${message}`));
      importInto(space, commitOf({}), ...names.map(tagOf));
      const [branch, commit] = [`refs/heads/${names[0]}`, space.git('rev-parse', 'HEAD')];
      space.git('update-ref', branch, commit);
      space.git('symbolic-ref', 'HEAD', branch);
      expect([readHead(ctx, root), readRef(ctx, root, branch)]).toEqual([branch, commit]);
      space.git('pack-refs', '--all');
      expect([readRef(ctx, root, branch), readRef(ctx, root, `${branch}x`)]).toEqual([commit, null]);

      space.git('remote', 'add', 'origin', '.');
      const repo = await space.open();
      const tags = await listRefs(ctx, repo, ['refs/tags/']);
      expect(sorted(tags.map(({ ref }) => ref.slice('refs/tags/'.length)))).toEqual(sorted(names));
      expect(tags).toMatchObject(names.map(() => ({ commit, message: `é${message}`, time: 1_700_000_001_000 })));
      const fetched = await fetchRefs(ctx, await openExchange(ctx, repo, 'origin', sha(root)), 'refs/tags/');
      expect(sorted(fetched.keys())).toEqual(sorted(names));
    },
    [
      [['作業\u3000'], ''],
      [['a', 'a\u2028b'], ''],
    ],
  ));

it('reads settings whatever their names and values hold', () =>
  holds(fc.tuple(trimmedLine, body), async ([section, value], space) => {
    space.git('config', `filter.é${section}.clean`, `é${value}é`);
    expect((await readConfig(space.ctx, space.root)).config.get(`filter.é${section}.clean`)).toBe(`é${value}é`);
    expect((await space.open()).filters).toEqual([`é${section}`]);
  }));

it('keeps its place among bytes that are not UTF-8', () =>
  holds(fc.uniqueArray(fc.integer({ min: 0x80, max: 0xff }), { minLength: 2, maxLength: 5 }), async (strays, space) => {
    const { ctx } = space;
    const names = strays.map((byte) => bytesOf('caf', [byte]));
    const files = [...names, 'plain'].map((name) => [name, 'text']);
    importInto(space, commitOf({}), commitOf({ author: names[0], message: names[1], files }));
    const repo = await space.open();
    const expected = [...names.map(() => 'caf\ufffd'), 'plain'];
    const [commit] = (await logChanges(ctx, repo, ['.'], { renames: true })).slice(-1);
    expect([commit.id, pathsOf(commit.changes)]).toEqual([repo.head, expected]);
    expect(pathsOf(await changesOf(ctx, repo, 'HEAD~', 'HEAD'))).toEqual(expected);

    // The file systems of macOS and Windows cannot hold such a name.
    if (process.platform !== 'linux') return;
    space.git('reset', '-q', '--hard', 'HEAD~');
    for (const name of names) fs.writeFileSync(bytesOf(`${space.root}/`, name), '');
    expect(await readStatus(ctx, repo, { untracked: true })).toMatchObject([{ untracked: true, staged: false }]);
  }));
