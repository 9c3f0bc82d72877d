import { expect, it } from 'vitest';
import { campaign } from './campaign/campaign';
import { FAULTS } from './campaign/faults';
import { KINDS } from './campaign/operations';
import { PROGRAMS } from './support';

const STOPPED = 'stopped with an error that names the cause';
const WRITING = ['skill rollback', 'rule edit (sqlite)', 'checkpoint create', 'checkpoint rollback', 'work save'];
const IN_GIT = ['checkpoint create', 'checkpoint hard rollback', 'checkpoint revert'];

for (const [name, kinds, operations, struck] of [
  ['kill', Object.keys(KINDS), 24, 'killed in mid-operation'],
  ['full-project', WRITING, 8, STOPPED],
  ['full-home', WRITING, 6, STOPPED],
  ['read-only', WRITING, 6, STOPPED],
  ['git-lock', IN_GIT, 5, STOPPED],
]) {
  const fault = FAULTS[name]();
  it.runIf(fault.possible())(`loses nothing under the fault ${name}`, { timeout: 600_000 }, async () => {
    const { findings, counts } = await campaign({ fault, kinds, operations, seed: 1, programs: PROGRAMS });
    expect(findings).toEqual([]);
    expect(counts[struck]).toBeGreaterThan(0);
  });
}
