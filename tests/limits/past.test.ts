import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { MB } from '@/lib/limits';
import { autopilotProject, historyFile, phaseFile } from '../support/autopilot';
import { skillText } from '../support/scratch';
import { BIG, capped, FAR, MAIN } from './capped';

const refused = (limit) => ({ status: 1, output: expect.stringContaining(limit) });
const remarked = (limit) => ({ status: 0, output: expect.stringContaining(limit) });
const MANIFEST = '.skill-compass/big/manifest.json';
const LOG = '.skill-compass/cc/big/audit.jsonl';
const PLUGINS = '../home/.claude/plugins/installed_plugins.json';

it.each([
  ['limit of 5 MB', (ws) => ws.grow(MAIN, FAR)],
  ['limit of 100 MB', (ws) => ws.grow(`${BIG}/model.bin`, FAR)],
  [
    'limit of 5,000 files',
    (ws) => ws.write(Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`${BIG}/${at}`, '']))),
  ],
  ['limit of 1 MB', (ws) => ws.grow(`${BIG}/.gitignore`, FAR)],
])('refuses a skill past the %s, and goes on with the other', (limit, inflate) => {
  const ws = capped();
  inflate(ws);
  expect(ws.cli('skill', 'rollback', 'big', '--to', ws.first, '--yes')).toMatchObject(refused(limit));
  expect(ws.cli('skill', 'eval', 'big')).toMatchObject(refused(limit));
  expect(ws.hook(MAIN)).toMatchObject({ status: 0, output: '' });
  expect(ws.names()).toEqual(['big', 'small']);
  expect(ws.cli('skill', 'snapshot', 'small', '--yes').status).toBe(0);
});

it.each([
  [MANIFEST, ['skill', 'list'], remarked('limit of 50 MB')],
  [PLUGINS, ['skill', 'list'], remarked('limit of 50 MB')],
  [LOG, ['audit', 'list'], remarked('limit of 50 MB')],
  ['CLAUDE.md', ['file', 'history', 'CLAUDE.md'], refused('limit of 5 MB')],
  ['rules.json', ['rule', 'import', 'rules.json', '--yes'], refused('limit of 50 MB')],
  ['.claude/agents/custom/a/behavior.md', ['rule', 'add', 'a', 'Be brief.', '--yes'], refused('limit of 5 MB')],
])('names the limit of %s without reading it', (file, command, result) => {
  const ws = capped();
  ws.grow(file, FAR);
  expect(ws.cli(...command)).toMatchObject(result);
  expect(ws.names()).toEqual(['big', 'small']);
});

it('does not report an oversized ignore file as a manifest', () => {
  const ws = capped();
  ws.grow(`${BIG}/.gitignore`, FAR);
  expect(ws.cli('skill', 'snapshot', 'big', '--ci').json().error.code).toBe('file-too-large');
});

it('names a limit when a rollback meets a huge log', () => {
  const ws = capped();
  ws.grow(LOG, FAR);
  expect(ws.cli('skill', 'rollback', 'big', '--to', ws.first, '--yes').output).toMatch(
    /audit\.jsonl is over the limit of/,
  );
});

it('rolls back past state files that are too large or have too many lines, and names each', () => {
  const ws = capped();
  autopilotProject(ws, { state: 'ignored' });
  for (const file of [phaseFile(4), historyFile(ws), '.autopilot/loop.pid']) ws.grow(file, FAR);
  ws.write({ [phaseFile(5)]: '\n'.repeat(40 * MB) });
  const { status, output } = ws.cli('checkpoint', 'rollback', '3', '--yes');
  expect(output).toMatch(/phase-004\.md .* 50 MB/);
  expect(output).toMatch(/phase-005\.md .* 2,000,000 lines/);
  expect(output).toMatch(/history\.json .* 50 MB/);
  expect([status, ws.exists('src/part4.js')]).toEqual([0, false]);
});

it('refuses only the version that holds a huge file', () => {
  const ws = capped();
  ws.grow(`${BIG}/model.bin`, 101 * MB);
  const huge = ws.commit();
  ws.commit({ [`${BIG}/model.bin`]: null });
  expect(ws.cli('skill', 'rollback', 'big', '--to', huge, '--yes')).toMatchObject(refused('limit of 100 MB'));
  expect(ws.cli('skill', 'rollback', 'big', '--to', ws.first, '--yes').status).toBe(0);
});

it('gives counts for a side of a diff past 20 MB', () => {
  const ws = capped(800);
  ws.commit({ [`${BIG}/data.txt`]: 'A line of data\n'.repeat(1.5 * MB) });
  expect(ws.cli('skill', 'rollback', 'big', '--to', ws.first, '--dry-run')).toMatchObject(
    remarked('data.txt  +0 -1572864'),
  );
});

it('refuses a reason past 2,000 characters, and takes one of just that many', () => {
  const ws = capped();
  const rollback = (length) =>
    ws.cli('skill', 'rollback', 'big', '--to', ws.first, '--yes', '--reason', '🙂'.repeat(length));
  expect(rollback(2001)).toMatchObject(refused('limit of 2,000 characters'));
  expect(rollback(2000).status).toBe(0);
});

it.each([
  ['nested lists', MAIN, `---\na: ${'['.repeat(20_000)}\n---\n`, 'YAML'],
  ['nested items', MAIN, `---\n${'- '.repeat(20_000)}\n---\n`, 'YAML'],
  ['long frontmatter', MAIN, `---\na: ${'b'.repeat(MB)}\n---\n`, 'limit of 100,000 characters'],
  ['nested JSON', MANIFEST, '['.repeat(40 * MB), 'more than 500 levels'],
])('scores and lists a skill with %s', (_, file, text, cause) => {
  const ws = capped();
  ws.write({ [file]: text });
  expect(ws.cli('skill', 'eval', 'big').status).toBe(0);
  expect(ws.cli('skill', 'list')).toMatchObject(remarked(cause));
});

it('passes over an ignore rule that is longer than any path', () => {
  const ws = capped();
  ws.write({ '.gitignore': `${'a'.repeat(MB / 2)}\n`, [`${BIG}/notes.md`]: 'Notes' });
  expect(ws.cli('skill', 'snapshot', 'big', '--yes').status).toBe(0);
});

it.each([
  ['pipe', (file) => execFileSync('mkfifo', [file])],
  ['link to a device', (file) => execFileSync('ln', ['-s', '/dev/zero', file])],
])('never opens a %s that stands where a file should', (_, make) => {
  const ws = capped();
  autopilotProject(ws, { state: 'ignored' });
  const files = [
    MANIFEST,
    LOG,
    PLUGINS,
    historyFile(ws),
    phaseFile(4),
    'CLAUDE.md',
    `${BIG}/a`,
    '.claude/skills/odd/SKILL.md',
  ];
  for (const file of files) {
    ws.write({ [file]: '' });
    ws.write({ [file]: null });
    make(ws.at(file));
  }
  expect(ws.names()).toEqual(['big', 'small']);
  for (const noun of ['file', 'audit', 'checkpoint']) expect(ws.cli(noun, 'list').status, noun).toBe(0);
  expect(ws.hook(MAIN).status).toBe(0);
  expect(ws.cli('skill', 'rollback', 'big', '--to', ws.first, '--yes').status).toBe(0);
  expect(ws.read(MAIN)).toBe(skillText('big', 'One'));
});

it.each([
  ['limit of 5 MB', { [MAIN]: 6 * MB }],
  ['limit of 100 MB', { [`${BIG}/a`]: 51 * MB, [`${BIG}/b`]: 51 * MB }],
])('refuses a commit that is past the %s', (limit, sizes) => {
  const ws = capped();
  for (const [file, size] of Object.entries(sizes)) ws.grow(file, size);
  const large = ws.commit();
  ws.commit({ [BIG]: null, [MAIN]: skillText('big', 'Three') });
  expect(ws.cli('skill', 'rollback', 'big', '--to', large, '--yes')).toMatchObject(refused(limit));
});

it('stops importing rules from an endless device', () => {
  expect(capped(600).cli('rule', 'import', '/dev/zero', '--yes')).toMatchObject(refused('limit of 50 MB'));
});
