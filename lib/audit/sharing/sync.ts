import { selectLastEntry } from '@/db/queries/audit';
import {
  openChain,
  type SharingRow,
  selectChains,
  selectSharing,
  updateChain,
  updateSharing,
} from '@/db/queries/audit-chains';
import type { Context } from '../../context';
import { BackstepError, notice, noticeOf } from '../../errors';
import { type Exchange, fetchRefs, openExchange } from '../../git/exchange';
import { LIMITS } from '../../limits';
import { inTurn } from '../../operations/lock';
import type { Project } from '../../projects/project';
import { listProjects } from '../../projects/registry';
import { asMachine } from '../../projects/roles';
import { addBreak } from '../breaks';
import { checkChain } from '../chains';
import { machineKey } from '../key';
import { CHAIN_NAME, REFS } from './layout';
import { publish } from './publish';
import { receive } from './receive';
import { keepRemote, remoteOf } from './remote';

export interface Synced {
  remote: string;
  received: number;
  /** Null while this machine does not share. */
  sent: number | null;
}

const FETCH_EVERY_MS = 5 * 60 * 1000;
const RETRY_AFTER_MS = 60 * 1000;

/** Fetches teammates' chains, and publishes this machine's if it shares. It never takes the lock that changes wait for. */
export async function syncProject(ctx: Context, project: Project, named?: string): Promise<Synced> {
  const { repo, remote } = await remoteOf(ctx, project, named);
  return inTurn(ctx, `sync-${project.id}`, async () => {
    const settings = selectSharing(ctx.db, project.id);
    // Agreeing to publish on one remote says nothing of another.
    if (settings?.publishing && settings.remote !== remote)
      throw new BackstepError('remote-in-use', { remote: settings.remote });
    keepRemote(ctx, project, remote, { triedAt: ctx.now() });
    try {
      const exchange = await openExchange(ctx, repo, remote, project.id);
      const refs = await fetchRefs(ctx, exchange, REFS);
      const { fingerprint } = await machineKey(ctx);
      const own = listProjects(asMachine(ctx)).map(({ id }) => `${fingerprint}/${id}`);
      const theirs = [...refs].filter(([name]) => CHAIN_NAME.test(name) && !own.includes(name));
      const { received, passedOver } = await receiveAll(ctx, project, exchange, new Map(theirs));
      const problem = passedOver ? notice('too-many-chains', { limit: LIMITS.sharedChains }) : null;
      updateSharing(ctx.db, project.id, { fetchedAt: ctx.now(), problem });
      if (!selectSharing(ctx.db, project.id)?.publishing) return { remote, received, sent: null };
      const name = `${fingerprint}/${project.id}`;
      const { sent, ...published } = await publish(ctx, project, exchange, name, refs.get(name));
      updateSharing(ctx.db, project.id, { published });
      return { remote, received, sent };
    } catch (error) {
      updateSharing(ctx.db, project.id, { problem: noticeOf(error) });
      throw error;
    }
  });
}

/** Chains that are known come first, so a flood of new ones neither hides them nor takes credit for their entries. */
async function receiveAll(
  ctx: Context,
  project: Project,
  exchange: Exchange,
  refs: Map<string, string>,
): Promise<{ received: number; passedOver: boolean }> {
  const known = selectChains(ctx.db, [project.id]).filter(({ source }) => source === 'teammate');
  const names = [...new Set([...known.map(({ name }) => name), ...refs.keys()])];
  let received = 0;
  for (const name of names.slice(0, LIMITS.sharedChains)) {
    const chain = openChain(ctx.db, project.id, 'teammate', name);
    const commit = refs.get(name) ?? null;
    const moved = commit !== chain.stamp;
    const damaged = !(await checkChain(ctx, chain, false));
    if (commit && (moved || damaged)) received += await receive(ctx, exchange, chain, commit, damaged);
    else if (moved) {
      addBreak(ctx, chain, notice('chain-deleted'));
      updateChain(ctx.db, chain.id, { stamp: null });
    }
  }
  return { received, passedOver: names.length > LIMITS.sharedChains };
}

/** How many of this machine's entries have not gone out yet. */
export function waitingIn(ctx: Context, { projectId, published }: SharingRow): number {
  const last = selectLastEntry(ctx.db, openChain(ctx.db, projectId, 'own').id);
  return Math.max(0, (last?.seq ?? 0) - (published?.count ?? 0));
}

/** What a server does now and then, and a command leaves running. A project that was never shared or synced by hand is never synced. */
export async function syncDue(ctx: Context): Promise<void> {
  const due = listProjects(ctx).filter(({ id }) => {
    const settings = selectSharing(ctx.db, id);
    if (!settings || !(settings.fetching || settings.publishing)) return false;
    const waited = ctx.now() - (settings.triedAt ?? 0);
    const toSend = settings.publishing && waitingIn(ctx, settings) > 0;
    return waited >= FETCH_EVERY_MS || (toSend && (!settings.problem || waited >= RETRY_AFTER_MS));
  });
  const failed = (project: Project, error: unknown): void =>
    updateSharing(ctx.db, project.id, { problem: noticeOf(error), triedAt: ctx.now() });
  await Promise.all(due.map((project) => syncProject(ctx, project).catch((error) => failed(project, error))));
}
