import { type CheckedSkill, checkAgainst } from '@/lib/skills/review/gate';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { gateReasons, gateSummary, type Standing, standingOf } from '@/messages/gate';
import { labelled } from '@/messages/labels';
import { gateMarkdown } from '@/messages/markdown';
import { scoreSummary } from '@/messages/scores';
import { findingJson, findingLines } from '../findings';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { print, printJson } from '../output';

const MARKS: Record<Standing, string> = { passed: '✓', warning: '!', failed: '✗' };

export async function check(flags: Flags, options: { base: string; format?: 'text' | 'markdown' }): Promise<void> {
  const { ctx, project } = await invoke(flags);
  const result = await checkAgainst(ctx, project, options.base);
  const { passed, skills, deleted } = result;
  process.exitCode = passed ? 0 : 1;
  if (options.format === 'markdown') return print(gateMarkdown(t, result).trimEnd().split('\n'));
  if (flags.json) {
    const described = skills.map((skill) => ({
      ...skill,
      problem: skill.problem && explain(t, skill.problem),
      findings: skill.findings.map(findingJson),
      minor: skill.minor.map(findingJson),
    }));
    return printJson({ ...result, skills: described });
  }
  print(
    skills.flatMap(skillLines),
    deleted.flatMap((path) => [`- ${t('cli.gate.deleted', { path: path || '.' })}`, '']),
    gateSummary(t, result),
  );
}

function skillLines(skill: CheckedSkill): string[] {
  const { name, path, change, problem, scores, rating, findings, minor } = skill;
  const details = [
    ...(problem ? [explain(t, problem).message] : []),
    ...(scores
      ? [scoreSummary(t, scores)]
      : rating
        ? [labelled(t, t('common.overall'), `${rating.overall} ${rating.verdict}`)]
        : []),
    ...gateReasons(t, skill),
    ...findingLines(t('common.findings.appeared'), findings, { withFix: true }).slice(1),
    ...findingLines(t('cli.gate.minor'), minor).slice(1),
  ];
  return [
    `${MARKS[standingOf(skill)]} ${t('cli.gate.skill', { name, path: path || '.', change })}`,
    ...details.map((line) => `  ${line}`),
    '',
  ];
}
