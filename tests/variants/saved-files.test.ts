import { expect, it } from 'vitest';
import { chainedLine } from '@/lib/audit/compass-log';
import { inFormOf, plainText } from '@/lib/files/text';
import { fixMechanically } from '@/lib/scoring/checks/fixes';
import { inspect } from '@/lib/scoring/checks/inspect';
import { COMPANIONS, GOOD, skill } from '../scoring/checks/skills';
import { autopilotProject, historyFile, phaseFile } from '../support/autopilot';
import { skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const FILE = '.claude/skills/pdf/SKILL.md';
const MANIFEST = '.skill-compass/pdf/manifest.json';
const LOG = '.skill-compass/cc/pdf/audit.jsonl';
const TEXTS = ['One', 'Two'].map((body) => skillText('pdf', body));

const withCr = (text) => text.replaceAll('\n', '\r');
const inUtf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

async function withSkill(texts = TEXTS) {
  const ws = await workspace();
  ws.write({ [FILE]: texts[1] });
  ws.compass('pdf', texts);
  return ws;
}

it('scores, fixes and edits a skill with CR line ends as one with LF, and keeps them', async () => {
  const flawed = `${GOOD}\n\`\`\`\nrm -rf /\n`;
  expect(await inspect(skill(withCr(flawed), COMPANIONS))).toEqual(await inspect(skill(flawed, COMPANIONS)));
  const { text } = await fixMechanically(skill(withCr(flawed), COMPANIONS));
  expect(text).toBe(withCr(`${flawed}\`\`\`\n`));
  expect(inFormOf(text, `${plainText(text)}More\n`)).toBe(`${text}More\r`);
});

it('lists and restores a skill with CR line ends, and chains to a log that has them', async () => {
  const ws = await withSkill(TEXTS.map(withCr));
  const event = { type: 'improve', severity: 'INFO', skillHash: 'a', message: 'Theirs' };
  const first = chainedLine(Buffer.alloc(0), event, 'a', 1);
  ws.write({ [LOG]: withCr(first + chainedLine(Buffer.from(first), event, 'b', 2)) });
  expect((await ws.list()).skills[0].description).toBe('Does pdf things.');
  await ws.rollback('pdf', '1.0.0');
  expect(ws.read(FILE)).toBe(withCr(TEXTS[0]));
  expect((await ws.cli('audit', 'verify')).stdout).toContain('No break in 3 lines');
});

it.each([
  ['a log', LOG, ['audit', 'list']],
  ['a manifest', MANIFEST, ['skill', 'history', 'pdf']],
  ['the list of plugins', '../home/.claude/plugins/installed_plugins.json', ['skill', 'list']],
  ['a file of rules', 'rules.json', ['rule', 'import', 'rules.json']],
  ['an audit export', 'chain.jsonl', ['audit', 'verify', 'chain.jsonl']],
])('names the encoding of %s that PowerShell saved', async (_, file, command) => {
  const ws = await withSkill();
  ws.write({ [file]: inUtf16('{"versions": []}\n') });
  const { stdout, stderr } = await ws.cli(...command);
  expect(stdout + stderr).toContain('UTF-8');
});

it.each([
  ['skill', '.claude/plugins/installed_plugins.json', '{"Plugins": {}}'],
  ['checkpoint', '.claude/autopilot/history.json', '{"Projects": []}'],
])('says in the %s list that %s lacks its list', async (noun, file, text) => {
  const ws = await withSkill();
  ws.commit({ '.autopilot/STATE.md': '', [`${ws.home}/${file}`]: text });
  expect(codes((await ws.cli(noun, 'list', '--json')).json().problems)).toEqual(['list-missing']);
});

it.each(['current_version', 'versions'])('refuses to write a manifest that has %s twice', async (key) => {
  const ws = await withSkill();
  ws.write({ [MANIFEST]: ws.read(MANIFEST).replace('{', `{"${key}": [],`), [FILE]: skillText('pdf', 'Three') });
  await expect(ws.planSnapshot('pdf')).rejects.toMatchObject({ code: 'manifest-key-twice', params: { key } });
});

it('verifies an export with CR line ends and a line of spaces', async () => {
  const ws = await withSkill();
  await ws.rollback('pdf', '1.0.0');
  const { stdout } = await ws.cli('audit', 'export', '--format', 'jsonl');
  ws.write({ 'chain.jsonl': stdout.replaceAll('\n', '\r  \r') });
  expect((await ws.cli('audit', 'verify', 'chain.jsonl', '--json')).json()).toMatchObject({ valid: true, entries: 1 });
});

it('names state files in another letter case, and writes no namesake beside them', async () => {
  const ws = await workspace();
  autopilotProject(ws, { state: 'ignored' });
  ws.write({ '.autopilot/state.md': 'Mine\n' });
  ws.move(phaseFile(2), phaseFile(2).replace('.md', '.MD'));
  const { problems } = (await ws.cli('checkpoint', 'list', '--json')).json();
  expect(codes(problems)).toEqual(['state-misnamed', 'state-misnamed']);
  expect((await ws.cli('checkpoint', 'rollback', '3', '--yes')).status).toBe(0);
  expect(Object.keys(ws.state('.autopilot')).filter((name) => /^state/i.test(name))).toEqual(['state.md']);
  expect(ws.read('.autopilot/state.md')).toBe('Mine\n');
});

it('adds to a rolled-back total that is spelled with its currency', async () => {
  const ws = await workspace();
  autopilotProject(ws, { state: 'ignored' });
  ws.write({
    [historyFile(ws)]: ws.read(historyFile(ws)).replace('"actual": 4.85', '"actual": 5.85, "rolledBack": "$1.00"'),
  });
  await ws.cli('checkpoint', 'rollback', '3', '--yes');
  expect(ws.json(historyFile(ws)).projects[1].costs.rolledBack).toBe(3.7);
});
