/** D1 to D6, in order. */
export const DIMENSIONS = ['structure', 'trigger', 'security', 'functional', 'comparative', 'uniqueness'] as const;

const WEIGHTS = [10, 15, 20, 30, 15, 10];

/** The weighted mean of D1 to D6, times ten. It is summed in integers, because floats round some totals the wrong way. */
export function overallScore(scores: readonly number[]): number {
  const tenths = scores.reduce((total, score, at) => total + score * (WEIGHTS[at] ?? 0), 0);
  return Math.floor((tenths + 5) / 10);
}

export function verdictFor(overall: number): 'PASS' | 'CAUTION' | 'FAIL' {
  if (overall < 50) return 'FAIL';
  return overall < 70 ? 'CAUTION' : 'PASS';
}
