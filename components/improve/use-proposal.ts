import { useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import type { Notice } from '@/lib/errors';
import type { Dimension } from '@/lib/scoring/dimensions';
import type { Assessment, Attempt, Texts } from '@/lib/skills/review/improve';
import { versionLabel } from '@/messages/labels';
import { callTask, type Step } from '../hooks/use-job';
import { useProjectId } from '../hooks/use-url-state';
import { useKeptTexts } from './use-kept-texts';

const TYPING_PAUSE_MS = 120;

export interface Proposal {
  attempt: Attempt;
  /** A model's words for what it changed. */
  note: string | null;
  assessment: Assessment;
  /** The assessment is of this very attempt. */
  settled: boolean;
  error: Notice | null;
  /** The files that changed on disk under an edit that was kept from an earlier visit. */
  overtaken: string[];
  edit: (texts: Texts) => void;
  reset: () => void;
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
  const overtaken = useKeptTexts(
    `improve ${project} ${edition.ref}`,
    originals,
    attempt.texts === texts ? null : attempt.texts,
    (kept) => setAttempt({ texts: { ...texts, ...kept }, source: 'checks' }),
  );
  // A model would find another dimension weakest, so it is told the one that is shown.
  const target = attempt.target ?? scored.assessment.target ?? undefined;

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
    overtaken,
    reset() {
      setAttempt({ texts: originals, source: 'checks' });
      setNote(null);
    },
    edit: (changed) => setAttempt((now) => ({ ...now, texts: { ...now.texts, ...changed }, source: 'checks' })),
    aim: (chosen) => setAttempt({ ...attempt, target: chosen }),
    judge: (step) => judge(step, { ...attempt, target }, asking(t('review.improve.theProposal'), 1, 1)),
    async rewrite(step) {
      await step(asking(base, 1, 3), 'evaluate', { of: draft });
      const { summary, ...rewritten } = await step(t('review.improve.rewriting', { model: model ?? '' }), 'rewrite', {
        draft,
        texts: attempt.texts,
        target,
      });
      setNote(summary);
      // If scoring it fails or is cancelled, the rewrite is still there to work on.
      setAttempt({ ...rewritten, source: 'checks' });
      await judge(step, rewritten, asking(t('review.improve.theProposal'), 3, 3));
    },
  };
}
