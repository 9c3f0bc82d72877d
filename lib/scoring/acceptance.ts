import { type Notice, notice } from '../errors';
import { compareRatings, significantDrops } from './comparison';
import { type Dimension, passesGate, scoreIn } from './dimensions';
import type { Evaluation } from './evaluation';

/**
 * Why a proposal is no improvement; empty if it is one. `live` is given where the proposal starts from other content
 * than the skill has now. All three are by one evaluator.
 */
export function objectionsTo(proposal: Evaluation, base: Evaluation, target: Dimension, live?: Evaluation): Notice[] {
  const [a, b] = [scoreIn(base.scores, target) ?? 0, scoreIn(proposal.scores, target) ?? 0];
  const dropsFrom = (other: Evaluation, code: 'dimension-drops' | 'drops-from-live'): Notice[] =>
    significantDrops(compareRatings(other, proposal)).map((drop) =>
      notice(code, { dimension: drop.dimension, a: drop.a ?? 0, b: drop.b ?? 0 }),
    );
  return [
    ...(passesGate(proposal.findings) ? [] : [notice('proposal-fails-gate')]),
    ...(b > a ? [] : [notice('target-not-risen', { dimension: target, a, b })]),
    ...dropsFrom(base, 'dimension-drops'),
    ...(live && live.overall > proposal.overall
      ? [notice('worse-than-live', { a: live.overall, b: proposal.overall })]
      : []),
    ...(live ? dropsFrom(live, 'drops-from-live') : []),
  ];
}
