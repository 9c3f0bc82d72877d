import { unique } from '../../collections';
import { utf16Of } from '../../files/frontmatter';
import { lineNotUtf8 } from '../../files/text';
import type { Dimension } from '../dimensions';
import type { Finding, SkillContent } from '../finding';
import { lineOfField, parseSkill, type SkillDocument } from './document';
import { functionalProblems, isStep } from './functional';
import { type Profile, profileOf } from './overlap';
import { findingsFrom, type Problem } from './problem';
import { deadReferences } from './references';
import { MASK } from './secrets';
import { scanFolder } from './security/scan';
import { structureProblems } from './structure';
import { entryBytes, isBinary, readText } from './text';
import { type TriggerType, triggerProblems, triggerTypeOf } from './trigger';

/** All that the built-in checks can tell from one skill's content. */
export interface Inspection {
  /** Of structure, trigger, security and functional. */
  findings: Finding[];
  name: string | null;
  triggerType: TriggerType;
  skillType: 'atom' | 'composite' | 'meta';
  profile: Profile;
}

/** `superpowers:writing-plans`, "the `pdf-forms` skill" or a link to a neighbour's main file. */
const OTHER_SKILL =
  /[`*]([a-z][\w:-]{2,60})[`*]{1,2} skill\b|\.\.\/([\w-]{1,64})\/SKILL\.md|\b[a-z]{3,20}:([a-z]{2,20}-[a-z-]{2,40})/g;

/** `known` is the main file's profile, where it has been taken already. */
export async function inspect(content: SkillContent, known?: Profile): Promise<Inspection> {
  const bytes = entryBytes(content);
  const skill = parseSkill(isBinary(bytes) ? '' : readText(bytes));
  const { problems: security, secrets } = await scanFolder(content, skill);
  const { structure, trigger, functional } = qualityProblems(content, skill, bytes);
  const of = (dimension: Dimension, problems: Problem[]) => findingsFrom(dimension, content.entry, problems);
  const findings = [
    ...of('structure', structure),
    ...of('trigger', trigger),
    ...of('security', security),
    ...of('functional', functional),
  ];
  const line = lineOfField(skill, 'description');
  return {
    findings: findings.map((finding) => withoutSecrets(finding, secrets)),
    name: skill.name && masked(skill.name, secrets),
    triggerType: triggerTypeOf(skill),
    skillType: skillTypeOf(skill),
    profile: known ? { ...known, line } : profileOf(`${skill.name ?? ''} ${skill.description ?? ''}`, skill.body, line),
  };
}

function qualityProblems(content: SkillContent, skill: SkillDocument, bytes: Buffer) {
  if (isBinary(bytes)) {
    const unreadable: Problem[] = [{ rule: 'binary', cost: 100 }];
    return { structure: unreadable, trigger: unreadable, functional: unreadable };
  }
  const dead = deadReferences(content, skill.blocks);
  return {
    structure: [...encodingProblems(bytes), ...structureProblems(content, skill, dead)],
    trigger: triggerProblems(skill),
    functional: functionalProblems(skill, dead),
  };
}

function encodingProblems(bytes: Buffer): Problem[] {
  if (utf16Of(bytes)) return [{ rule: 'utf-16', cost: 100 }];
  const line = lineNotUtf8(bytes);
  return line ? [{ rule: 'not-utf-8', cost: 30, line }] : [];
}

function skillTypeOf(skill: SkillDocument): Inspection['skillType'] {
  const steps = skill.blocks.filter(isStep);
  if (triggerTypeOf(skill) === 'always-on') return 'meta';
  const called = steps.flatMap(({ text }) => [...text.matchAll(OTHER_SKILL)].map(([, a, b, c]) => a ?? b ?? c));
  return unique(called).length >= 2 ? 'composite' : 'atom';
}

/** A parameter may be cut short in the middle of a secret, so the beginning of one is enough. */
function masked(text: string, secrets: string[]): string {
  return secrets.some((secret) => text.includes(secret.slice(0, 12))) ? MASK : text;
}

function withoutSecrets(finding: Finding, secrets: string[]): Finding {
  const params = Object.entries(finding.params).map(([name, value]) => [
    name,
    typeof value === 'string' ? masked(value, secrets) : value,
  ]);
  return { ...finding, params: Object.fromEntries(params) };
}
