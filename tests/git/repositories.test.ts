import { once } from 'node:events';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { listCommits } from '@/lib/git/commits';
import { fetchRefs, openExchange, remoteUrl } from '@/lib/git/exchange';
import { openRepo } from '@/lib/git/repo';
import { addProject } from '@/lib/projects/registry';
import { repository } from '../support/repository';
import { skillText } from '../support/scratch';
import { gitIsAtLeast } from './version';

const FILE = '.claude/skills/pdf/SKILL.md';
const text = (line) => skillText('pdf', `${'The same line.\n'.repeat(20)}${line}`);

async function openAt(ws, folder) {
  ws.root = ws.at(folder);
  ws.project = await addProject(ws.ctx, ws.root);
}

function startAgain(ws, option) {
  ws.write({ '.git': null });
  ws.git('init', '-q', '-b', 'main', option);
}

describe.each([
  ['SHA-256', '2.38', (ws) => startAgain(ws, '--object-format=sha256')],
  ['reftable', '2.45', (ws) => startAgain(ws, '--ref-format=reftable')],
  ['many-files', '2.38', (ws) => ws.git('config', 'feature.manyFiles', 'true')],
])('a %s repository', (_, since, prepare) => {
  it.runIf(gitIsAtLeast(since)).each(['main', 'linked'])('is rolled back in its %s work tree', async (where) => {
    const ws = await repository();
    prepare(ws);
    const first = ws.commit({ [FILE]: text('One') });
    if (where === 'linked') {
      ws.git('worktree', 'add', '-q', '../linked');
      await openAt(ws, '../linked');
    }
    await ws.checkpoint({ phase: 1 });
    const [target, second] = [ws.tree(), ws.commit({ [FILE]: text('Two') })];
    expect(await ws.ids('pdf')).toEqual([first, second]);
    await ws.back('1');
    expect([ws.tree(), ws.status(), ws.backups().length]).toEqual([target, '', 1]);
    await ws.undo();
    expect(ws.read(FILE)).toBe(text('Two'));
  });
});

async function partialClone(filter) {
  const ws = await repository();
  ws.commit({ '.claude/skills/old/SKILL.md': text('One') });
  const ids = [ws.commit({ '.claude/skills/old': null, [FILE]: text('Two') }), ws.commit({ [FILE]: text('Three') })];
  ws.git('config', 'uploadpack.allowFilter', 'true');
  ws.git('clone', '-q', `--filter=${filter}`, pathToFileURL(ws.root).href, '../partial');
  await openAt(ws, '../partial');
  return { ws, ids, objects: ws.state('.git/objects') };
}

it('shows the history of a clone without old files, and fetches none of them', async () => {
  const { ws, ids, objects } = await partialClone('blob:none');
  expect([await ws.ids('pdf'), await ws.current('pdf')]).toEqual([ids, ids[1]]);
  await expect(ws.rollback('pdf', ids[0])).rejects.toMatchObject({ code: 'git-object-missing' });
  expect(ws.state('.git/objects')).toEqual(objects);
});

it('lists the skills of a clone without old trees, and says that git could not give their history', async () => {
  const { ws, objects } = await partialClone('tree:0');
  expect(await ws.list()).toMatchObject({ skills: [{ name: 'pdf' }], problems: [{ code: 'git-failed' }] });
  expect(ws.state('.git/objects')).toEqual(objects);
});

it('labels its commits as UTF-8, whatever encoding the user writes in', async () => {
  const ws = await repository();
  const target = ws.save({ a: '1' });
  ws.save({ a: '2' });
  ws.git('config', 'i18n.commitEncoding', 'ISO-8859-1');
  await ws.back(target, {}, 'Café 戻す');
  expect(ws.git('log', '-1', '--format=%B', '--encoding=UTF-8')).toContain('Café 戻す');
});

it('searches messages alike, whatever kind of pattern the user prefers', async () => {
  const ws = await repository();
  const id = ws.save({}, 'Begin');
  ws.git('config', 'grep.patternType', 'fixed');
  expect(await listCommits(ws.ctx, { root: ws.root }, ['--grep=^Begin', id])).toMatchObject([{ id }]);
});

it('reaches a remote as git does where a setting has several values', async () => {
  const ws = await repository();
  const commit = ws.save();
  const remote = ws.addRemote();
  ws.git('push', '-q', 'origin', 'main');
  ws.git('remote', 'set-url', 'origin', 'short:');
  ws.git('remote', 'set-url', '--add', 'origin', ws.at('../mirror.git'));
  for (const alias of ['short:', 'other:']) ws.git('config', '--add', `url.${remote}.insteadOf`, alias);
  const repo = await openRepo(ws.ctx, ws.root);
  const exchange = await openExchange(ws.ctx, repo, 'origin', 'name');
  expect(await fetchRefs(ws.ctx, exchange, 'refs/heads/')).toEqual(new Map([['main', commit]]));
  expect(remoteUrl(repo, 'origin')).toBe('short:');
});

it("sends each of the user's and the repository's headers once", async () => {
  const ws = await repository();
  const sent = [];
  const server = createServer(({ headers }, response) => {
    sent.push(headers['x-test']);
    response.writeHead(404).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  ws.git('remote', 'add', 'origin', `http://127.0.0.1:${server.address().port}/repository.git`);
  ws.git('config', '--global', 'http.extraHeader', 'X-Test: user');
  for (const value of ['one', 'two']) ws.git('config', '--add', 'http.extraHeader', `X-Test: ${value}`);
  const exchange = await openExchange(ws.ctx, await openRepo(ws.ctx, ws.root), 'origin', 'name');
  await expect(fetchRefs(ws.ctx, exchange, 'refs/heads/')).rejects.toMatchObject({ code: 'remote-failed' });
  expect(sent).toEqual(['user, one, two']);
});
