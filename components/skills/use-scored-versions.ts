import type { ScoreSource } from '@/lib/scoring/evaluation';
import type { TimelineVersion } from '@/lib/skills/timeline';
import { useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';

export interface ScoredVersions {
  versions: TimelineVersion[];
  source: ScoreSource;
  sources: ScoreSource[];
}

/** A timeline with its manifest's scores, or with the built-in checks' where it has none or the reader asks. */
export function useScoredVersions(skill: string, versions: TimelineVersion[]): ScoredVersions {
  const stored = versions.some(({ score, verdict }) => score !== null || verdict);
  const source = useUrlValue('by') !== 'checks' && stored ? 'manifest' : 'checks';
  // The count is no parameter of the view; it makes a new version a reason to read it again.
  const params = { skill, count: String(versions.length) };
  const { value } = useView('versionScores', params, {
    refresh: 'survey',
    enabled: source === 'checks' && versions.length > 0,
  });
  const checked = (version: TimelineVersion): TimelineVersion => {
    const rating = value?.results[version.id]?.checks;
    return { ...version, score: rating?.overall ?? null, verdict: rating?.verdict ?? null, evaluator: null };
  };
  return {
    versions: source === 'checks' ? versions.map(checked) : versions,
    source,
    sources: stored ? ['manifest', 'checks'] : ['checks'],
  };
}
