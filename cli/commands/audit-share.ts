import { selectSharing } from '@/db/queries/audit-chains';
import { confirmKey, previewShare, startSharing, stopSharing } from '@/lib/audit/sharing/settings';
import { syncProject } from '@/lib/audit/sharing/sync';
import { type Coverage, readTeam } from '@/lib/audit/sharing/team';
import { BackstepError } from '@/lib/errors';
import { t } from '@/messages';
import { keyLabel } from '@/messages/audit';
import { explain } from '@/messages/explain';
import type { Flags } from '../flags';
import { type Invocation, invoke, requireConsent } from '../invocation';
import { formatTime, print, printAside, printJson } from '../output';
import { tableLines } from '../table';

const LINES_SHOWN = 20;

export async function share(flags: Flags, { remote, off }: { remote?: string; off?: true }): Promise<void> {
  const invocation = await invoke(flags);
  const { ctx, project } = invocation;
  if (off) {
    if (flags.dryRun) return dryRun(flags);
    stopSharing(ctx, project);
    return flags.json ? printJson({ sharing: false }) : print(t('cli.audit.stopped'));
  }
  const settings = selectSharing(ctx.db, project.id);
  if (flags.dryRun || !settings?.publishing || (remote && remote !== settings.remote)) {
    const { lines, ...preview } = await previewShare(ctx, project, LINES_SHOWN, remote);
    const { head, url, ref, key } = preview;
    if (!flags.json)
      print(
        t('cli.audit.willPublish', { count: head.count, url, ref }),
        t('common.sharedFields'),
        t('cli.audit.signedAs', { name: head.owner.name, key: keyLabel(key) }),
        '',
        JSON.stringify({ head }),
        lines,
        head.count > lines.length ? [t('cli.audit.moreLines', { count: head.count - lines.length })] : [],
        '',
      );
    if (flags.dryRun) return dryRun(flags, { ...preview, entries: lines.map((line) => JSON.parse(line)) });
    await requireConsent(flags, t('cli.askConfirm', { action: t('cli.audit.askShare', { remote: preview.remote }) }));
    await startSharing(ctx, project, preview.remote);
  }
  await syncAndReport(invocation, remote);
}

function dryRun(flags: Flags, shown: object = {}): void {
  if (flags.json) printJson({ ...shown, outcome: 'planned' });
  else print(t('cli.dryRun'));
}

export async function sync(flags: Flags, { remote }: { remote?: string }): Promise<void> {
  return flags.dryRun ? dryRun(flags) : syncAndReport(await invoke(flags), remote);
}

async function syncAndReport({ ctx, project, flags }: Invocation, remote: string | undefined): Promise<void> {
  const synced = await syncProject(ctx, project, remote);
  const { coverage, sharing } = await readTeam(ctx, project);
  const problem = sharing?.problem ? explain(t, sharing.problem) : null;
  if (flags.json) return printJson({ ...synced, problem, coverage: coverage.map(toJson) });
  print(
    `✓ ${t('common.synced', { remote: synced.remote, received: synced.received, sent: synced.sent ?? 'none' })}`,
    problem ? [`! ${problem.message}`] : [],
    '',
    await coverageLines(coverage),
  );
}

export async function team(flags: Flags): Promise<void> {
  const { ctx, project } = await invoke(flags);
  const { unavailable, coverage, sharing } = await readTeam(ctx, project);
  if (unavailable) throw new BackstepError(unavailable.code, unavailable.params);
  if (flags.json) return printJson({ sharing, coverage: coverage.map(toJson) });
  print(await coverageLines(coverage));
  if (!sharing?.fetchedAt) printAside(`! ${t('cli.audit.neverFetched')}`);
}

export async function confirm(flags: Flags, key: string): Promise<void> {
  const { ctx, project } = await invoke(flags);
  if (flags.dryRun) return dryRun(flags);
  confirmKey(ctx, project, key);
  if (flags.json) printJson({ key, confirmed: true });
  else print(`✓ ${t('cli.audit.confirmed')}`);
}

function toJson(row: Coverage): object {
  return { ...row, breaks: row.breaks.map((each) => explain(t, each)) };
}

async function coverageLines(coverage: Coverage[]): Promise<string[]> {
  const header = (['person', 'email', 'lastCommit', 'key', 'lastShared', 'status'] as const).map((column) =>
    t(`common.column.${column}`),
  );
  const nameOf = ({ name, own }: Coverage): string =>
    `${name ?? t('common.unknown')}${own ? ` (${t('common.thisMachine')})` : ''}`;
  const rows = coverage.map((row) => [
    nameOf(row),
    row.email,
    row.lastCommit && formatTime(row.lastCommit),
    row.key && keyLabel(row.key),
    row.sharedAt ? formatTime(row.sharedAt) : t('common.never'),
    t(`common.coverage.${row.status}`),
  ]);
  return [
    ...(await tableLines(header, rows)),
    ...coverage.flatMap((row) => row.breaks.map((each) => `✗ ${nameOf(row)}: ${explain(t, each).message}`)),
    ...(coverage.some(({ status }) => status === 'unconfirmed') ? ['', t('cli.audit.confirmHint')] : []),
  ];
}
