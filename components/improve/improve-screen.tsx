'use client';

import { Download, RotateCcw, WandSparkles } from 'lucide-react';
import dynamic from 'next/dynamic';
import { type ReactNode, useMemo, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { ViewData } from '@/app/_server/views';
import type { Finding } from '@/lib/scoring/finding';
import { versionLabel } from '@/messages/labels';
import { describeFinding } from '@/messages/scores';
import { openChange } from '../change/request';
import { type Step, useJob } from '../hooks/use-job';
import { useProjectId, useUrlValue } from '../hooks/use-url-state';
import { useView } from '../hooks/use-view';
import { downloadUrl } from '../hooks/view-key';
import { ModelButton } from '../scoring/model-button';
import { SkillTrail, WaitingPage } from '../scoring/review-page';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import type { Mark } from '../ui/editor';
import { JobStatus } from '../ui/job-status';
import { Card, Page } from '../ui/page';
import { AssessmentPanel } from './assessment-panel';
import { type Proposal, useProposal } from './use-proposal';

const Editor = dynamic(() => import('../ui/editor'), { ssr: false });

type Workbench = ViewData<'workbench'>;

export function ImproveScreen(): ReactNode {
  const t = useTranslations('review.improve');
  const view = useView('workbench', { of: useUrlValue('of') }, { refresh: 'after-changes' });
  return view.value ? (
    <Improving key={view.value.draft} bench={view.value} />
  ) : (
    <WaitingPage title={t('title')} view={view} />
  );
}

function Improving({ bench }: { bench: Workbench }): ReactNode {
  const t = useTranslations();
  const { edition, entry, originals, fixed, model } = bench;
  const proposal = useProposal(bench);
  const { attempt, assessment } = proposal;
  const job = useJob();
  const [chosen, setFile] = useState(entry);
  const file = Object.hasOwn(attempt.texts, chosen) ? chosen : entry;
  const [caret, setCaret] = useState<{ line: number } | null>(null);
  const open = (finding: Finding): void => {
    setFile(finding.file);
    setCaret({ line: finding.line });
  };
  const marks = useMemo(
    () =>
      assessment.findings
        .filter((finding) => finding.change !== 'gone' && finding.file === file)
        .map(
          (finding): Mark => ({
            line: finding.line,
            severity: finding.cost >= 30 ? 'error' : 'warning',
            message: describeFinding(t, finding).message,
          }),
        ),
    [assessment, file, t],
  );
  const names = Object.keys(attempt.texts);
  const changed = names.some((name) => attempt.texts[name] !== originals[name]);
  const tools = (
    <div className="flex flex-wrap items-center gap-2">
      {names.length > 1 && (
        <select
          aria-label={t('review.improve.file')}
          value={file}
          onChange={({ target }) => {
            setFile(target.value);
            setCaret(null);
          }}
          className="field h-7 w-44 text-xs"
        >
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <Button
        variant="quiet"
        size="small"
        icon={RotateCcw}
        disabled={!changed || job.progress !== null}
        onClick={proposal.reset}
      >
        {t('review.improve.reset')}
      </Button>
      <ModelButton model={model} label={t('review.improve.rewrite')} job={job} work={proposal.rewrite} />
    </div>
  );
  return (
    <Page
      trail={<SkillTrail of={edition} />}
      title={t('review.improve.heading', { name: edition.name })}
      text={t(edition.skill ? 'review.improve.text' : 'review.improve.textOfFile', {
        version: versionLabel(t, edition.label),
      })}
      actions={<Accept bench={bench} proposal={proposal} />}
    >
      {fixed.length > 0 && attempt.texts === bench.texts && (
        <Callout tone="good" icon={WandSparkles} title={t('common.fixedMechanically', { count: fixed.length })} />
      )}
      {proposal.overtaken.length > 0 && (
        <Callout
          tone="warn"
          title={t('review.improve.overtaken', { names: proposal.overtaken.join(', ') })}
          text={t('review.improve.overtakenText')}
        />
      )}
      {proposal.note && <Callout tone="info" icon={WandSparkles} title={proposal.note} />}
      <JobStatus job={job} />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_23rem]">
        <div className="min-w-0 lg:sticky lg:top-4">
          <Card title={names.length > 1 ? t('review.improve.files', { count: names.length }) : file} tools={tools}>
            <div inert={job.progress !== null} className="h-[55dvh] lg:h-[calc(100dvh-15rem)]">
              <Editor
                key={file}
                label={t('review.improve.editor', { name: file })}
                text={attempt.texts[file] ?? ''}
                onChange={(text) => proposal.edit({ [file]: text })}
                marks={marks}
                caret={caret}
              />
            </div>
          </Card>
        </div>
        <AssessmentPanel proposal={proposal} onOpen={open}>
          {model && changed && attempt.source === 'checks' && (
            <ModelButton model={model} label={t('review.improve.judge')} job={job} work={proposal.judge} />
          )}
        </AssessmentPanel>
      </div>
    </Page>
  );
}

/** A skill's proposal goes on to the dialog that previews every change. A file's can only be downloaded. */
function Accept({ bench: { draft, entry, edition }, proposal }: { bench: Workbench; proposal: Proposal }): ReactNode {
  const t = useTranslations('review.improve');
  const project = useProjectId();
  const job = useJob();
  const { attempt, assessment, settled, note } = proposal;
  const { target, objections } = assessment;
  const accept = async (step: Step): Promise<void> => {
    const ref = target && (await step('', 'propose', { draft, ...attempt, target, note }));
    if (ref && edition.skill) openChange('improve', ref);
    else if (ref) window.location.assign(downloadUrl(project, 'draftFile', { draft: ref, file: entry }));
  };
  return (
    <>
      {job.error && <JobStatus job={job} />}
      <Button
        variant="primary"
        icon={edition.skill ? WandSparkles : Download}
        disabled={!settled || objections.length > 0}
        pending={job.progress !== null}
        onClick={() => job.start(accept)}
      >
        {t(edition.skill ? 'accept' : 'download')}
      </Button>
    </>
  );
}
