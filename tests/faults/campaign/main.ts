import path from 'node:path';
import { parseArgs } from 'node:util';
import { campaign } from './campaign';
import { FAULTS } from './faults';
import { KINDS } from './operations';

const { values } = parseArgs({
  options: {
    operations: { type: 'string', default: '1000' },
    seed: { type: 'string', default: '1' },
    fault: { type: 'string', default: 'kill' },
    only: { type: 'string', default: '' },
  },
});
const [operations, fault] = [Number(values.operations), FAULTS[values.fault]?.()];
const kinds = Object.keys(KINDS).filter((kind) => new RegExp(values.only).test(kind));
if (!(operations > 0)) throw new Error('--operations takes a positive number.');
if (!fault) throw new Error(`--fault takes one of ${Object.keys(FAULTS).join(', ')}.`);
if (kinds.length === 0) throw new Error(`--only matches none of ${Object.keys(KINDS).join(', ')}.`);
if (!fault.possible()) throw new Error(`This machine or user cannot cause the fault ${values.fault}.`);

const programs = path.join(import.meta.dirname, 'programs');
const onFinding = ({ operation, kind, folder, faults }) =>
  console.error([`Operation ${operation}, ${kind}, in ${folder}`, ...faults].join('\n  '));
// Ending it with `kill` still unmounts and reports.
const stop = new AbortController();
process.once('SIGTERM', () => stop.abort());
const report = await campaign({
  fault,
  operations,
  seed: values.seed,
  programs,
  kinds,
  onFinding,
  signal: stop.signal,
});
for (const table of [report.kinds, report.counts]) {
  for (const name of Object.keys(table).sort()) console.log(`${String(table[name]).padStart(6)}  ${name}`);
  console.log();
}
console.log(`${report.operations} operations, ${report.findings.length} findings`);
process.exitCode = report.findings.length > 0 ? 1 : 0;
