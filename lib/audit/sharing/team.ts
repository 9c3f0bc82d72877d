import { openChain, type SharingRow, selectChains, selectSharing } from '@/db/queries/audit-chains';
import { unique } from '../../collections';
import type { Context } from '../../context';
import { type Notice, notice } from '../../errors';
import { authorsSince } from '../../git/authors';
import { actorIn } from '../../git/identity';
import { openRepo, remotesOf } from '../../git/repo';
import type { Project } from '../../projects/project';
import { requireProject } from '../../projects/registry';
import { type Chain, describeChain } from '../chains';
import { machineKey } from '../key';
import { whyNotShareable } from './remote';
import { waitingIn } from './sync';

const RECENT_DAYS = 90;
const DAY_MS = 24 * 60 * 60 * 1000;
/** Someone who commits this long after they last shared has probably stopped. */
const QUIET_MS = 7 * DAY_MS;

/** A person's key, or a person with none. */
export interface Coverage {
  name: string | null;
  email: string | null;
  /** Null for a key whose owner has no recent commit. */
  lastCommit: number | null;
  key: string | null;
  sharedAt: string | null;
  own: boolean;
  confirmed: boolean;
  status: 'flagged' | 'never' | 'unconfirmed' | 'quiet' | 'sharing';
  breaks: Chain['breaks'];
}

export interface Team {
  /** Why the project cannot share at all. */
  unavailable: Notice | null;
  remotes: string[];
  sharing: (SharingRow & { waiting: number }) | null;
  /** Whoever needs attention comes first. */
  coverage: Coverage[];
}

const URGENCY: Coverage['status'][] = ['flagged', 'never', 'unconfirmed', 'quiet', 'sharing'];

/** Who has committed lately and whether their entries reach this machine, so that silence does not pass for safety. */
export async function readTeam(ctx: Context, project: Project): Promise<Team> {
  const unavailable = whyNotShareable(project);
  if (unavailable) return { unavailable, remotes: [], sharing: null, coverage: [] };
  const repo = await openRepo(ctx, project.root);
  const remotes = remotesOf(repo);
  const settings = selectSharing(ctx.db, project.id);
  const [authors, me] = await Promise.all([
    authorsSince(ctx, repo, ctx.now() - RECENT_DAYS * DAY_MS),
    actorIn(ctx, project.root),
  ]);
  const own: Chain = {
    ...describeChain(openChain(ctx.db, project.id, 'own')),
    owner: me,
    key: settings?.published ? (await machineKey(ctx)).fingerprint : null,
    sharedAt: settings?.published?.time ?? null,
    confirmed: true,
  };
  const chains = [
    own,
    ...selectChains(ctx.db, [project.id])
      .filter(({ source }) => source === 'teammate')
      .map(describeChain),
  ];
  const rows = chains.map((chain) => {
    const author = authors.find(({ emails }) => emails.includes(chain.owner?.email?.toLowerCase() ?? '\0'));
    return { author, row: coverageOf(chain, author?.time ?? null) };
  });
  const silent = authors
    .filter((author) => !rows.some((each) => each.author === author))
    .map(({ name, emails, time }) =>
      coverageOf(
        { owner: { name, email: emails[0] || null }, key: null, sharedAt: null, confirmed: false, breaks: [] },
        time,
      ),
    );
  return {
    unavailable: remotes.length > 0 ? null : notice('share-needs-remote'),
    remotes,
    sharing: settings ? { ...settings, waiting: waitingIn(ctx, settings) } : null,
    coverage: [...rows.map(({ row }) => row), ...silent].sort(
      (a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status),
    ),
  };
}

/** The recent committers to these projects whose rollbacks may not reach this machine. */
export async function silentIn(ctx: Context, projectIds: string[]): Promise<string[]> {
  const teams = await Promise.all(projectIds.map((id) => readTeam(ctx, requireProject(ctx, id))));
  const rows = teams.flatMap(({ coverage }) => coverage);
  return unique(
    rows.flatMap(({ own, status, name }) => (!own && name && ['never', 'quiet'].includes(status) ? [name] : [])),
  );
}

function coverageOf(
  {
    source,
    owner,
    key,
    sharedAt,
    confirmed,
    breaks,
  }: Pick<Chain, 'owner' | 'key' | 'sharedAt' | 'confirmed' | 'breaks'> & Partial<Chain>,
  lastCommit: number | null,
): Coverage {
  const applies = {
    flagged: breaks.length > 0,
    never: !sharedAt,
    unconfirmed: !confirmed,
    quiet: (lastCommit ?? 0) - Date.parse(sharedAt ?? '') > QUIET_MS,
    sharing: true,
  };
  const status = URGENCY.find((each) => applies[each]) ?? 'sharing';
  const [name, email] = [owner?.name ?? null, owner?.email ?? null];
  return { name, email, lastCommit, key, sharedAt, own: source === 'own', confirmed, status, breaks };
}
