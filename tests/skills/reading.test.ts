import fs from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { summarise } from '@/lib/skills/frontmatter';
import { skillText } from '../support/scratch';
import { codes, workspace } from '../support/workspace';

const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
const fields = (text) => {
  const { hash: _, ...rest } = summarise(Buffer.from(text));
  return rest;
};

describe('frontmatter', () => {
  it.each([
    ['folded', 'description: >\n  Reads PDFs\n  and forms.', 'Reads PDFs and forms.'],
    ['literal', 'description: |\n  Reads PDFs\n  and forms.', 'Reads PDFs\nand forms.'],
    ['indented', 'description:\n  Reads PDFs\n  and forms.', 'Reads PDFs and forms.'],
  ])('gives the full text of a %s description', (_, yaml, description) => {
    const text = `---\nname: pdf\n${yaml}\nlicense: MIT\n---\nBody`;
    expect(fields(text)).toEqual({ name: 'pdf', description, findings: [] });
    expect(fields(windows(text))).toEqual(fields(text));
  });

  it('reads back any name and description, with or without a BOM and CRLF', async () => {
    const words = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim() === text && text !== '');
    await fc.assert(
      fc.property(words, words, (name, description) => {
        const text = `---\n${stringify({ name, description })}---\nBody\n`;
        expect(fields(text)).toEqual({ name, description, findings: [] });
        expect(fields(windows(text))).toEqual(fields(text));
      }),
    );
  });

  it('makes something of any text between the dashes', async () => {
    const piece = fc.constantFrom(
      'name',
      'description',
      ': ',
      '\n',
      '  ',
      '[',
      '"',
      '&a ',
      '*a',
      '- ',
      '|',
      '#',
      '!!',
      '{',
      '\t',
      '?',
    );
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        expect(['invalid-yaml', undefined]).toContain(fields(`---\n${pieces.join('')}\n---\n`).findings[0]?.code);
      }),
      { numRuns: 500 },
    );
  });
});

it('reads a skill and a manifest saved with a BOM and CRLF as it reads clean ones', async () => {
  const read = async (resave) => {
    const ws = await workspace({ git: false });
    const texts = ['One', 'Two'].map((body) => skillText('pdf', body));
    ws.compass('pdf', texts);
    ws.write({ 'skills/pdf/SKILL.md': texts[1] });
    for (const [name, state] of Object.entries(ws.state()))
      if (state !== 'folder') ws.write({ [name]: resave(ws.read(name)) });
    const { skill, versions } = await ws.timeline('pdf');
    return { ...skill, id: null, versions };
  };
  const clean = await read((text) => text);
  expect(clean.versions).toMatchObject([
    { score: 40, warning: null },
    { score: 55, current: true },
  ]);
  expect(await read(windows)).toEqual(clean);
});

it('lists a UTF-16 skill with a finding, and keeps its bytes', async () => {
  const ws = await workspace();
  const bytes = Buffer.from(`\uFEFF${skillText('wide', 'Wide')}`, 'utf16le');
  const old = ws.commit({ 'skills/wide/SKILL.md': bytes });
  expect((await ws.list()).skills).toMatchObject([{ name: 'wide', findings: [{ code: 'utf-16' }] }]);
  ws.commit({ 'skills/wide/SKILL.md': skillText('wide', 'Narrow') });
  await ws.rollback('wide', old);
  expect(fs.readFileSync(ws.at('skills/wide/SKILL.md'))).toEqual(bytes);
});

it.each([
  ['description: Use when: PDFs', 'Use when: PDFs'],
  ['description: >\n  Two\n  lines\nargument-hint: [a] [b]', 'Two lines'],
])('lists and versions a skill with `%s`, and warns of strict agents', async (yaml, description) => {
  const ws = await workspace();
  const id = ws.commit({ 'skills/pdf/SKILL.md': `---\nname: declared\n${yaml}\n---\n` });
  expect((await ws.list()).skills).toMatchObject([{ description, findings: [{ code: 'invalid-yaml' }] }]);
  expect(await ws.ids('declared')).toEqual([id]);
});

it('finds skill.md with a finding, and restores into it without a second file', async () => {
  const ws = await workspace();
  const old = ws.commit({ 'skills/pdf/SKILL.md': skillText('pdf', 'Old') });
  await ws.snapshot('pdf');
  ws.move('skills/pdf/SKILL.md', 'skills/pdf/skill.md');
  ws.commit({ 'skills/pdf/skill.md': skillText('pdf', 'New') });
  expect((await ws.list()).skills).toMatchObject([{ deleted: false, findings: [{ code: 'file-name-case' }] }]);
  for (const version of [old, '1.0.0']) {
    await ws.rollback('pdf', version);
    expect(fs.readdirSync(ws.at('skills/pdf'))).toEqual(['skill.md']);
    expect(ws.read('skills/pdf/skill.md')).toContain('Old');
    await ws.undo();
  }
});

describe('links', () => {
  it('gives a linked skill one history, and leaves the link a link', async () => {
    const ws = await workspace();
    const old = ws.commit({
      '.agents/skills/x/SKILL.md': 'old',
      '.claude/skills/x': { link: '../../.agents/skills/x' },
    });
    ws.commit({ '.agents/skills/x/SKILL.md': 'new' });
    const { skills } = await ws.list();
    expect(skills).toMatchObject([
      { path: '.agents/skills/x', agents: expect.arrayContaining(['Claude Code', 'Codex']) },
    ]);
    await ws.rollback('.claude/skills/x', old);
    expect(ws.read('.claude/skills/x/SKILL.md')).toBe('old');
    expect(fs.readlinkSync(ws.at('.claude/skills/x'))).toBe('../../.agents/skills/x');
  });

  it('follows a linked skills root', async () => {
    const ws = await workspace();
    ws.write({ 'shared/x/SKILL.md': 'text', '.claude/skills': { link: '../shared' } });
    expect((await ws.list()).skills).toMatchObject([
      { path: 'shared/x', agents: expect.arrayContaining(['Claude Code']) },
    ]);
  });

  it('restores through a SKILL.md that is itself a link', async () => {
    const ws = await workspace();
    const old = ws.commit({
      'docs/style.md': 'old',
      'docs/other.md': 'old',
      '.claude/skills/style/SKILL.md': { link: '../../../docs/style.md' },
    });
    ws.commit({ 'docs/style.md': 'new', 'docs/other.md': 'new' });
    expect((await ws.list()).skills).toMatchObject([{ name: 'style', deleted: false }]);
    await ws.rollback('style', old);
    expect([ws.read('docs/style.md'), ws.read('docs/other.md')]).toEqual(['old', 'new']);
    expect(fs.lstatSync(ws.at('.claude/skills/style/SKILL.md')).isSymbolicLink()).toBe(true);
  });

  it('gets past loops and dead links, and names the dead ones', async () => {
    const ws = await workspace();
    ws.write({
      '.claude/skills/ok/SKILL.md': 'text',
      '.claude/skills/up': { link: '..' },
      '.claude/skills/top': { link: '../..' },
      '.claude/skills/self': { link: 'self' },
      '.claude/skills/dead': { link: 'nowhere' },
      '.claude/skills/there': { link: '../../.agents/skills' },
      '.agents/skills/back': { link: '../../.claude/skills' },
    });
    const { skills, links } = await ws.list();
    expect(skills.map((skill) => skill.name)).toEqual(['ok']);
    expect(links.map((link) => link.path)).toEqual(
      expect.arrayContaining(['.claude/skills/dead', '.claude/skills/self']),
    );
  });
});

describe('limits', () => {
  it.each([
    ['skill-file-too-large', (ws) => fs.truncateSync(ws.at('skills/big/SKILL.md'), 6 * 2 ** 20)],
    ['folder-too-large', (ws) => fs.truncateSync(ws.at('skills/big/data'), 101 * 2 ** 20)],
    [
      'folder-too-many-files',
      (ws) => ws.write(Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`skills/big/${at}`, '']))),
    ],
  ])('refuses with %s, and still shows the other skills', async (code, inflate) => {
    const ws = await workspace();
    const old = ws.commit({ 'skills/big/SKILL.md': 'big', 'skills/big/data': '', 'skills/small/SKILL.md': 'small' });
    inflate(ws);
    expect((await ws.list()).skills).toHaveLength(2);
    expect(codes((await ws.timeline('big')).problems)).toEqual([code]);
    await expect(ws.snapshot('big')).rejects.toMatchObject({ code });
    await expect(ws.rollback('big', old)).rejects.toMatchObject({ code });
  });

  it('does not read a manifest past the limit', async () => {
    const ws = await workspace();
    ws.write({ 'skills/a/SKILL.md': skillText('a', 'A'), '.skill-compass/a/manifest.json': '' });
    fs.truncateSync(ws.at('.skill-compass/a/manifest.json'), 51 * 2 ** 20);
    expect(codes((await ws.list()).skills[0].findings)).toEqual(['manifest-too-large']);
  });
});
