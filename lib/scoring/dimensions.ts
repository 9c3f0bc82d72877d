import type { Finding } from './finding';

/** D1 to D6, in order. */
export const DIMENSIONS = ['structure', 'trigger', 'security', 'functional', 'comparative', 'uniqueness'] as const;

export type Dimension = (typeof DIMENSIONS)[number];

/** D1 to D6, each from 0 to 10; null where it was not measured. */
export type Scores = readonly (number | null)[];

export type Verdict = 'PASS' | 'CAUTION' | 'FAIL';

const WEIGHTS = [10, 15, 20, 30, 15, 10];

/** What a security finding costs, in tenths of a point. */
export const SECURITY_COSTS = { critical: 100, high: 40, medium: 10, low: 5 };

/** Which of several equally weak dimensions is worked on first. */
const TIE_ORDER: Dimension[] = ['security', 'functional', 'trigger', 'structure', 'uniqueness', 'comparative'];

/** A dimension that moves by more than this has moved significantly. */
export const NOISE = 2;

export function idOf(dimension: Dimension): string {
  return `D${DIMENSIONS.indexOf(dimension) + 1}`;
}

export function scoreIn(scores: Scores, dimension: Dimension): number | null {
  return scores[DIMENSIONS.indexOf(dimension)] ?? null;
}

/** Ten, less what the dimension's findings cost. A critical finding leaves nothing. */
export function scoreFrom(findings: readonly Finding[], dimension: Dimension): number {
  const own = findings.filter((finding) => finding.dimension === dimension);
  const tenths = own.reduce((left, finding) => left - finding.cost, 100);
  return passesGate(own) ? Math.max(Math.floor((tenths + 5) / 10), 0) : 0;
}

/** The weighted mean of what was measured, times ten. It is summed in integers, because floats round some totals the wrong way. */
export function overallScore(scores: Scores): number {
  const weights = WEIGHTS.map((weight, at) => (typeof scores[at] === 'number' ? weight : 0));
  const whole = weights.reduce((total, weight) => total + weight);
  const sum = weights.reduce((total, weight, at) => total + weight * Math.round((scores[at] ?? 0) * 10), 0);
  return whole && Math.floor((2 * sum + whole) / (2 * whole));
}

export function passesGate(findings: readonly Finding[]): boolean {
  return !findings.some((finding) => finding.severity === 'critical');
}

export function isSerious({ severity }: Finding): boolean {
  return severity === 'critical' || severity === 'high';
}

export function verdictFor(overall: number, findings: readonly Finding[] = []): Verdict {
  if (overall < 50 || !passesGate(findings)) return 'FAIL';
  return overall < 70 || findings.some(isSerious) ? 'CAUTION' : 'PASS';
}

/** Security where the gate failed, else the lowest. Null if nothing measured has a point to gain. */
export function weakestOf(scores: Scores, findings: readonly Finding[] = []): Dimension | null {
  if (!passesGate(findings)) return 'security';
  const lowest = Math.min(...scores.map((score) => score ?? 10));
  return lowest === 10 ? null : (TIE_ORDER.find((dimension) => scoreIn(scores, dimension) === lowest) ?? null);
}
