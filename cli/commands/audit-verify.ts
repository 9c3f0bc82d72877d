import path from 'node:path';
import { type Chain, checkChains } from '@/lib/audit/chains';
import { verifyExport } from '@/lib/audit/verify-export';
import { BackstepError } from '@/lib/errors';
import { gatherEntries } from '@/lib/trail/gather';
import { t } from '@/messages';
import { chainLabel, chainState, keyLabel } from '@/messages/audit';
import { explain } from '@/messages/explain';
import { projectLabel } from '@/messages/labels';
import { openContext } from '@/runtime/context';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { formatTime, noticeLines, print, printJson } from '../output';

export async function verify(flags: Flags, file: string | undefined, { key }: { key?: string }): Promise<void> {
  if (file !== undefined) return verifyFile(flags, file, key);
  if (key) throw new BackstepError('usage-missing', { what: 'FILE' });
  const { ctx, projects } = await invoke(flags);
  const ids = projects.map(({ id }) => id);
  await gatherEntries(ctx, { projects: ids });
  const chains = await checkChains(ctx, ids, { whole: true });
  const projectOf = ({ projectId }: Chain): string | undefined =>
    projects.filter(({ id }) => id === projectId).map((project) => projectLabel(t, project))[0];
  const first = chains.find(({ breaks }) => breaks.length > 0)?.breaks[0];
  if (first) process.exitCode = 1;
  if (flags.json) {
    const toJson = (chain: Chain): object => ({
      id: chain.id,
      project: projectOf(chain),
      source: chain.source,
      name: chainLabel(t, chain),
      key: chain.key,
      valid: chain.breaks.length === 0,
      entries: chain.count,
      head: chain.head,
      problem: chain.breaks[0] ? explain(t, chain.breaks[0]) : null,
      remarks: chain.remarks.map((remark) => explain(t, remark)),
    });
    return printJson({ valid: !first, chains: chains.map(toJson), ...(first && { error: explain(t, first) }) });
  }
  for (const chain of chains) {
    const name = [projectOf(chain), chain.source !== 'own' && chainLabel(t, chain)].filter(Boolean).join(' · ');
    const findings = chain.breaks.flatMap((each) => [
      `✗ ${name}: ${explain(t, each).message}`,
      ...(each.acknowledged ? [`  ${t('common.acknowledged', each.acknowledged)}`] : []),
    ]);
    if (chain.breaks.some(({ acknowledged }) => !acknowledged))
      findings.push(`  ${t('cli.audit.acknowledgeHint', { id: String(chain.id) })}`);
    print(
      findings.length > 0 ? findings : [`${chain.source === 'autopilot' ? '-' : '✓'} ${name}: ${chainState(t, chain)}`],
      chain.remarks.flatMap((remark) => noticeLines('  !', remark)),
    );
  }
}

/** It needs no project, so it registers none. */
async function verifyFile(flags: Flags, file: string, expectedKey: string | undefined): Promise<void> {
  const ctx = openContext(process.env, 'cli');
  const { problem, ...result } = await verifyExport(ctx, path.resolve(flags.directory ?? '.', file), expectedKey);
  if (problem) process.exitCode = 1;
  if (flags.json)
    return printJson({
      ...result,
      ...(problem && { firstBad: problem.params.seq ?? null, error: explain(t, problem) }),
    });
  if (problem) return print(noticeLines('✗', problem));
  const { entries, owner, time, key, signer } = result;
  print(
    `✓ ${t('common.chainValid', { count: entries })}`,
    `  ${t('cli.audit.signed', { name: owner.name, time: formatTime(time), key: keyLabel(key) })}`,
    `${signer === 'unknown' ? '!' : ' '} ${t(`cli.audit.signer.${signer}`)}`,
  );
}
