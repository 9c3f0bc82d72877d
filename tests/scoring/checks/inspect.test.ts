import { describe, expect, it } from 'vitest';
import { inspect } from '@/lib/scoring/checks/inspect';
import { t } from '@/messages';
import { PLANTED, planted } from './planted';
import {
  CHINESE,
  COMPANIONS,
  DESCRIPTION,
  findingsOf,
  GOOD,
  JAPANESE,
  rulesOf,
  SPANISH,
  STEPS,
  scoresOf,
  skill,
} from './skills';

const THIN = '---\nname: release-notes\ndescription: Helps with releases\n---\nWrite the notes.\n';
const withField = (field) => GOOD.replace('---\n', `---\n${field}\n`);

describe('scores', () => {
  it.each([
    ['English', GOOD],
    ['Chinese', CHINESE],
    ['Japanese', JAPANESE],
    ['Spanish', SPANISH],
  ])('finds nothing wrong with a good skill in %s', async (_, text) => {
    expect(await findingsOf(skill(text))).toEqual([]);
  });

  it.each([
    ['English', THIN],
    ['Chinese', '---\nname: release-notes\ndescription: 帮助发布版本\n---\n编写说明。\n'],
  ])('puts a thin skill in %s far behind', async (_, text) => {
    const [structure, trigger, security, functional] = await scoresOf(skill(text));
    expect([structure, security]).toEqual([9, 10]);
    expect(trigger).toBeLessThanOrEqual(3);
    expect(functional).toBeLessThanOrEqual(2);
  });

  it('gives no credit for repeating a line', async () => {
    expect(await rulesOf(skill(THIN + 'Write the notes.\n'.repeat(100)))).toContain('body-thin');
  });

  it.each([
    ['its description', skill(GOOD.replace(`description: ${DESCRIPTION}\n`, '')), [7, 0, 10, 10]],
    ['its steps', skill(GOOD.replace(STEPS, '')), [10, 10, 10, 6]],
    ['a linked file', skill(GOOD, { 'scripts/collect.sh': '' }), [8, 10, 10, 9]],
    ['a script that it runs', skill(GOOD, { 'references/style.md': '' }), [10, 10, 10, 9]],
  ])('falls when a skill loses %s', async (_, content, scores) => {
    expect(await scoresOf(content)).toEqual(scores);
  });

  it('misses no file where the folder is unknown or a part of it was not read', async () => {
    expect(await rulesOf(skill(GOOD, {}, { folder: null, others: null }))).toEqual([]);
    expect(await rulesOf(skill(GOOD, {}, { others: ['scripts', 'references/style.md'] }))).toEqual([]);
  });
});

describe('findings', () => {
  it.each([
    ['invalid-yaml', 3, GOOD.replace('Use when', 'Use when:')],
    ['name-invalid', 2, GOOD.replace('release-notes', 'Release Notes')],
    ['name-mismatch', 2, GOOD.replace('release-notes', 'notes')],
    ['no-name', 1, GOOD.replace('name: release-notes\n', '')],
    ['field-type', 2, withField('metadata: [a]')],
    ['field-long', 2, withField(`compatibility: ${'x'.repeat(501)}`)],
    ['heading-skipped', 11, GOOD.replace('## Steps', '### Steps')],
    ['fence-unclosed', 29, `${GOOD}\n\`\`\`sh\nls\n`],
    ['link-case', 15, GOOD.replace('style.md', 'Style.md')],
    ['body-long', 505, GOOD + 'More.\n'.repeat(500)],
    ['description-unfinished', 3, GOOD.replace(DESCRIPTION, 'TODO')],
    ['description-indiscriminate', 3, GOOD.replace('since a tag.', 'since a tag, and for any task.')],
    ['no-argument-hint', 29, `${GOOD}\nStart from $ARGUMENTS.\n`],
    ['section-empty', 29, `${GOOD}\n## Notes\n`],
    ['unfinished', 29, `${GOOD}\nTODO: explain drafts\n`],
    ['file-missing', 29, `${GOOD}\nFor drafts, see drafts.md first.\n`],
  ])('reports %s alone, at line %i', async (rule, line, text) => {
    expect(await findingsOf(skill(text))).toMatchObject([{ rule, line, file: 'SKILL.md' }]);
  });

  it.each([
    ['fields beyond the specification', withField('version: 2\nmodel: fast\nmetadata:\n  a: { b: 1 }')],
    ['links and headings inside code', `${GOOD}\n\`\`\`md\n[a](gone.md)\n###### Deep\n\`\`\`\n`],
    ['paths in the project of the user', `${GOOD}\nEdit \`src/app.ts\`, then read README.md.\n`],
  ])('says nothing of %s', async (_, text) => {
    expect(await rulesOf(skill(text))).toEqual([]);
  });

  it('names the cause when the file is not UTF-8 text', async () => {
    expect(await rulesOf(skill(Buffer.from(`\ufeff${GOOD}`, 'utf16le')))).toEqual(['utf-16']);
    expect(await rulesOf(skill(Buffer.from(`\ufeff${GOOD}`, 'utf16le').swap16()))).toEqual(['utf-16']);
    expect(await rulesOf(skill(Buffer.from([0x89, 0x50, 0, 1])))).toEqual(['binary', 'binary', 'binary']);
  });

  it('reports a main file named in lower case', async () => {
    const content = skill('', { ...COMPANIONS, 'skill.md': GOOD }, { entry: 'skill.md' });
    expect(await findingsOf(content)).toMatchObject([{ rule: 'entry-case', file: 'skill.md' }]);
  });

  it('carries every parameter that its message needs', async () => {
    const broken = `${withField('metadata: 1').replace('release-notes', 'x').replace('style', 'Style')}\n#### A\n`;
    const contents = [
      skill(THIN),
      skill(broken, {}),
      skill(broken),
      ...Object.values(PLANTED)
        .flat()
        .map((plant) => planted(skill(), plant)),
    ];
    for (const { rule, params } of (await Promise.all(contents.map(findingsOf))).flat())
      expect(t(`findings.${rule}.message`, params), rule).not.toMatch(/^findings\.|[{}]/);
  });
});

describe('kinds', () => {
  it.each([
    ['license: MIT', 'description'],
    ['disable-model-invocation: true', 'command'],
    ['hooks: { Stop: [] }', 'hook'],
    ['paths: "*.md"', 'glob'],
    ['alwaysApply: true', 'always-on'],
  ])('reads %s as the trigger %s', async (field, triggerType) => {
    expect(await inspect(skill(withField(field)))).toMatchObject({ name: 'release-notes', triggerType });
  });

  it('calls a skill composite when its steps use other skills', async () => {
    const text = GOOD.replace(STEPS, '1. Use the `triage` skill.\n2. Use the `publish` skill.\n');
    expect((await inspect(skill(text))).skillType).toBe('composite');
    expect((await inspect(skill())).skillType).toBe('atom');
  });
});
