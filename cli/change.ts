import { unique } from '@/lib/collections';
import type { FileDiff } from '@/lib/diff/types';
import { BackstepError } from '@/lib/errors';
import { confirm } from '@/lib/operations/confirm';
import { type Check, firstBlocker, type Plan } from '@/lib/operations/plan';
import { type Preview, previewOf } from '@/lib/operations/preview';
import { shortId } from '@/lib/operations/store';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { changeNames, previewWording, resultLabel, versionLabel } from '@/messages/labels';
import { scoreSummary } from '@/messages/scores';
import { detailLines } from './commands/checkpoint-details';
import { ruleLines } from './commands/rule-details';
import { type Invocation, requireConsent } from './invocation';
import { noticeLines, print, printJson } from './output';
import { holdingSignals } from './signals';
import { tableLines } from './table';

const MARKS: Record<Check['level'], string> = { passed: '✓', warning: '!', blocking: '✗' };

const MOST_FILES_LISTED = 200;

function changeOf({ before, after }: FileDiff): 'added' | 'removed' | 'changed' {
  if (!before) return 'added';
  return after ? 'changed' : 'removed';
}

export async function fileLines(files: FileDiff[], most = MOST_FILES_LISTED): Promise<string[]> {
  const rows = files
    .slice(0, most)
    .map((file) => [
      t(`cli.change.${changeOf(file)}`),
      file.name,
      file.added + file.removed > 0 ? `+${file.added} -${file.removed}` : '',
    ]);
  const more = files.length > most ? [t('cli.checkpoint.more', { count: files.length - most })] : [];
  return [...(await tableLines(['', '', ''], rows)).slice(1), ...more].map((line) => `  ${line}`);
}

export function filesJson(files: FileDiff[]): object[] {
  return files.map((file) => ({ name: file.name, change: changeOf(file), added: file.added, removed: file.removed }));
}

export async function previewLines(preview: Preview): Promise<string[]> {
  const { subject, from, files, kept, checks, details, scores } = preview;
  return [
    [
      t(`common.title.${previewWording(preview)}`, { name: subject.name }),
      ...(subject.kind === 'settings'
        ? []
        : [unique([versionLabel(t, from.version), resultLabel(t, preview)]).join(' → ')]),
    ].join(': '),
    ...(details?.kind === 'rules' ? await ruleLines(details) : []),
    ...(await fileLines(files)),
    ...(details?.kind === 'repository' ? detailLines(details) : []),
    ...(kept.length > 0
      ? [`  ${t('cli.kept', { paths: [...kept.slice(0, 10), ...(kept.length > 10 ? ['…'] : [])].join(', ') })}`]
      : []),
    ...(scores ? [`  ${scoreSummary(t, scores)}`] : []),
    ...checks.flatMap((check) => noticeLines(MARKS[check.level], check)),
  ];
}

export function previewJson(preview: Preview, outcome: string, reports?: Check[]): object {
  const { id, action, subject, from, to, files, kept, checks, details, affects, scores } = preview;
  const explained = (check: Check): object => ({ level: check.level, ...explain(t, check) });
  return {
    operation: id,
    action,
    outcome,
    subject,
    from: from.version,
    to: to.version,
    files: filesJson(files),
    kept,
    checks: checks.map(explained),
    details,
    affects,
    scores,
    reports: reports?.map(explained),
  };
}

/** The one path of every changing command: preview, consent, confirm, report. */
export async function carryOut({ ctx, flags }: Invocation, plan: Plan): Promise<void> {
  const blocker = firstBlocker(plan);
  // A blocked plan still goes to the engine, which refuses it and records the attempt.
  if (blocker && !flags.dryRun) await confirm(ctx, plan.id, flags.reason);
  if (blocker && plan.details && !flags.json) {
    const others = plan.checks.filter((check) => check !== blocker);
    print(await previewLines({ ...(await previewOf(ctx, plan)), checks: others }));
  }
  if (blocker) throw new BackstepError(blocker.code, blocker.params);

  const preview = await previewOf(ctx, plan);
  if (!flags.json) print(await previewLines(preview));
  if (flags.dryRun) return flags.json ? printJson(previewJson(preview, 'dry-run')) : print(t('cli.dryRun'));

  const names = changeNames(t, preview);
  const wording = previewWording(preview);
  await requireConsent(flags, t('cli.askConfirm', { action: t(`common.confirm.${wording}`, names) }));
  const { reports } = await holdingSignals(() => confirm(ctx, plan.id, flags.reason));
  if (flags.json) return printJson(previewJson(preview, 'done', reports));
  print(
    `✓ ${t(`common.done.${wording}`, names)}`,
    (reports ?? []).flatMap((report) => noticeLines(MARKS[report.level], report)),
    plan.undoable ? [`  ${t('cli.undoHint', { id: shortId(plan.id) })}`] : [],
  );
}
