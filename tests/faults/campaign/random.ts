import { createHash } from 'node:crypto';

/** The same seed gives the same draws. */
export function seeded(seed) {
  let drawn = 0;
  const next = () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit) => Math.floor(next() * limit);
  return {
    next,
    below,
    chance: (share) => next() < share,
    pick: (list) => list[below(list.length)],
    word: () => below(2 ** 32).toString(36),
    shuffled: (list) =>
      list
        .map((each) => [next(), each])
        .sort(([a], [b]) => a - b)
        .map(([, each]) => each),
  };
}
