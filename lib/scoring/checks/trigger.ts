import { unique } from '../../collections';
import { textOf } from '../../files/frontmatter';
import { lacks, OCCASION, UNFINISHED } from './cues';
import { lineOfField, type SkillDocument } from './document';
import { costUnder, type Problem } from './problem';
import { count, lengthInWords, termsOf } from './words';

export type TriggerType = 'description' | 'command' | 'hook' | 'glob' | 'always-on';

const SENTENCE_END = /[.!?;](?:\s|$)|[。！？；]/;
/** Signs of concrete cases in any language: a list, a quoted request, a file type, an acronym, a name within a sentence. */
const PARTICULAR = /[,，、"“「«`(（/]|\.[a-z]{2,4}\b|[A-Z]{2}|[^.!?] [A-Z]|[\u3040-\u9fff] ?[A-Za-z]/g;
const INDISCRIMINATE =
  /\b(?:for (?:anything|everything)|(?:any|every|all) (?:tasks?|requests?)\s*(?:[.,]|$))|cualquier (?:tarea|cosa)\s*(?:[.,]|$)|(?:任何|所有)(?:任务|请求)|あらゆるタスク/i;

export function triggerTypeOf({ fields }: SkillDocument): TriggerType {
  if (fields['disable-model-invocation'] === true || fields.commands || fields.command) return 'command';
  if (fields.hooks) return 'hook';
  if (fields.paths || fields.globs) return 'glob';
  return fields.alwaysApply === true || fields.always === true ? 'always-on' : 'description';
}

export function triggerProblems(skill: SkillDocument): Problem[] {
  const line = lineOfField(skill, 'description');
  if (!skill.description) return [{ rule: 'no-description', cost: 100, line }];
  if (UNFINISHED.test(skill.description)) return [{ rule: 'description-unfinished', cost: 80, line }];
  const text = `${skill.description} ${textOf(skill.fields.when_to_use) ?? ''}`.trim();
  const chosenByAgent = triggerTypeOf(skill) === 'description';
  return [...wordingProblems(skill, text, chosenByAgent), ...(chosenByAgent ? choiceProblems(text) : [])]
    .concat(argumentProblems(skill))
    .filter(({ cost }) => cost > 0)
    .map((problem) => ({ line, ...problem }));
}

function wordingProblems(skill: SkillDocument, text: string, chosenByAgent: boolean): Problem[] {
  const words = lengthInWords(text);
  const terms = termsOf(text);
  const named = new Set(termsOf(skill.name ?? ''));
  // A line in a menu may be shorter than one that an agent must choose by.
  const short = costUnder(chosenByAgent ? words : 2 * words, [
    [6, 40],
    [12, 25],
    [20, 10],
  ]);
  return [
    { rule: 'description-short', cost: short, params: { words } },
    { rule: 'description-echo', cost: unique(terms).filter((term) => !named.has(term)).length < 2 ? 20 : 0 },
    { rule: 'description-repetitive', cost: unique(terms).length < terms.length / 3 ? 30 : 0 },
  ];
}

function choiceProblems(text: string): Problem[] {
  const sentences = text.split(SENTENCE_END).filter((sentence) => lengthInWords(sentence) >= 4).length;
  return [
    { rule: 'description-no-occasion', cost: lacks(text, OCCASION) ? (sentences > 1 ? 10 : 20) : 0 },
    { rule: 'description-general', cost: count(text, PARTICULAR) ? 0 : 10 },
    { rule: 'description-indiscriminate', cost: INDISCRIMINATE.test(text) ? 20 : 0 },
  ];
}

function argumentProblems({ fields, blocks }: SkillDocument): Problem[] {
  const use = blocks.find(({ text }) => text.includes('$ARGUMENTS'));
  if (!use || fields['argument-hint'] || fields.arguments) return [];
  return [{ rule: 'no-argument-hint', cost: 10, line: use.line }];
}
