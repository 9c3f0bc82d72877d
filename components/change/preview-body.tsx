import { ArrowRight, ChevronRight, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Side } from '@/lib/operations/plan';
import type { Preview } from '@/lib/operations/preview';
import { versionLabel } from '@/messages/labels';
import { DiffView } from '../diff/diff-view';
import { useExplain } from '../hooks/use-explain';
import { fetchView, useProjectId } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { ScoreStrip } from '../scoring/score-strip';
import { Button } from '../ui/button';
import { NoticeCallout, NoticeList } from '../ui/callout';
import { Time } from '../ui/time';
import { Verdict } from '../ui/verdict';
import { openChange } from './request';

const MOST_KEPT_SHOWN = 200;

export function PreviewBody({ preview }: { preview: Preview }): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const summary = <Summary preview={preview} />;
  if (preview.files.length === 0) return <div className="overflow-y-auto">{summary}</div>;
  return (
    <DiffView
      files={preview.files}
      labels={[
        t('web.change.nowLabel', { version: versionLabel(t, preview.from.version) }),
        t('web.change.afterLabel', { version: versionLabel(t, preview.to.version) }),
      ]}
      loadFile={(file) => fetchView(project, 'planFile', { plan: preview.id, file })}
      patchUrl={(file) => downloadUrl(project, 'planPatch', { plan: preview.id, file })}
    >
      {summary}
    </DiffView>
  );
}

function Summary({ preview: { action, from, to, checks, kept, scores } }: { preview: Preview }): ReactNode {
  const t = useTranslations('web.change');
  const explain = useExplain();
  const [blocking, warnings, passed] = (['blocking', 'warning', 'passed'] as const).map((level) =>
    checks.filter((check) => check.level === level),
  );
  // The two cards are read as a pair, so both show one evaluator's scores.
  const rated = (side: Side, which: 'a' | 'b'): Side =>
    scores ? { ...side, score: scores.overall[which], verdict: scores.verdict[which] } : side;
  return (
    <div className="flex flex-col gap-3 p-4 sm:px-5">
      {action !== 'skill.snapshot' && (
        <div className="grid grid-cols-[1fr_auto_1fr] items-center gap-2 sm:gap-3">
          <SideCard label={t('now')} side={rated(from, 'a')} />
          <ArrowRight aria-hidden className="size-4 text-muted" />
          <SideCard label={t('after')} side={rated(to, 'b')} target />
        </div>
      )}
      {scores && <ScoreStrip scores={scores} stored={[from.score, to.score]} />}
      <NoticeList tone="bad" notices={blocking ?? []} />
      {warnings?.map((warning) => (
        <NoticeCallout key={warning.code} tone="warn" notice={warning}>
          {warning.code === 'fuller-version' && (
            <Button size="small" onClick={() => openChange('rollback', String(warning.params.other))}>
              {t('previewOther', { version: String(warning.params.other) })}
            </Button>
          )}
        </NoticeCallout>
      ))}
      <div className="flex flex-col gap-1.5 empty:hidden">
        {passed?.map((check) => (
          <p key={check.code} className="wrap-anywhere flex gap-2">
            <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-good" />
            {explain(check).message}
          </p>
        ))}
        {kept.length > 0 && (
          <details className="group">
            <summary className="flex w-fit list-none gap-2 rounded text-muted hover:text-ink">
              <ChevronRight aria-hidden className="mt-0.5 size-4 shrink-0 group-open:rotate-90" />
              {t(action === 'skill.snapshot' ? 'leftOut' : 'kept', { count: kept.length })}
            </summary>
            <ul className="wrap-anywhere mt-1 ml-6 font-mono text-muted text-xs">
              {kept.slice(0, MOST_KEPT_SHOWN).map((name) => (
                <li key={name}>{name}</li>
              ))}
              {kept.length > MOST_KEPT_SHOWN && <li>{t('andMore', { count: kept.length - MOST_KEPT_SHOWN })}</li>}
            </ul>
          </details>
        )}
      </div>
    </div>
  );
}

function SideCard({ label, side, target }: { label: string; side: Side; target?: true }): ReactNode {
  const t = useTranslations();
  return (
    <div
      className={`h-full min-w-0 rounded-lg border px-3 py-2.5 ${target ? 'border-accent/35 bg-accent-soft/50' : 'bg-subtle'}`}
    >
      <p className="flex flex-wrap justify-between gap-x-2 text-muted text-xs">
        <span className="font-medium">{label}</span>
        {side.time !== undefined && <Time value={side.time} />}
      </p>
      <p className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="wrap-anywhere mr-auto font-mono font-semibold">{versionLabel(t, side.version)}</span>
        {side.score !== undefined && <span className="font-semibold tabular-nums">{side.score}</span>}
        <Verdict verdict={side.verdict} />
      </p>
      {side.note && <p className="mt-0.5 truncate text-muted text-xs">{side.note}</p>}
    </div>
  );
}
