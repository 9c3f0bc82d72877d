import { selectEntriesAfter } from '@/db/queries/audit';
import { selectChains, updateChain, updateSharing } from '@/db/queries/audit-chains';
import type { Context } from '../../context';
import { BackstepError } from '../../errors';
import { remoteUrl, withoutCredentials } from '../../git/exchange';
import type { Project } from '../../projects/project';
import { chainEnd } from '../append';
import { checkedOwnChain } from '../export';
import { type Head, headOf } from '../head';
import { bareFingerprint, fingerprintOf } from '../key';
import { linesOf } from '../lines';
import { REFS } from './layout';
import { keepRemote, remoteOf } from './remote';

export interface SharePreview {
  remote: string;
  url: string;
  ref: string;
  key: string;
  head: Head;
  /** The newest entries, exactly as they would be published. */
  lines: string[];
}

export async function previewShare(
  ctx: Context,
  project: Project,
  most: number,
  named?: string,
): Promise<SharePreview> {
  const { repo, remote } = await remoteOf(ctx, project, named);
  const chain = await checkedOwnChain(ctx, project);
  const head = await headOf(ctx, project, chain, chainEnd(ctx, chain));
  const key = fingerprintOf(head.key);
  const rows = selectEntriesAfter(ctx.db, chain.id, head.count - most, most);
  return {
    remote,
    url: withoutCredentials(remoteUrl(repo, remote, 'pushurl') ?? ''),
    ref: `${REFS}${key}/${project.id}`,
    key,
    head,
    lines: rows.map((row) => linesOf([row]).trimEnd()),
  };
}

/** From now on, each sync publishes this machine's chain there. */
export async function startSharing(ctx: Context, project: Project, named?: string): Promise<void> {
  const { remote } = await remoteOf(ctx, project, named);
  keepRemote(ctx, project, remote, { publishing: true });
}

/** What has been published stays: removing it would look to teammates like tampering. */
export function stopSharing(ctx: Context, project: Project): void {
  updateSharing(ctx.db, project.id, { publishing: false });
}

export function setFetching(ctx: Context, project: Project, fetching: boolean): void {
  updateSharing(ctx.db, project.id, { fetching });
}

/** Records that a key is known to be its owner's. Only the whole fingerprint will do. */
export function confirmKey(ctx: Context, project: Project, given: string): void {
  const key = bareFingerprint(given);
  const chains = selectChains(ctx.db, [project.id]).filter(({ name, signed }) => signed && name.startsWith(key));
  if (chains.length === 0) throw new BackstepError('key-not-found', { key });
  for (const { id, confirmedAt } of chains) updateChain(ctx.db, id, { confirmedAt: confirmedAt ?? ctx.now() });
}
