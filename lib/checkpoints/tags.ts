import { selectCached, upsertCached } from '@/db/queries/cache';
import { cached } from '../cached';
import { minOf } from '../collections';
import type { Context } from '../context';
import { sha256 } from '../files/hash';
import { isAncestor, listRefs, type NamedCommit } from '../git/commits';
import type { Repo } from '../git/repo';
import { askGit, readGit } from '../git/run';
import { NO_REASON } from '../operations/reason';
import { amountIn, countIn, fieldIn } from './autopilot/markdown';
import { CHECKPOINT_TAGS, type CheckpointKind, kindOfTag, SUPERSEDED, TAGS } from './names';

export interface Tag extends Pick<NamedCommit, 'commit' | 'tree' | 'time' | 'commitTime'> {
  name: string;
  kind: CheckpointKind;
  phase: number | null;
  /** The first line of its message. */
  title: string;
  reason: string | null;
  tasks: number | null;
  cost: number | null;
  /** How many phases the project had then. */
  totalPhases: number | null;
}

/** Newest first. */
export async function readTags(ctx: Context, repo: Repo, { others = false } = {}): Promise<Tag[]> {
  const tags = (await listRefs(ctx, repo, [others ? TAGS : CHECKPOINT_TAGS])).map(toTag);
  return tags.filter((tag) => others || tag.kind !== 'other');
}

/** A checkpoint whose name was taken by a later one, or by an undo. `revision` names it in a request. */
export interface SupersededTag extends Tag {
  revision: string;
}

export async function readSuperseded(ctx: Context, repo: Repo): Promise<SupersededTag[]> {
  const refs = await listRefs(ctx, repo, [SUPERSEDED]);
  return refs.map((each) => ({ ...toTag(each), revision: each.ref }));
}

function toTag({ ref, message, ...place }: NamedCommit): Tag {
  const name = ref.startsWith(TAGS) ? ref.slice(TAGS.length) : ref.slice(SUPERSEDED.length).replace(/^[^/]+\//, '');
  const reason = /^Reason: *(.+)$/m.exec(message)?.[1] ?? NO_REASON;
  return {
    ...place,
    name,
    ...kindOfTag(name),
    title: message.split('\n', 1)[0] ?? '',
    reason: reason === NO_REASON ? null : reason,
    tasks: countIn(fieldIn(message, 'Tasks completed') ?? fieldIn(message, 'Tasks')),
    cost: amountIn(fieldIn(message, 'Cost')),
    totalPhases: countIn(fieldIn(message, 'Total phases')),
  };
}

/** Sets of the checkpoints' commits. */
export interface Standing {
  /** In the commit's history. */
  reached: Set<string>;
  /** Those whose work the commit still builds on. After a soft rollback, ancestry cannot tell. */
  live: Set<string>;
}

/**
 * A commit that changes which checkpoints stand says so in this trailer, whole: `-id` for each abandoned one and `+id`
 * for each that stands though it is no ancestor. So only the newest such commit counts, and every clone agrees.
 */
const TRAILER = 'Backstep-Checkpoints';
const ID_LENGTH = 12;

export function standingTrailer(tags: Tag[], { reached, live }: Standing): string[] {
  const marks = new Set(
    tags.flatMap(({ commit }) => {
      const id = commit.slice(0, ID_LENGTH);
      if (!live.has(commit)) return `-${id}`;
      return reached.has(commit) ? [] : `+${id}`;
    }),
  );
  return tags.length > 0 ? [`${TRAILER}: ${[...marks].join(' ') || 'all stand'}`] : [];
}

export async function standingAt(ctx: Context, repo: Repo, tags: Tag[], commit: string | null): Promise<Standing> {
  if (!commit || tags.length === 0) return { reached: new Set(), live: new Set() };
  const signature = `${commit} ${sha256(tags.map((tag) => tag.commit).join())}`;
  const found = await cached(ctx, `standing ${repo.root} ${commit === repo.head}`, signature, () =>
    walk(ctx, repo, tags, commit),
  );
  const [reached, marks] = [new Set(found.reached), new Set(found.marks.split(' '))];
  const stands = (id: string): boolean =>
    marks.has(`+${id.slice(0, ID_LENGTH)}`) || (reached.has(id) && !marks.has(`-${id.slice(0, ID_LENGTH)}`));
  return { reached, live: new Set(tags.map((tag) => tag.commit).filter(stands)) };
}

interface Walked {
  commit: string;
  reached: string[];
  marks: string;
}

/** The last walk from HEAD is kept. While the branch only grows, the next covers just what is new. */
async function walk(ctx: Context, repo: Repo, tags: Tag[], commit: string): Promise<Walked> {
  const slot = { key: `last walk ${repo.root}`, signature: TRAILER };
  const stored = commit === repo.head ? selectCached(ctx.db, slot.key, slot.signature) : undefined;
  const last = stored ? (JSON.parse(stored) as Walked) : undefined;
  const known = last && (await isAncestor(ctx, repo, last.commit, commit).catch(() => false)) ? last : undefined;
  const open = tags.filter((tag) => !known?.reached.includes(tag.commit));
  // A rollback older than every checkpoint has nothing to say about them.
  const since = `--since=@${minOf(tags.map((tag) => tag.commitTime)) / 1000 - 86_400} +0000`;
  const newest = [
    'log',
    '-1',
    `--format=%(trailers:key=${TRAILER},valueonly)`,
    '--basic-regexp',
    `--grep=^${TRAILER}: `,
  ];
  const [merged, marks] = await Promise.all([
    open.length > 0 ? reachedAmong(ctx, repo, open, commit) : [],
    askGit(ctx, repo, [...newest, since, commit, ...(known ? [`^${known.commit}`] : []), '--']),
  ]);
  const walked = { commit, reached: [...(known?.reached ?? []), ...merged], marks: marks || (known?.marks ?? '') };
  if (commit === repo.head) upsertCached(ctx.db, { ...slot, value: JSON.stringify(walked) });
  return walked;
}

async function reachedAmong(ctx: Context, repo: Repo, tags: Tag[], commit: string): Promise<string[]> {
  const patterns = tags.length > 200 ? [CHECKPOINT_TAGS] : tags.map((tag) => TAGS + tag.name);
  const refs = (
    await readGit(ctx, repo, ['for-each-ref', '--format=%(refname)', `--merged=${commit}`, ...patterns])
  ).split('\n');
  return tags.filter((tag) => refs.includes(TAGS + tag.name)).map((tag) => tag.commit);
}

/** The phase checkpoints among `tags` that stand, by phase. */
export function livePhases(tags: Tag[], { live }: Standing): Map<number, Tag> {
  return new Map(
    tags.flatMap((tag) => (tag.phase !== null && live.has(tag.commit) ? [[tag.phase, tag] as const] : [])),
  );
}
