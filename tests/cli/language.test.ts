import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { localeOfCommand, localeOfRequest } from '@/runtime/language';
import { workspace } from '../support/workspace';

it.each([
  [[], {}, 'en'],
  [[], { LANG: 'ja_JP.UTF-8' }, 'ja'],
  [[], { LANG: 'de_DE.UTF-8' }, 'en'],
  [[], { LANG: 'ja_JP', LC_MESSAGES: 'es_ES@euro' }, 'es'],
  [[], { LC_ALL: 'zh_SG.UTF-8', LC_MESSAGES: 'es_ES' }, 'zh-CN'],
  [[], { LANG: 'en_US', LANGUAGE: 'ca:es_MX:en' }, 'es'],
  [[], { LC_ALL: 'C.UTF-8', LANGUAGE: 'es' }, 'en'],
  [['skill', 'list', '--lang=ZH'], { LANG: 'es_ES' }, 'zh-CN'],
  [['--reason', '--lang', 'ja'], {}, 'en'],
  [['--', '--lang', 'ja'], {}, 'en'],
])('reads %j in %j as %s', (args, env, locale) => {
  expect(localeOfCommand(args, env)).toBe(locale);
});

it.each([
  [undefined, 'de-DE,de;q=0.9,ja;q=0.8,en;q=0.7', 'ja'],
  [undefined, 'en;q=0.5,es-419', 'es'],
  [undefined, 'zh-Hans-CN', 'zh-CN'],
  [undefined, '*', 'en'],
  [undefined, ';;,q=', 'en'],
  ['ja', 'es', 'ja'],
  ['klingon', 'es', 'es'],
])('reads the choice %s and Accept-Language %s as %s', (chosen, accepted, locale) => {
  expect(localeOfRequest(chosen, new Headers({ 'accept-language': accepted }))).toBe(locale);
});

it('words errors in the language, and keeps their codes', async () => {
  const ws = await workspace();
  ws.env.LANG = 'es_ES.UTF-8';
  expect((await ws.cli('serve', '--port', 'x')).stderr).toContain('no es un número de puerto');
  expect((await ws.cli('serve', '--port', 'x', '--json', '--lang', 'ja')).json().error).toMatchObject({
    code: 'bad-port',
    message: expect.stringContaining('ポート番号'),
  });
});

it('refuses a language that it does not have, and names those that it has', async () => {
  const { status, stderr } = await (await workspace()).cli('skill', 'list', '--lang', 'fr');
  expect(status).toBe(2);
  expect(stderr).toMatch(/“fr”.*en, zh-CN, ja, es/s);
});

it.each([
  ['ja', '使い方'],
  ['zh-CN', '用法'],
])('wraps help in %s to the columns that it takes', async (locale, usage) => {
  const { stdout } = await (await workspace()).cli('--help', '--lang', locale);
  expect(stdout).toContain(usage);
  expect(stdout.split('\n').filter((line) => stringWidth(line) > 80 || /^\s*[、。，]|\ufeff/.test(line))).toEqual([]);
});
