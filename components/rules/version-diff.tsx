import { ArrowRight, Download } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import type { RuleHistory } from '@/lib/rules/history';
import { DiffView } from '../diff/diff-view';
import { setUrlState, useProjectId, useUrlValue } from '../hooks/use-url-state';
import { fetchView, useView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { buttonClass } from '../ui/button';
import { Failure } from '../ui/failure';
import { Card } from '../ui/page';
import type { Place } from './use-place';

/** Any two versions, from the address's `a` and `b`. It starts with the latest change. */
export function VersionDiff({ place, history: { id, versions } }: { place: Place; history: RuleHistory }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const pair = { a: useUrlValue('a') || (versions[1]?.label ?? ''), b: useUrlValue('b') || (versions[0]?.label ?? '') };
  const params = { ...place, rule: id, ...pair };
  const { value, error, retry } = useView('ruleDiff', params, { refresh: 'on-return' });
  const files = useMemo(() => (value ? [value] : []), [value]);
  const name = (version: string): string => t('common.rule.version', { version });
  const picker = (side: 'a' | 'b'): ReactNode => (
    <select
      aria-label={t(side === 'a' ? 'common.column.from' : 'common.column.to')}
      className="field w-auto px-1.5 font-mono text-xs"
      value={pair[side]}
      onChange={({ target }) => setUrlState({ ...pair, [side]: target.value })}
    >
      {versions.map(({ label }) => (
        <option key={label} value={label}>
          {name(label)}
        </option>
      ))}
    </select>
  );
  const [patch, download] = [downloadUrl(project, 'rulePatch', params), t('web.diff.patch', { name: id })];
  const tools = (
    <div className="flex items-center gap-2">
      {picker('a')}
      <ArrowRight aria-hidden className="size-4 text-muted" />
      {picker('b')}
      <a
        href={patch}
        download
        title={download}
        aria-label={download}
        className={buttonClass({ variant: 'quiet', size: 'small' })}
      >
        <Download aria-hidden className="size-3.5" />
      </a>
    </div>
  );
  return (
    <Card title={t('rules.history.compare')} tools={tools}>
      {error && <Failure notice={error} onRetry={retry} />}
      {!value && !error && <div className="h-15" />}
      {value && value.added + value.removed === 0 && (
        <p className="px-3 py-6 text-center text-muted">{t('rules.history.same')}</p>
      )}
      {value && value.added + value.removed > 0 && (
        <DiffView
          bare
          files={files}
          labels={[name(pair.a), name(pair.b)]}
          loadFile={() => fetchView(project, 'ruleDiff', params)}
          patchUrl={() => patch}
        />
      )}
    </Card>
  );
}
