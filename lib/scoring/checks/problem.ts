import type { Params } from '../../errors';
import { sha256 } from '../../files/hash';
import { type Dimension, isSerious } from '../dimensions';
import type { Finding, Rule, Severity } from '../finding';

/** A finding as a check sees it, before repeats are weighed and keys given. */
export interface Problem {
  rule: Rule;
  cost: number;
  /** Security states it; elsewhere it follows from the cost. */
  severity?: Severity;
  params?: Params;
  /** The main file, unless given. */
  file?: string;
  line?: number;
  /** What tells it from other problems under its rule. It is hashed, and holds no position. */
  evidence?: string;
}

const LISTED = 10;
const LISTED_SERIOUS = 200;
/** The second and third under one rule cost this at most, and later ones nothing. */
const REPEAT_COST = 10;

export function findingsFrom(dimension: Dimension, entry: string, problems: Problem[]): Finding[] {
  const findings = problems.map(
    ({ rule, cost, severity = severityFor(cost), params = {}, file = entry, line = 1, evidence = '' }): Finding => {
      const key = `${rule}:${digest(`${dimension} ${severity} ${evidence}`)}`;
      return { dimension, rule, params, severity, cost, file, line, key };
    },
  );
  const causes = Map.groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`);
  return [...causes.values()].flatMap((repeats) => weighed(shortened(numbered(repeats))));
}

function severityFor(cost: number): Severity {
  if (cost >= 30) return 'error';
  return cost > 10 ? 'warning' : 'info';
}

function digest(text: string): string {
  return sha256(text).slice(0, 10);
}

/** A copy of a known problem is a new instance. The file is no part of a key, so renaming one adds nothing. */
function numbered(findings: Finding[]): Finding[] {
  return [...Map.groupBy(findings, ({ key }) => key).values()].flatMap((same) =>
    same.map((finding, at) => (at ? { ...finding, key: `${finding.key}:${at + 1}` } : finding)),
  );
}

/** The last serious finding listed stands for all the rest, so that one more still makes a new key. */
function shortened(findings: Finding[]): Finding[] {
  if (!findings.some(isSerious)) return findings.slice(0, LISTED);
  const [next, ...rest] = findings.slice(LISTED_SERIOUS);
  if (!next) return findings;
  const keys = [next, ...rest].map(({ key }) => key).sort();
  return [...findings.slice(0, LISTED_SERIOUS), { ...next, key: `${next.rule}:${digest(keys.join())}` }];
}

function weighed(findings: Finding[]): Finding[] {
  return findings.map((finding, at) => {
    const adds = at < 3 && (finding.dimension !== 'security' || isSerious(finding));
    return at ? { ...finding, cost: adds ? Math.min(finding.cost, REPEAT_COST) : 0 } : finding;
  });
}

/** The cost beside the first limit that `size` is under. */
export function costUnder(size: number, steps: [limit: number, cost: number][]): number {
  return steps.find(([limit]) => size < limit)?.[1] ?? 0;
}
