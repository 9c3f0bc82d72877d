import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Side } from '@/lib/operations/plan';
import { resultLabel, versionLabel } from '@/messages/labels';
import { DiffView } from '../diff/diff-view';
import { useExplain } from '../hooks/use-explain';
import { useProjectId } from '../hooks/use-url-state';
import { fetchView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { ScoreStrip } from '../scoring/score-strip';
import { Callout } from '../ui/callout';
import { Disclosure } from '../ui/disclosure';
import { Objections, Ticked } from './checks';
import { type PartProps, partsOf } from './domains';
import { withTyped } from './request';
import { SidePair } from './sides';

const MOST_KEPT_SHOWN = 200;

export function PreviewBody(props: PartProps): ReactNode {
  const t = useTranslations();
  const project = useProjectId();
  const { id, files, from } = props.preview;
  return (
    <DiffView
      files={files}
      labels={[
        t('web.change.nowLabel', { version: versionLabel(t, from.version) }),
        t('web.change.afterLabel', { version: resultLabel(t, props.preview) }),
      ]}
      loadFile={(file) => fetchView(project, 'planFile', { plan: id, file })}
      patchUrl={(file) => downloadUrl(project, 'planPatch', { plan: id, file })}
    >
      <Summary {...props} />
    </DiffView>
  );
}

function Summary(props: PartProps): ReactNode {
  const t = useTranslations('web.change');
  const explain = useExplain();
  const { action, checks, kept, proposedBy } = props.preview;
  const { Sides = ScoredSides, Details, Notes } = partsOf(props.preview);
  return (
    <div className="flex flex-col gap-3 p-4 sm:px-5">
      {proposedBy && (
        <Callout tone="info" icon={Bot} title={t('proposed', { client: proposedBy })} text={t('proposedText')} />
      )}
      <Sides {...props} />
      <Objections checks={checks} onFix={(fixed) => props.amend(withTyped(fixed, props.request))} />
      {Details && <Details {...props} />}
      <div className="flex flex-col gap-1.5 empty:hidden">
        {checks.map((check) => check.level === 'passed' && <Ticked key={check.code}>{explain(check).message}</Ticked>)}
        {Notes && <Notes {...props} />}
        {kept.length > 0 && (
          <Disclosure title={t(action === 'skill.snapshot' ? 'leftOut' : 'kept', { count: kept.length })}>
            <ul className="font-mono text-muted text-xs">
              {kept.slice(0, MOST_KEPT_SHOWN).map((name) => (
                <li key={name}>{name}</li>
              ))}
              {kept.length > MOST_KEPT_SHOWN && <li>{t('andMore', { count: kept.length - MOST_KEPT_SHOWN })}</li>}
            </ul>
          </Disclosure>
        )}
      </div>
    </div>
  );
}

function ScoredSides({ preview: { action, subject, from, to, scores } }: PartProps): ReactNode {
  // The two cards are read as a pair, so both show one evaluator's scores.
  const rated = (side: Side, which: 'a' | 'b'): Side =>
    scores ? { ...side, score: scores.overall[which], verdict: scores.verdict[which] } : side;
  return (
    <>
      {/rollback|improve|undo|redo/.test(action) && subject.kind !== 'settings' && (
        <SidePair from={rated(from, 'a')} to={rated(to, 'b')} />
      )}
      {scores && <ScoreStrip scores={scores} stored={[from.score, to.score]} />}
    </>
  );
}
