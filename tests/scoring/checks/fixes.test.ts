import { expect, it } from 'vitest';
import { fixMechanically } from '@/lib/scoring/checks/fixes';
import { COMPANIONS, DESCRIPTION, GOOD, skill } from './skills';

const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
const described = (text) => GOOD.replace(DESCRIPTION, text);
const BODY = GOOD.slice(GOOD.indexOf('# Release'));

it.each([
  ['invalid-yaml', described("Use when: it's time"), described("'Use when: it''s time'")],
  ['invalid-yaml', described('Use when: a\n  or b\n# note'), described("'Use when: a\n  or b'\n# note")],
  ['name-mismatch', GOOD.replace('release-notes', 'notes'), GOOD],
  ['name-invalid', GOOD.replace('release-notes', 'Release Notes'), GOOD],
  ['no-name', GOOD.replace('name: release-notes\n', ''), GOOD],
  ['no-frontmatter', BODY, `---\nname: release-notes\n---\n${BODY}`],
  ['fence-unclosed', `${GOOD}~~~~sh\nls`, `${GOOD}~~~~sh\nls\n~~~~`],
  ['heading-skipped', `${GOOD}#### A\n##### B\n#### C\n`, `${GOOD}### A\n#### B\n### C\n`],
  ['hidden-characters', `${GOOD}pass\u200bword 👨‍👩‍👧\n`, `${GOOD}password 👨‍👩‍👧\n`],
  ['link-case', GOOD.replace('references/style', 'References/Style'), GOOD],
])('fixes %s and changes no other byte', async (rule, before, after) => {
  expect(await fixMechanically(skill(before))).toEqual({ text: after, fixed: [rule] });
  expect(await fixMechanically(skill(windows(before)))).toEqual({ text: windows(after), fixed: [rule] });
});

it.each([
  ['a good skill', GOOD],
  ['a field given twice', GOOD.replace('---\n', '---\nname: other\n')],
  ['a name that spans lines', GOOD.replace('release-notes', '>\n  other')],
  ['frontmatter that is never closed', '---\nname: other\n\nText\n'],
])('leaves %s alone', async (_, text) => {
  expect(await fixMechanically(skill(text))).toEqual({ text, fixed: [] });
});

it('makes the name valid by itself where there is no folder', async () => {
  const content = skill(GOOD.replace('release-notes', 'Release_Notes'), COMPANIONS, { folder: null });
  expect((await fixMechanically(content)).text).toBe(GOOD);
});

it('fixes nothing in a file that is not UTF-8', async () => {
  expect((await fixMechanically(skill(Buffer.from('# Caf\xe9\n', 'latin1')))).fixed).toEqual([]);
});
