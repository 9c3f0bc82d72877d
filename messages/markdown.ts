import type { ScoreChange } from '@/lib/scoring/comparison';
import type { Finding } from '@/lib/scoring/finding';
import type { Comparison } from '@/lib/skills/review/compare';
import type { GateResult } from '@/lib/skills/review/gate';
import type { Translate } from '.';
import { explain } from './explain';
import { gateReasons, gateSummary, type Standing, standingOf } from './gate';
import { comparedName, editionLabels, labelled } from './labels';
import { describeFinding, placeOf, scoreRows, sourceLabel, trajectoryLines } from './scores';

// Reports for a pull request.

const MOST_FINDINGS = 30;
const MARKS: Record<Standing, string> = { passed: '✅', warning: '⚠️', failed: '❌' };

/** A skill's words must not become markup, a link or a mention of someone. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&#!$]/g, '\\$&')
    .replace(/(?<![\w])@(?=\w)|:(?=\/\/)|(?<=\bwww)\./g, '$&&#8288;');
}

function table(t: Translate, scores: ScoreChange, labels: [string, string]): string {
  const [header, ...rows] = scoreRows(t, scores, labels).map((row) => `| ${row.map(plain).join(' | ')} |`);
  return [header, '|---|--:|--:|---|', ...rows].join('\n');
}

function findingList(t: Translate, title: string, findings: Finding[]): string[] {
  const items = findings
    .slice(0, MOST_FINDINGS)
    .map(
      (finding) =>
        `- **${t(`common.severity.${finding.severity}`)}** ${plain(`${placeOf(finding)}: ${describeFinding(t, finding).message}`)}`,
    );
  const more =
    findings.length > items.length ? [`- ${t('common.andMore', { count: findings.length - items.length })}`] : [];
  return items.length > 0 ? [`**${title}**`, [...items, ...more].join('\n')] : [];
}

export function comparisonMarkdown(t: Translate, { a, b, scores, trajectory, findings }: Comparison): string {
  const blocks = [
    `### ${plain(t('common.comparisonTitle', { name: comparedName(a, b) }))}`,
    table(t, scores, editionLabels(t, a, b)),
    plain(`${t('common.significance')} ${t('common.scoresFrom', { source: sourceLabel(t, scores) })}`),
    ...(trajectory
      ? [
          trajectoryLines(t, trajectory)
            .map((line) => `- ${plain(line)}`)
            .join('\n'),
        ]
      : []),
    ...(['appeared', 'gone'] as const).flatMap((change) =>
      findingList(
        t,
        t(`common.findings.${change}`),
        findings.filter((finding) => finding.change === change),
      ),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function gateMarkdown(t: Translate, result: GateResult): string {
  const { base, passed, skills, deleted } = result;
  const blocks = [
    `### ${MARKS[passed ? 'passed' : 'failed']} ${plain(gateSummary(t, result))}`,
    ...skills.flatMap((skill) => {
      const { name, path, change, rating, scores, findings, minor, problem } = skill;
      return [
        `#### ${MARKS[standingOf(skill)]} ${plain(t('cli.gate.skill', { name, path: path || '.', change }))}`,
        ...(problem ? [plain(explain(t, problem).message)] : []),
        ...(scores ? [table(t, scores, [base, t('cli.gate.head')])] : []),
        ...(rating && !scores ? [labelled(t, t('common.overall'), `${rating.overall} ${rating.verdict}`)] : []),
        ...gateReasons(t, skill),
        ...findingList(t, t('common.findings.appeared'), findings),
        ...findingList(t, t('cli.gate.minor'), minor),
      ];
    }),
    ...deleted.map((path) => `#### ➖ ${plain(t('cli.gate.deleted', { path: path || '.' }))}`),
  ];
  return `${blocks.join('\n\n')}\n`;
}
