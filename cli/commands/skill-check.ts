import { type CheckedSkill, checkAgainst } from '@/lib/skills/review/gate';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { gateMarkdown } from '@/messages/markdown';
import { dimensionLabel, scoreSummary } from '@/messages/scores';
import { findingJson, findingLines } from '../findings';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { print, printJson } from '../output';

export async function check(flags: Flags, options: { base: string; format?: 'text' | 'markdown' }): Promise<void> {
  const { ctx, project } = await invoke(flags);
  const result = await checkAgainst(ctx, project, options.base);
  const { base, passed, skills } = result;
  process.exitCode = passed ? 0 : 1;
  if (options.format === 'markdown') return print(...gateMarkdown(t, result).trimEnd().split('\n'));
  if (flags.json) {
    const described = skills.map((skill) => ({
      ...skill,
      problem: skill.problem && explain(t, skill.problem),
      findings: skill.findings.map(findingJson),
    }));
    return printJson({ ...result, skills: described });
  }
  const failed = skills.filter((skill) => !skill.passed).length;
  print(...skills.flatMap(skillLines), t('cli.gate.summary', { count: skills.length, failed, base }));
}

function skillLines({ name, path, change, passed, problem, scores, rating, drops, findings }: CheckedSkill): string[] {
  const details = [
    ...(problem ? [explain(t, problem).message] : []),
    ...(scores
      ? [scoreSummary(t, scores)]
      : rating
        ? [`${t('common.overall')}: ${rating.overall} ${rating.verdict}`]
        : []),
    ...drops.map(({ dimension, a, b }) =>
      t('cli.gate.drop', { dimension: dimensionLabel(t, dimension), a: a ?? 0, b: b ?? 0 }),
    ),
    ...findingLines(t('common.findings.appeared'), findings, { withFix: true }).slice(1),
  ];
  return [
    `${passed ? '✓' : '✗'} ${t('cli.gate.skill', { name, path: path || '.', change })}`,
    ...details.map((line) => `  ${line}`),
    '',
  ];
}
