import fs from 'node:fs';
import { KINDS } from './operations';
import { seeded } from './random';
import { round } from './round';
import { openSite } from './site';

const OPERATIONS_PER_PROJECT = 100;
const UNDO = 'undo of the last change';

/** What is too slow to check after every operation. */
async function finalFaults(site) {
  const [{ integrity_check: verdict }] = site.rows('PRAGMA integrity_check');
  site.git('fsck', '--no-dangling');
  const { status, output } = await site.cli('audit', 'verify');
  return [...(verdict === 'ok' ? [] : [verdict]), ...(status === 0 ? [] : [output])];
}

/**
 * Runs random operations under a fault. The kinds are dealt like cards, so that each has its turn.
 * A project in which something was found is left as it is, for inspection.
 */
export async function campaign({ fault, operations, seed, programs, kinds = Object.keys(KINDS), onFinding, signal }) {
  const random = seeded(seed);
  const report = { operations: 0, kinds: {}, counts: {}, findings: [] };
  const tally = (table) => (name) => Object.assign(table, { [name]: (table[name] ?? 0) + 1 });
  const count = tally(report.counts);
  let deck = [];
  while (report.operations < operations && !signal?.aborted) {
    const site = await openSite(random, programs, fault.place);
    const end = Math.min(operations, report.operations + OPERATIONS_PER_PROJECT);
    let [faults, undo, kind] = [[]];
    try {
      while (report.operations < end && faults.length === 0 && !signal?.aborted) {
        if (deck.length === 0) deck = random.shuffled(kinds);
        kind = undo && random.chance(0.3) ? UNDO : deck.pop();
        const outcome = await round(site, fault, kind, kind === UNDO ? undo : await KINDS[kind](site), count);
        ({ faults, undo } = outcome);
        if (outcome.pointless) count(`not counted: refused with ${outcome.pointless}`);
        else {
          report.operations += 1;
          tally(report.kinds)(kind);
        }
      }
      faults.push(...(await finalFaults(site)));
    } catch (error) {
      report.operations += 1;
      faults.push(error.stack);
    } finally {
      fault.leave?.(site);
    }
    if (faults.length === 0) fs.rmSync(site.base, { recursive: true });
    else {
      report.findings.push({ operation: report.operations, kind, folder: site.base, faults });
      onFinding?.(report.findings.at(-1));
    }
  }
  return report;
}
