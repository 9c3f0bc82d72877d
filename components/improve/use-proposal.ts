import { useEffect, useEffectEvent, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import type { Notice } from '@/lib/errors';
import type { Dimension } from '@/lib/scoring/dimensions';
import type { Assessment, Attempt, Texts } from '@/lib/skills/review/improve';
import { versionLabel } from '@/messages/labels';
import { callTask, type Step } from '../hooks/use-job';
import { useProjectId } from '../hooks/use-view';

const TYPING_PAUSE_MS = 120;

export interface Proposal {
  attempt: Attempt;
  /** A model's words for what it changed. */
  note: string | null;
  assessment: Assessment;
  /** The assessment is of this very attempt. */
  settled: boolean;
  error: Notice | null;
  edit: (texts: Texts) => void;
  aim: (target: Dimension) => void;
  rewrite: (step: Step) => Promise<void>;
  judge: (step: Step) => Promise<void>;
}

/** The text being worked on and its scores. Typing is scored by the built-in checks; a model is asked only by a click. */
export function useProposal({
  draft,
  texts,
  originals,
  assessment: first,
  model,
  edition,
}: ViewData<'workbench'>): Proposal {
  const t = useTranslations();
  const project = useProjectId();
  const [attempt, setAttempt] = useState<Attempt>({ texts, source: 'checks' });
  const [scored, setScored] = useState({ attempt, assessment: first });
  const [note, setNote] = useState<string | null>(null);
  const [error, setError] = useState<Notice | null>(null);
  const settled = scored.attempt === attempt;
  useKeptText(draft, attempt.texts === texts ? null : attempt.texts, (kept) =>
    setAttempt({ texts: kept, source: 'checks' }),
  );

  useEffect(() => {
    if (settled) return;
    const controller = new AbortController();
    const timer = setTimeout(async () => {
      const result = await callTask(project, 'assess', { draft, ...attempt }, controller.signal);
      if (controller.signal.aborted) return;
      setError(result.error ?? null);
      if (result.value) setScored({ attempt, assessment: result.value });
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [project, draft, attempt, settled]);

  const asking = (version: string, step: number, steps: number): string =>
    t('review.asking', { model: model ?? '', version, step, steps });
  const base = versionLabel(t, edition.label);
  const judge = async (step: Step, next: Attempt, label: string): Promise<void> => {
    const judged: Attempt = { ...next, source: 'model' };
    const assessment = await step(label, 'assess', { draft, ...judged });
    setAttempt(judged);
    setScored({ attempt: judged, assessment });
  };
  return {
    attempt,
    note,
    assessment: scored.assessment,
    settled,
    error,
    edit: (changed) => setAttempt((now) => ({ ...now, texts: { ...now.texts, ...changed }, source: 'checks' })),
    aim: (target) => setAttempt({ ...attempt, target }),
    judge: (step) => judge(step, attempt, asking(t('review.improve.theProposal'), 1, 1)),
    async rewrite(step) {
      await step(asking(base, 1, 3), 'evaluate', { of: draft });
      const { summary, ...next } = await step(t('review.improve.rewriting', { model: model ?? '' }), 'rewrite', {
        draft,
        target: attempt.target,
      });
      const rewritten = { ...next, texts: { ...originals, ...next.texts } };
      setNote(summary);
      // If scoring it fails or is cancelled, the rewrite is still there to work on.
      setAttempt({ ...rewritten, source: 'checks' });
      await judge(step, rewritten, asking(t('review.improve.theProposal'), 3, 3));
    },
  };
}

/** What was typed outlives a reload or a stray click on a link, for as long as the tab does. */
function useKeptText(draft: string, texts: Texts | null, restore: (texts: Texts) => void): void {
  const onKept = useEffectEvent(restore);
  useEffect(() => {
    const kept = sessionStorage.getItem(draft);
    if (kept) onKept(JSON.parse(kept) as Texts);
  }, [draft]);
  useEffect(() => {
    try {
      if (texts) sessionStorage.setItem(draft, JSON.stringify(texts));
    } catch {
      // A text past the browser's quota is still in the editor.
    }
  }, [draft, texts]);
}
