import fs from 'node:fs';
import path from 'node:path';
import { createTranslator } from 'use-intl/core';
import { expect, it } from 'vitest';
import { messages } from '@/messages';
import { flatten } from '../support/messages';
import { CHECKOUT } from '../support/scratch';

const sourcesIn = (...folders) =>
  folders
    .flatMap((folder) =>
      fs.readdirSync(path.join(CHECKOUT, folder), { recursive: true }).map((file) => path.join(CHECKOUT, folder, file)),
    )
    .filter((file) => /\.tsx?$/.test(file));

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
  const source = sourcesIn('app', 'cli', 'components', 'db', 'lib', 'runtime')
    .map((file) => fs.readFileSync(file, 'utf8'))
    .join('');
  expect(Object.keys(messages.notices).filter((code) => !source.includes(`'${code}'`))).toEqual([]);
  expect(Object.keys(messages.hints).filter((code) => !(code in messages.notices))).toEqual([]);
});

it('keeps the command line’s language out of the dashboard, where each request has its own', () => {
  const takesIt = (file) => /^import \{[^}]*\} from '@\/messages';/m.test(fs.readFileSync(file, 'utf8'));
  expect(sourcesIn('app', 'components').filter(takesIt)).toEqual([]);
});
