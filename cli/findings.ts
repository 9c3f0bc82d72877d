import type { Finding } from '@/lib/scoring/finding';
import { t } from '@/messages';
import { describeFinding, placeOf } from '@/messages/scores';

export function findingLines(title: string, findings: Finding[], { withFix = false } = {}): string[] {
  const lines = findings.flatMap((finding) => {
    const { message, fix } = describeFinding(t, finding);
    return [
      `  ${placeOf(finding)}  [${t(`common.severity.${finding.severity}`)}] ${message}`,
      ...(withFix && fix ? [`    ${fix}`] : []),
    ];
  });
  return lines.length > 0 ? ['', title, ...lines] : [];
}

export function findingJson<F extends Finding>(finding: F): object {
  const { params: _, key: __, cost, ...rest } = finding;
  return { ...rest, points: cost / 10, ...describeFinding(t, finding) };
}
