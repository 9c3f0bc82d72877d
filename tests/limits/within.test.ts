import { expect, it } from 'vitest';
import { MB } from '@/lib/limits';
import { autopilotProject, phaseFile, phaseText } from '../support/autopilot';
import { skillText } from '../support/scratch';
import { BIG, capped, MAIN } from './capped';

const SMALL_FILE = skillText('big', 'Two').length;

it.each([
  ['5 MB in its main file', (ws) => ws.write({ [MAIN]: skillText('big', 'Two').padEnd(5 * MB, 'Run the step.\n') })],
  ['100 MB', (ws) => ws.grow(`${BIG}/model.bin`, 100 * MB - SMALL_FILE)],
  [
    '5,000 files',
    (ws) => ws.write(Object.fromEntries(Array.from({ length: 4999 }, (_, at) => [`${BIG}/${at}`, `${at}`]))),
  ],
])('saves and restores a skill of exactly %s', (_, inflate) => {
  const ws = capped(1000);
  inflate(ws);
  const before = ws.state(BIG);
  expect(ws.cli('skill', 'snapshot', 'big', '--yes').status).toBe(0);
  ws.write({ [BIG]: null, [MAIN]: skillText('big', 'Three') });
  expect(ws.cli('skill', 'rollback', 'big', '--to', '1.0.0', '--yes').status).toBe(0);
  expect(ws.state(BIG)).toEqual(before);
});

it('reads a manifest of exactly 50 MB', () => {
  const ws = capped(600);
  ws.compass('big', [skillText('big', 'Old')]);
  const file = '.skill-compass/big/manifest.json';
  ws.write({ [file]: ws.read(file).padStart(50 * MB) });
  const { versions } = ws.cli('skill', 'history', 'big', '--json').json();
  expect(versions.find(({ id }) => id === '1.0.0').score).toBe(40);
});

it('reads to the end of a state file of exactly 50 MB', () => {
  const ws = capped(600);
  autopilotProject(ws, { state: 'ignored' });
  const end = `\n${phaseText(4, true).replace('$1.20', () => '$7.25')}`;
  ws.write({ [phaseFile(4)]: ''.padEnd(50 * MB - Buffer.byteLength(end), 'A note on what this phase did.\n') + end });
  const { costs } = ws.cli('checkpoint', 'list', '--json').json();
  expect(costs.phases.find(({ phase }) => phase === 4).kept).toBe(7.25);
});

it('prints and adds to a manifest with 140,000 versions on one line', () => {
  const ws = capped(1000);
  const versions = Array.from({ length: 140_000 }, (_, at) => ({ version: `1.0.0-evo.${at + 1}`, overall_score: 50 }));
  ws.write({ '.skill-compass/big/manifest.json': JSON.stringify({ skill_name: 'big', versions }) });
  const { status, output } = ws.cli('skill', 'history', 'big');
  expect(status, output.slice(-200)).toBe(0);
  expect(output.match(/^\d+ +1\.0\.0-evo\./gm).length).toBe(140_000);
  expect(output.match(/^! /gm).length).toBe(140_000);
  expect(ws.cli('skill', 'snapshot', 'big', '--yes').status).toBe(0);
  expect(ws.json('.skill-compass/big/manifest.json').current_version).toBe('1.0.0-evo.140001');
});
