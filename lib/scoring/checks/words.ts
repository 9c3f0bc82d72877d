const HAN = /[\u3400-\u9fff]/g;
const KANA = /[\u3040-\u30ff]/g;
const THAI_TO_KHMER = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]/g;
/** Letters of the scripts that put spaces between words. Ranges are several times quicker than Unicode properties. */
const SPACED_WORD = /[a-z0-9\u00c0-\u0dff\u10a0-\u177f\u1e00-\u1fff\uac00-\ud7af]+/g;
/** Hiragana is left out: it mostly spells grammar. */
const UNSPACED_RUN = /[\u3400-\u9fff\u30a1-\u30fa\u30fc\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{2,}/g;
const STEM_LENGTH = 6;

/** Words that nearly every description has. In other languages they raise similarity a little. */
const FILLER = new Set(
  `the and for use used uses using when with this that from into user users skill skills asks wants needs should your
  you are any not also such like including about has have can its
  los las del una por para con que cuando usa usar este esta usuario
  使用 用户 技能 用于 适用 需要 或者 进行 支持 当用 时使 ユー ーザ ザー スキ キル 場合`.split(/\s+/),
);

export function count(text: string, expression: RegExp): number {
  return text.match(expression)?.length ?? 0;
}

/** About how many English words say as much. */
export function lengthInWords(text: string): number {
  const unspaced = count(text, HAN) / 1.5 + count(text, KANA) / 3 + count(text, THAI_TO_KHMER) / 4;
  return Math.round(count(text.toLowerCase(), SPACED_WORD) + unspaced);
}

/** What carries meaning: the beginnings of words, and pairs of characters where a script has no spaces. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  const add = (term: string): void => {
    if (FILLER.has(term)) return;
    const plural = term.length > 3 && term.endsWith('s');
    terms.push(term.slice(0, Math.min(term.length - Number(plural), STEM_LENGTH)));
  };
  for (const word of text.toLowerCase().match(SPACED_WORD) ?? []) if (word.length > 2 || word > '\uabff') add(word);
  for (const run of text.match(UNSPACED_RUN) ?? []) for (let at = 2; at <= run.length; at++) add(run.slice(at - 2, at));
  return terms;
}
