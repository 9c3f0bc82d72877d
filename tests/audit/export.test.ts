import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { csvCell, exportChain } from '@/lib/audit/export';
import { verifyExport } from '@/lib/audit/verify-export';
import { fill, rewrite } from '../support/audit';
import { workspace } from '../support/workspace';

async function exported(ws) {
  let text = '';
  for await (const part of exportChain(ws.ctx, ws.project)) text += part;
  return text;
}

/** An export of five entries, and another machine that has never seen them. */
async function withExport() {
  const [ws, elsewhere] = [await workspace({ git: false }), await workspace({ git: false })];
  fill(ws, 5);
  const verify = (text, on = elsewhere, key = undefined) => {
    on.write({ 'export.jsonl': text });
    return verifyExport(on.ctx, on.at('export.jsonl'), key);
  };
  return { ws, elsewhere, verify, lines: (await exported(ws)).trimEnd().split('\n') };
}

it('exports a chain that another machine verifies, across pages and without private details', async () => {
  const [ws, elsewhere] = [await workspace(), await workspace({ git: false })];
  ws.commit({ 'skills/a/SKILL.md': 'secret text' });
  await ws.snapshot('a', 'Grüße \u2028 𠮷');
  fill(ws, 1200);
  const { stdout } = await ws.cli('audit', 'export', '--format', 'jsonl');
  expect(stdout).not.toMatch(new RegExp(`${ws.base}|secret text|salt`));
  elsewhere.write({ 'a.jsonl': stdout });
  const verified = await elsewhere.cli('audit', 'verify', 'a.jsonl', '--json');
  expect([verified.status, verified.json()]).toMatchObject([0, { valid: true, entries: 1201, signer: 'unknown' }]);
  elsewhere.write({ 'a.jsonl': stdout.replace('"reason 700"', '"other"') });
  const failed = await elsewhere.cli('audit', 'verify', 'a.jsonl', '--json');
  expect([failed.status, failed.json()]).toMatchObject([1, { valid: false, firstBad: 700 }]);
  expect((await ws.cli('audit', 'export', '--format', 'jsonl', '--since', '7d')).status).toBe(2);
});

it('names the first bad entry', async () => {
  const { lines, verify } = await withExport();
  const cases = {
    edited: [lines.with(3, lines[3].replace('reason 3', 'other')), 'audit-altered', 3],
    removed: [lines.toSpliced(2, 1), 'audit-misplaced', 2],
    reordered: [lines.with(3, lines[4]).with(4, lines[3]), 'audit-misplaced', 3],
    repeated: [lines.toSpliced(2, 0, lines[1]), 'audit-misplaced', 2],
    'cut off': [lines.slice(0, 4), 'audit-cut-off', 4],
    'cut inside a line': [lines.with(5, lines[5].slice(0, 90)), 'audit-altered', 5],
    emptied: [lines.slice(0, 1), 'audit-cut-off', 1],
    'given another field': [lines.with(1, lines[1].replace('{', '{"approved":true,')), 'audit-altered', 1],
    'given a field twice': [
      lines.with(2, lines[2].replace('"reason"', '"reason":"FAKE","reason"')),
      'audit-altered',
      2,
    ],
    'given an owner twice': [lines.with(0, lines[0].replace('"name"', '"name":"FAKE","name"')), 'audit-forged'],
    'spelled another way': [lines.with(2, lines[2].replace('reason 2', 'reason\\u00202')), 'audit-altered', 2],
    indented: [lines.with(2, ` ${lines[2]}`), 'audit-altered', 2],
    'cut off, with the head changed': [
      lines.slice(0, 4).with(0, lines[0].replace('"count":5', '"count":3')),
      'audit-forged',
    ],
    'endless line': [[lines[0], 'x'.repeat(3_000_000)], 'audit-altered', 1],
  };
  for (const [name, [changed, code, seq]] of Object.entries(cases)) {
    const { valid, problem } = await verify(changed.join('\n'));
    expect([valid, problem?.code, problem?.params.seq], name).toEqual([false, code, seq]);
  }
  for (const text of ['', lines.slice(1).join('\n'), 'time,project'])
    await expect(verify(text)).rejects.toMatchObject({ code: 'not-an-export' });
});

it('fails on any changed character, and passes whatever the line ends', async () => {
  const { lines, verify } = await withExport();
  const text = lines.join('\n');
  expect((await verify(`\uFEFF${lines.join('\r\n\r\n')}\r\n`)).valid).toBe(true);
  const property = fc.property(fc.nat(text.length - 1), async (at) => {
    const changed = `${text.slice(0, at)}${text[at] === '#' ? '!' : '#'}${text.slice(at + 1)}`;
    expect(
      await verify(changed).then(
        ({ valid }) => valid,
        ({ code }) => code !== 'not-an-export',
      ),
    ).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it('exposes a chain rewritten with every hash and its anchor, against an earlier export', async () => {
  const { ws, lines, verify } = await withExport();
  expect(await verify(lines.join('\n'), ws)).toMatchObject({ valid: true, signer: 'own' });
  rewrite(ws, (record) => (record.seq === 2 ? { ...record, reason: 'other' } : record));
  expect((await verify(lines.join('\n'), ws)).problem).toEqual({ code: 'audit-differs', params: { seq: 2 } });
});

it('fails an export signed by a key other than the one named, and one of a broken chain', async () => {
  const { ws, elsewhere, lines, verify } = await withExport();
  const { key } = await verify(lines.join('\n'));
  expect(await verify(lines.join('\n'), elsewhere, key.toUpperCase())).toMatchObject({
    valid: true,
    signer: 'expected',
  });
  fill(elsewhere, 5);
  expect((await verify(await exported(elsewhere), elsewhere, key)).problem.code).toBe('audit-other-key');
  ws.sql('DELETE FROM audit_entries WHERE seq > 3');
  expect((await verify(await exported(ws))).problem).toMatchObject({ code: 'audit-cut-off', params: { seq: 4 } });
});

it.each([
  [['list'], 0, 'After a break'],
  [['export', '--format', 'csv'], 0, ',broken,'],
  [['export', '--format', 'jsonl'], 1, '"broken":true'],
])('checks the chain before %j', async (args, status, shown) => {
  const ws = await workspace({ git: false });
  fill(ws, 2);
  ws.sql("UPDATE audit_entries SET record = replace(record, 'reason 2', 'other')");
  expect(await ws.cli('audit', ...args)).toMatchObject({
    status,
    stdout: expect.stringContaining(shown),
    stderr: expect.stringContaining('Entry 2 does not match'),
  });
});

it('exports what is filtered as CSV in which every reason is text', async () => {
  const ws = await workspace({ git: false });
  const texts = ['=1+1', '<b>x</b>', 'a,"b"\nc', ' @SUM(A1)', 'x;=cmd', 'left out'];
  fill(ws, 6, (at) => ({ reason: texts[at], cost: -2, outcome: at < 5 ? 'done' : 'failed' }));
  const { stdout } = await ws.cli('audit', 'export', '--format', 'csv', '--outcome', 'done');
  const [header, ...rows] = stdout.trimEnd().split('\r\n');
  expect(header).toMatch(/^\uFEFFtime,project,source,actor,/);
  expect(rows.map((row) => /,2,1,(.*),done,.*,-2,/s.exec(row)[1])).toEqual([
    `"x;'=cmd"`,
    `"' @SUM(A1)"`,
    '"a,""b""\nc"',
    '<b>x</b>',
    "'=1+1",
  ]);
});

it('starts no cell with a formula, whichever separator the spreadsheet splits on', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@;,"\t\r\n a1') });
  const property = fc.property(text, (value) => {
    expect(csvCell(value)).not.toMatch(/(^|[;\t\r\n])[ "]*[=+\-@]/);
    expect(csvCell(value).replace(/^"|"$/g, '').replaceAll('""', '"').replaceAll("'", '')).toBe(value);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
