import * as fc from 'fast-check';

/** Texts made of a format's own pieces, among line ends, odd spaces and anything else. */
export const textsOf = (...pieces) =>
  fc
    .array(
      fc.oneof(
        { weight: 6, arbitrary: fc.constantFrom(...pieces) },
        { weight: 4, arbitrary: fc.constant('\n') },
        { weight: 1, arbitrary: fc.constantFrom(' ', '\t', '\u00a0', '\u2028', '\0') },
        { weight: 1, arbitrary: fc.string({ unit: 'grapheme', maxLength: 3 }) },
      ),
      { maxLength: 40, size: 'max' },
    )
    .map((parts) => parts.join(''));

/** Any JSON, and what makes `String` throw. */
export const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom({ toString: 1 }, [{ toString: 1 }]));

/** `sound`, with some of its fields missing or replaced. */
export const damaged = (sound) =>
  fc
    .dictionary(fc.constantFrom(...Object.keys(sound)), fc.option(values, { nil: undefined }), { maxKeys: 3 })
    .map((fields) => ({ ...sound, ...fields }));

export const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
