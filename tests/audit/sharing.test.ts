import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { acknowledgeBreaks, requireOpenBreak } from '@/lib/audit/acknowledge';
import { checkChains } from '@/lib/audit/chains';
import { entryDetail, remarkOn } from '@/lib/audit/detail';
import { machineKey } from '@/lib/audit/key';
import { confirmKey, previewShare, startSharing, stopSharing } from '@/lib/audit/sharing/settings';
import { syncDue, syncProject } from '@/lib/audit/sharing/sync';
import { readTeam } from '@/lib/audit/sharing/team';
import { fetchRefs, openExchange } from '@/lib/git/exchange';
import { openRepo } from '@/lib/git/repo';
import { personalProject } from '@/lib/projects/registry';
import { fill, reasons, rewrite, trail } from '../support/audit';
import { codes, workspace } from '../support/workspace';

const FILE = 'skills/a/SKILL.md';
const REFS = 'refs/backstep/audit/';

/** A bare remote, and for each name a clone with a home of its own. */
async function team(...names) {
  const clones = [];
  let remote = '';
  let versions = [];
  for (const name of names) {
    const ws = await workspace();
    ws.write({ '../home/.gitconfig': `[user]\n\tname = ${name}\n\temail = ${name}@example.com\n[gc]\n\tauto = 0\n` });
    if (!remote) {
      versions = ['one', 'two', 'private text'].map((text) => ws.commit({ [FILE]: text }));
      remote = `${ws.base}/remote.git`;
      ws.git('clone', '-q', '--bare', '.', remote);
    }
    ws.git('remote', 'add', 'origin', remote);
    ws.git('pull', '-q', 'origin', 'main');
    // These tests say when each clone syncs.
    ws.ctx.onAnnounced = undefined;
    const key = (await machineKey(ws.ctx)).fingerprint;
    const sync = (ctx = ws.ctx) => syncProject(ctx, ws.project);
    const breaks = async () => (await checkChains(ws.ctx, [ws.project.id])).flatMap((chain) => codes(chain.breaks));
    const share = () => startSharing(ws.ctx, ws.project).then(() => sync());
    clones.push(Object.assign(ws, { key, ref: `${REFS}${key}/${ws.project.id}`, sync, share, breaks }));
  }
  return { clones, remote, versions, onRemote: (...args) => clones[0].git('--git-dir', remote, ...args) };
}

it('shows the lead every entry once, and the rewrite, with one clone offline and one force-pushing', async () => {
  const { clones, remote, versions } = await team('lead', 'away', 'forger');
  const [lead, away, forger] = clones;
  const work = async (ws, at, reason) => {
    await ws.rollback('a', versions[at], reason);
    return (await ws.cli('audit', 'share', '--ci')).status;
  };
  expect(await Promise.all(clones.map((ws, at) => work(ws, 1, `first ${at}`)))).toEqual([0, 0, 0]);

  away.git('remote', 'set-url', 'origin', `${remote}-unplugged`);
  expect(await Promise.all(clones.map((ws, at) => work(ws, 0, `second ${at}`)))).toEqual([0, 1, 0]);
  expect((await readTeam(away.ctx, away.project)).sharing).toMatchObject({
    waiting: 1,
    problem: { code: 'remote-failed' },
  });
  await lead.sync();
  expect(await trail(lead)).toHaveLength(5);

  rewrite(forger, (record) => (record.seq === 1 ? null : { ...record, reason: 'nothing to see' }));
  await forger.rollback('a', versions[1], 'third 2');
  forger.git('init', '-q', '--bare', '../aside.git');
  forger.git('remote', 'set-url', 'origin', '../aside.git');
  await forger.sync();
  forger.git('--git-dir', '../aside.git', 'push', '-q', '--force', remote, forger.ref);

  away.git('remote', 'set-url', 'origin', remote);
  expect([(await away.sync()).sent, (await away.sync()).sent]).toEqual([1, 0]);
  const synced = (await lead.cli('audit', 'sync', '--json')).json();
  expect([synced.received, (await lead.sync()).received]).toEqual([2, 0]);
  const entries = await trail(lead);
  expect(reasons(entries).sort()).toEqual([
    'first 0',
    'first 1',
    'first 2',
    'second 0',
    'second 1',
    'second 2',
    'third 2',
  ]);
  expect(reasons(entries.filter(({ mark }) => mark))).toEqual(['third 2']);
  expect(synced.coverage[0]).toMatchObject({
    name: 'forger',
    status: 'flagged',
    breaks: [{ code: 'chain-rewritten' }],
  });
  expect(await lead.breaks()).toEqual(['chain-rewritten']);
  expect((await lead.cli('audit', 'verify')).status).toBe(1);
});

it('publishes nothing until asked, then exactly what it showed, and leaves the repository as it was', async () => {
  const {
    clones: [ws],
    versions,
    onRemote,
  } = await team('lead');
  await ws.rollback('a', versions[0], 'worse');
  fill({ ...ws, project: personalProject(ws.ctx) }, 1, () => ({ reason: 'at home' }));
  ws.write({ '.git/hooks/pre-push': { content: '#!/bin/sh\nexit 1\n', mode: 0o755 } });
  const before = ws.state('.', { skip: [] });
  await syncDue(ws.ctx);
  expect((await readTeam(ws.ctx, ws.project)).sharing).toBeNull();
  await ws.sync();
  const [dry, unattended] = [await ws.cli('audit', 'share', '--dry-run'), await ws.cli('audit', 'share')];
  expect([dry.status, unattended.status, onRemote('for-each-ref', REFS)]).toEqual([0, 1, '']);

  const { lines, ref } = await previewShare(ws.ctx, ws.project, 10);
  await ws.share();
  expect(onRemote('ls-tree', '-r', '--name-only', ref).split('\n')).toEqual(['entries/000000.jsonl', 'head.json']);
  expect(onRemote('show', `${ref}:entries/000000.jsonl`)).toBe(lines.join('\n'));
  expect(dry.stdout).toContain(lines[0]);
  expect(onRemote('log', '-p', ref)).not.toMatch(new RegExp(`${ws.base}|private text|at home`));
  expect(ws.state('.', { skip: [] })).toEqual(before);
  await expect(startSharing(ws.ctx, personalProject(ws.ctx))).rejects.toMatchObject({ code: 'personal-not-shared' });

  fill(ws, 1);
  await syncDue(ws.ctx);
  stopSharing(ws.ctx, ws.project);
  fill(ws, 1);
  await ws.sync();
  expect(JSON.parse(onRemote('show', `${ref}:head.json`)).head.count).toBe(2);
});

it('records no way to a skill that lies outside the project', async () => {
  const ws = await workspace();
  ws.write({ '../elsewhere/b/SKILL.md': 'b', '.claude/skills/b': { link: '../../../elsewhere/b' } });
  await ws.cli('skill', 'follow', '.claude/skills/b', '--yes');
  await ws.snapshot('b');
  expect(ws.entries()[0].subject).toMatchObject({ name: 'b', path: '…/b' });
});

it('carries a long chain over in parts, and checks the copy later', async () => {
  const {
    clones: [lead, mate],
  } = await team('lead', 'mate');
  fill(mate, 999);
  await mate.share();
  expect((await lead.sync()).received).toBe(999);
  fill(mate, 3);
  expect([(await mate.sync()).sent, (await lead.sync()).received, await lead.breaks()]).toEqual([3, 3, []]);
  lead.sql('DELETE FROM audit_entries WHERE seq = 600');
  expect(await lead.breaks()).toEqual(['audit-gap']);
});

const TAMPERING = {
  'chain-deleted': ({ mate, onRemote }) => onRemote('update-ref', '-d', mate.ref),
  'chain-shortened': ({ mate, onRemote }) => onRemote('update-ref', mate.ref, `${mate.ref}~1`),
  'chain-unreadable': ({ mate, onRemote }) => onRemote('update-ref', mate.ref, `main:${FILE}`),
  async 'audit-other-key'({ lead, mate, onRemote }) {
    await lead.share();
    onRemote('update-ref', mate.ref, lead.ref);
  },
  'audit-forged'({ lead, mate, remote }) {
    lead.git('fetch', '-q', remote, mate.ref);
    lead.git('checkout', '-q', 'FETCH_HEAD');
    lead.commit({ 'entries/000000.jsonl': lead.read('entries/000000.jsonl').replace('reason 1', 'other') });
    lead.git('push', '-q', remote, `HEAD:${mate.ref}`);
  },
  async 'chain-copied'({ mate }) {
    mate.write({ '../home/.backstep/keys': null });
    await mate.sync();
  },
};

it.each(Object.keys(TAMPERING))('flags %s for good, and keeps what it had seen', async (code) => {
  const {
    clones: [lead, mate],
    ...rest
  } = await team('lead', 'mate');
  for (const _ of [1, 2]) {
    fill(mate, 1);
    await mate.share();
  }
  await lead.sync();
  await TAMPERING[code]({ lead, mate, ...rest });
  await lead.sync();
  expect([await lead.breaks(), reasons(await trail(lead))]).toEqual([[code], ['reason 2', 'reason 1']]);
  fill(mate, 1);
  await mate.sync();
  await lead.sync();
  expect([await lead.breaks(), reasons(await trail(lead))]).toEqual([[code], ['reason 3', 'reason 2', 'reason 1']]);
});

/** The lead has fetched the mate's three entries, and then seen the chain wound back to two. */
async function woundBack() {
  const {
    clones: [lead, mate],
    onRemote,
  } = await team('lead', 'mate');
  for (const count of [2, 1]) {
    fill(mate, count);
    await mate.share();
  }
  await lead.sync();
  const windBack = () => {
    onRemote('update-ref', mate.ref, `${mate.ref}~1`);
    return lead.sync();
  };
  await windBack();
  return { lead, mate, windBack };
}

it.each([
  ['DELETE FROM audit_entries WHERE seq = 2', 'audit-gap'],
  ['DELETE FROM audit_entries WHERE seq = 3', 'audit-shortened'],
  ["UPDATE audit_entries SET record = replace(record, 'reason 1', 'other')", 'audit-altered'],
])('reports %s in the copy of a flagged chain, and restores it', async (change, code) => {
  const { lead, mate } = await woundBack();
  await mate.sync();
  await lead.sync();
  lead.sql(change);
  expect([(await lead.sync()).received, await lead.breaks()]).toEqual([1, ['chain-shortened', code]]);
  expect((await trail(lead)).map(({ reason, mark }) => [reason, mark])).toEqual(
    [3, 2, 1].map((n) => [`reason ${n}`, null]),
  );
});

it('reports the removal of an entry that came after a rewrite', async () => {
  const {
    clones: [lead, mate],
  } = await team('lead', 'mate');
  fill(mate, 2);
  await mate.share();
  await lead.sync();
  rewrite(mate, (record) => ({ ...record, reason: 'other' }));
  fill(mate, 1);
  await mate.sync();
  await lead.sync();
  const before = await lead.breaks();
  lead.sql('DELETE FROM audit_entries WHERE mark IS NOT NULL');
  expect([before, await lead.breaks()]).toEqual([
    ['chain-rewritten', 'audit-admitted'],
    [...before, 'chain-copy-changed'],
  ]);
  expect((await lead.sync()).received).toBe(1);
});

it('tells the owner of a wound-back chain, and keeps an acknowledged break apart from the next', async () => {
  const { lead, mate, windBack } = await woundBack();
  expect((await mate.cli('audit', 'sync')).stdout).toContain('held 2 of the 3 entries');
  expect((await mate.cli('audit', 'export', '--format', 'jsonl')).status).toBe(0);
  await lead.sync();
  const theirs = async () => (await checkChains(lead.ctx, [lead.project.id])).find(({ key }) => key === mate.key);
  const { id } = await theirs();
  const acknowledge = async (note) => (await lead.cli('audit', 'acknowledge', String(id), note)).status;
  expect([await acknowledge(' '), await acknowledge('a restore'), await acknowledge('again')]).toEqual([1, 0, 1]);
  expect(await trail(lead, { source: 'own' })).toMatchObject([
    { action: 'audit.acknowledge', reason: 'a restore', subject: { name: 'mate' } },
  ]);
  await windBack();
  expect((await theirs()).breaks.map(({ code, acknowledged }) => [code, acknowledged])).toEqual([
    ['chain-shortened', { by: 'lead', note: 'a restore' }],
    ['chain-shortened', undefined],
  ]);
});

it('finds a new break in its own chain behind one that was acknowledged', async () => {
  const ws = await workspace({ git: false });
  fill(ws, 3);
  ws.sql('DELETE FROM audit_entries WHERE seq = 3');
  const own = async () => (await checkChains(ws.ctx, [ws.project.id]))[0];
  const open = async () => (await own()).breaks.filter(({ acknowledged }) => !acknowledged);
  await acknowledgeBreaks(ws.ctx, requireOpenBreak(ws.ctx, [ws.project.id], (await own()).id), 'a bad disk');
  fill(ws, 3);
  expect(await open()).toEqual([]);
  ws.sql('DELETE FROM audit_entries WHERE seq = 6');
  expect(await open()).toMatchObject([{ code: 'audit-gap', params: { from: 6 } }]);
});

it('names the signer of an entry in someone else’s name, and a repository as it is called here', async () => {
  const {
    clones: [lead, bob],
  } = await team('lead', 'bob');
  const as = (name, source, email = `${name}@example.com`) => ({ actor: { name, email, source } });
  const events = [
    {
      ...as('bob', 'git'),
      subject: { kind: 'repository', id: '', name: 'his-folder', path: '' },
      warnings: ['unpushed-commits'],
    },
    as('ana', 'git'),
    as('cy', 'account'),
    { ...as('bob', 'git', 'other.bob@example.com'), outcome: 'refused', code: 'rule-already-current' },
  ];
  fill(bob, events.length, (at) => events[at]);
  await bob.share();
  await lead.sync();
  confirmKey(lead.ctx, lead.project, bob.key);
  const [list, csv] = await Promise.all([lead.cli('audit', 'list'), lead.cli('audit', 'export', '--format', 'csv')]);
  const [header, ...rows] = csv.stdout
    .trimEnd()
    .split('\r\n')
    .map((row) => row.split(','));
  expect(rows.map((row) => ['actor', 'signer', 'doubt'].map((name) => row[header.indexOf(name)]))).toEqual([
    ['bob', 'bob@example.com', 'misnamed'],
    ['cy', 'bob', ''],
    ['ana', 'bob', 'misnamed'],
    ['bob', '', ''],
  ]);
  expect(list.stdout).toContain('ana (signed by bob)');
  expect(list.stdout).toContain('The rule already had this content');
  expect(list.stdout + csv.stdout).not.toContain('his-folder');
});

it('asks for a new entry to be sent only while it shares', async () => {
  const {
    clones: [ws],
    versions,
  } = await team('lead');
  let asked = 0;
  ws.ctx.onAnnounced = () => asked++;
  await ws.rollback('a', versions[0]);
  await startSharing(ws.ctx, ws.project);
  await ws.rollback('a', versions[1]);
  expect(asked).toBe(1);
});

it('tells a machine that its own log no longer holds what it published', async () => {
  const {
    clones: [lead, mate],
  } = await team('lead', 'mate');
  fill(mate, 2);
  await mate.share();
  rewrite(mate, (record) => (record.seq === 2 ? null : record));
  await mate.sync();
  await lead.sync();
  expect([await mate.breaks(), await lead.breaks()]).toEqual([['audit-not-as-shared'], ['audit-admitted']]);
});

it('takes from a signed chain only valid entries, and nothing that speaks for this machine', async () => {
  const {
    clones: [lead, mate],
    versions,
  } = await team('lead', 'mate');
  const { id: operation } = await lead.rollback('a', versions[0], 'mine');
  const events = [
    {
      reason: 'claims',
      action: 'future.thing',
      operation,
      undoable: true,
      source: 'own',
      subject: { kind: 'skill', id: 'x', name: '\ud800', path: '../../etc' },
    },
    { reason: 'undoes', action: 'undo', undoes: operation },
    { reason: 'x'.repeat(5000) },
    { reason: 'bad commit', commits: { before: '--output=x', after: null } },
    { reason: 'bad time', time: 'yesterday' },
  ];
  fill(mate, events.length, (at) => events[at]);
  await mate.share();
  await lead.sync();
  expect(await lead.breaks()).toEqual(['audit-altered']);
  expect(await trail(lead)).toMatchObject([
    { reason: 'mine', undoable: true, undoneBy: null },
    { reason: 'undoes' },
    { reason: 'claims', source: 'teammate', undoable: false },
  ]);
  expect((await lead.cli('audit', 'list')).stdout).toContain('future.thing');
});

it('lists who is silent, and trusts a key and its reviews only once it is confirmed', async () => {
  const {
    clones: [lead, mate, other],
  } = await team('lead', 'mate', 'other');
  other.commit({ 'b.txt': 'b' });
  other.git('push', '-q', 'origin', 'HEAD:topic');
  lead.git('fetch', '-q');
  const ctx = { ...lead.ctx, now: () => Date.UTC(2026, 0, 20) };
  const coverage = async () =>
    (await readTeam(ctx, lead.project)).coverage.map(({ name, status, key }) => [name, status, key]);
  for (const ws of [lead, mate]) {
    fill(ws, 1);
    await ws.share();
  }
  for (const { id } of await trail(mate)) await remarkOn(mate.ctx, id, 'review');
  await mate.sync();
  await lead.sync();
  const reviewed = async () =>
    (await trail(lead, { action: 'rollback' })).filter((entry) => entry.reviewed).map(({ source }) => source);
  expect(await coverage()).toEqual([
    ['other', 'never', null],
    ['mate', 'unconfirmed', mate.key],
    ['lead', 'sharing', lead.key],
  ]);
  expect(await reviewed()).toEqual([]);
  expect(() => confirmKey(lead.ctx, lead.project, mate.key.slice(0, 8))).toThrow('bad-key');
  expect((await lead.cli('audit', 'confirm', ...mate.key.match(/..../g))).status).toBe(0);
  expect(await coverage()).toContainEqual(['mate', 'sharing', mate.key]);
  // Nobody reviews their own entry for someone else.
  expect(await reviewed()).toEqual(['own']);
  expect(entryDetail(lead.ctx, (await trail(lead, { source: 'own' }))[0].id).remarks).toMatchObject([
    { actor: { name: 'mate' }, selfReview: false },
  ]);
  const [theirs] = await trail(lead, { source: 'teammate', action: 'rollback' });
  expect(entryDetail(lead.ctx, theirs.id).remarks).toMatchObject([{ selfReview: true }]);
  expect((await lead.cli('audit', 'list')).stdout).toContain(`of entry ${theirs.id}: `);
});

it('rolls back while a remote hangs, never lets git ask, and gives up on it in time', async () => {
  const {
    clones: [ws],
    versions,
  } = await team('lead');
  // Git runs this in place of the remote's program. It notes how it could ask for a password, and never answers.
  const script = `#!/bin/sh\necho "$$ $GIT_TERMINAL_PROMPT [$GIT_ASKPASS] $SSH_ASKPASS_REQUIRE" > '${ws.base}/asked'\nexec sleep 600\n`;
  ws.write({ '../stall': { content: script, mode: 0o755 } });
  ws.git('config', 'remote.origin.uploadpack', `'${ws.base}/stall'`);
  const ctx = { ...ws.ctx, gitEnv: { ...ws.ctx.gitEnv, GIT_ASKPASS: 'ask-in-a-window' } };
  await startSharing(ctx, ws.project);
  const hanging = ws.sync(ctx).catch(({ code }) => code);
  await expect.poll(() => ws.read('../asked'), { timeout: 20_000 }).toContain('\n');
  const [pid, ...how] = ws.read('../asked').trim().split(' ');
  await ws.rollback('a', versions[0]);
  expect([ws.read(FILE), how]).toEqual(['one', ['0', '[]', 'never']]);
  process.kill(Number(pid));
  expect(await hanging).toBe('remote-failed');

  const exchange = await openExchange(ctx, await openRepo(ctx, ws.root), 'origin', ws.project.id);
  await expect(fetchRefs(ctx, { ...exchange, timeoutMs: 500 }, REFS)).rejects.toMatchObject({ code: 'remote-silent' });
});

it("offers the repository's stored credentials to a remote that wants some, and asks nobody for others", async () => {
  const {
    clones: [ws],
  } = await team('lead');
  const offered = [];
  const server = createServer(({ headers }, response) => {
    offered.push(headers.authorization);
    response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="test"' }).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  ws.write({ '../ask': { content: `#!/bin/sh\ntouch '${ws.base}/asked'\necho typed\n`, mode: 0o755 } });
  ws.git('config', '--global', 'core.askPass', ws.at('../ask'));
  ws.git('remote', 'set-url', 'origin', `http://127.0.0.1:${server.address().port}/repository.git`);
  await expect(ws.sync()).rejects.toMatchObject({ code: 'remote-failed' });
  ws.git('config', 'credential.helper', '!echo username=sample; echo password=made-up; true');
  await expect(ws.sync()).rejects.toMatchObject({ code: 'remote-failed' });
  expect([ws.exists('../asked'), offered.filter(Boolean)]).toEqual([false, [`Basic ${btoa('sample:made-up')}`]]);
});
