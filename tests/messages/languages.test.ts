import fs from 'node:fs';
import path from 'node:path';
import { parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { describe, expect, it } from 'vitest';
import { LOCALES } from '@/messages/languages';
import { loadLanguage } from '@/messages/load';
import { flatten } from '../support/messages';
import { CHECKOUT } from '../support/scratch';

/** From this many words on, no translation is the same as the English by chance. */
const LONG = 4;

const catalogueOf = async (locale) => new Map(flatten((await loadLanguage(locale)).messages));
const english = await catalogueOf('en');

function keysByFile(locale) {
  const folder = path.join(CHECKOUT, 'messages', locale);
  return fs
    .readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => flatten(JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8')), `${file}: `))
    .map(([key]) => key)
    .sort();
}

const within = (element) => element.children ?? Object.values(element.options ?? {}).flatMap(({ value }) => value);
const descend = (elements) => elements.flatMap((element) => [element, ...descend(within(element))]);
const elementsOf = (text) => descend(parse(text));

/** What a message needs from its caller. Plural forms are each language's own, but a select's cases are codes. */
function argumentsOf(text) {
  const described = elementsOf(text).flatMap(({ type, value, options }) => {
    if (type === TYPE.literal || type === TYPE.pound) return [];
    const cases = type === TYPE.select ? ` ${Object.keys(options).sort()}` : '';
    return type === TYPE.argument ? [value] : [value, `${value}: ${TYPE[type]}${cases}`];
  });
  return [...new Set(described)].sort();
}

const wordsOf = (text) =>
  elementsOf(text).flatMap(({ type, value }) => (type === TYPE.literal && value.match(/\p{L}{2,}/gu)) || []);

describe.each(LOCALES.filter((locale) => locale !== 'en'))('%s', async (locale) => {
  const translated = await catalogueOf(locale);
  const shared = [...english].filter(([key]) => translated.has(key));

  it('has the English keys, file for file, and loads them all', () => {
    expect(keysByFile(locale)).toEqual(keysByFile('en'));
    expect([...translated.keys()].sort()).toEqual([...english.keys()].sort());
  });

  it('has the same placeholders, plurals, selects and tags', () => {
    for (const [key, text] of shared) expect.soft(argumentsOf(translated.get(key)), key).toEqual(argumentsOf(text));
  });

  it('keeps verdicts and options as they are', () => {
    const kept = (text) => [...new Set(text.match(/\b(PASS|CAUTION|FAIL)\b|--[a-z][a-z-]*/g))].sort();
    for (const [key, text] of shared) expect.soft(kept(translated.get(key)), key).toEqual(kept(text));
  });

  it('leaves no long message in English', () => {
    const left = shared.filter(([key, text]) => translated.get(key) === text && wordsOf(text).length >= LONG);
    expect(left.map(([key]) => key)).toEqual([]);
  });
});
