import { expect, it } from 'vitest';
import { inspect } from '@/lib/scoring/checks/inspect';
import { overlapIndex, profileOf } from '@/lib/scoring/checks/overlap';
import { CHINESE, DESCRIPTION, GOOD, skill } from './skills';

const installed = async (id, text) => ({ id, name: id, profile: (await inspect(skill(text))).profile });
const unrelated = (count) =>
  Array.from({ length: count }, (_, at) => {
    const words = Array.from({ length: 30 }, (_, word) => `w${(at * 30 + word).toString(36)}x`).join(' ');
    return { id: `${at}`, name: `${at}`, profile: profileOf(`release ${words}`, words, 3) };
  });

it.each([GOOD, CHINESE])('finds a copy, but never the skill itself', async (text) => {
  const [own, copy] = [await installed('own', text), await installed('copy', text)];
  const overlap = overlapIndex([own, copy]);
  expect(overlap(own.profile, 'SKILL.md', ['own'])).toMatchObject({
    findings: [{ dimension: 'uniqueness', cost: 70, line: 3, params: { name: 'copy', percent: 100 } }],
    similar: [{ name: 'copy', percent: 100 }],
  });
  expect(overlap(own.profile, 'SKILL.md', ['own', 'copy'])).toEqual({ findings: [], similar: [] });
});

it('finds the same instructions under another description', async () => {
  const [own, copy] = [await installed('own', GOOD), await installed('copy', GOOD.replace(DESCRIPTION, 'Other.'))];
  expect(overlapIndex([copy])(own.profile, 'SKILL.md', []).similar).toEqual([{ name: 'copy', percent: 100 }]);
});

it('is unmoved by 2,000 unrelated skills', async () => {
  const own = await installed('own', GOOD);
  const rival = await installed('rival', `---\nname: notes\ndescription: ${DESCRIPTION.slice(0, 110)}\n---\n`);
  const alone = overlapIndex([rival])(own.profile, 'SKILL.md', []);
  expect(alone.findings).toHaveLength(1);
  expect(overlapIndex([...unrelated(2000), rival])(own.profile, 'SKILL.md', [])).toEqual(alone);
});

it('keeps a profile under a kilobyte', () => {
  const text = Array.from({ length: 5000 }, (_, at) => `w${at}x`).join(' ');
  expect(JSON.stringify(profileOf(text, text, 3)).length).toBeLessThan(1024);
});
