import fs from 'node:fs';
import path from 'node:path';
import { createTranslator } from 'use-intl/core';
import { expect, it } from 'vitest';
import { messages } from '@/messages';
import { CHECKOUT } from '../support/scratch';

const flatten = (value, prefix = '') =>
  Object.entries(value).flatMap(([key, inner]) =>
    typeof inner === 'string' ? [[prefix + key, inner]] : flatten(inner, `${prefix}${key}.`),
  );

it('formats every message, with each placeholder filled', () => {
  const onError = (error) => {
    throw error;
  };
  const t = createTranslator({ locale: 'en', messages, onError });
  for (const [key, text] of flatten(messages)) {
    const values = Object.fromEntries([...text.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => [name, 2]));
    expect(t(key, values), key).not.toMatch(/[{}]/);
  }
});

it('has no notice that the source never raises, and no hint without a notice', () => {
  const files = ['app', 'cli', 'components', 'db', 'lib', 'runtime'].flatMap((folder) =>
    fs.readdirSync(path.join(CHECKOUT, folder), { recursive: true }).map((file) => path.join(CHECKOUT, folder, file)),
  );
  const source = files
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => fs.readFileSync(file, 'utf8'))
    .join('');
  expect(Object.keys(messages.notices).filter((code) => !source.includes(`'${code}'`))).toEqual([]);
  expect(Object.keys(messages.hints).filter((code) => !(code in messages.notices))).toEqual([]);
});
