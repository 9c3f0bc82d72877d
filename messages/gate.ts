import type { CheckedSkill, GateResult } from '@/lib/skills/review/gate';
import type { Translate } from '.';
import { dimensionLabel } from './scores';

// The words for `skill check` that its text and its Markdown share.

export type Standing = 'passed' | 'warning' | 'failed';

function isPoor({ rating }: CheckedSkill): boolean {
  return rating?.verdict.startsWith('FAIL') ?? false;
}

/** A skill that gets through with a failing verdict, or with new minor findings, earns no tick. */
export function standingOf(skill: CheckedSkill): Standing {
  if (!skill.passed) return 'failed';
  return isPoor(skill) || skill.minor.length > 0 ? 'warning' : 'passed';
}

/** The drops that fail a skill, or why its verdict does not. */
export function gateReasons(t: Translate, skill: CheckedSkill): string[] {
  return [
    ...skill.drops.map(({ dimension, a, b }) =>
      t('cli.gate.drop', { dimension: dimensionLabel(t, dimension), a: a ?? 0, b: b ?? 0 }),
    ),
    ...(skill.passed && isPoor(skill) ? [t('cli.gate.poor')] : []),
  ];
}

export function gateSummary(t: Translate, { base, skills, deleted }: GateResult): string {
  const failed = skills.filter((skill) => !skill.passed).length;
  const minor = skills.flatMap((skill) => skill.minor).length;
  const sentences = [
    skills.length > 0 && t('cli.gate.summary', { count: skills.length, failed, base }),
    minor > 0 && t('cli.gate.minorCount', { count: minor }),
    deleted.length > 0 && t('cli.gate.deletedCount', { count: deleted.length }),
  ];
  return sentences.filter(Boolean).join(' ') || t('cli.gate.same', { base });
}
