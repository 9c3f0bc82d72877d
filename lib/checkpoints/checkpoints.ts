import { cached } from '../cached';
import type { Context } from '../context';
import { sha256 } from '../files/hash';
import { countChangedFiles, type ListedCommit, listCommits } from '../git/commits';
import { findCommit } from '../git/log';
import type { Repo } from '../git/repo';
import { emptyTree } from '../git/trees';
import { type Books, completePhases } from './books';
import { alongLine, lineOf, turnsAmong } from './line';
import { supersededRef, TAGS } from './names';
import { readSuperseded, readTags, type Tag } from './tags';

export interface Checkpoint extends Omit<Tag, 'tree' | 'totalPhases'> {
  /** What names it in a request: its name, unless a later checkpoint or an undo has taken that. */
  revision: string;
  /** The phase's name, where Autopilot's files give one. */
  phaseName: string | null;
  /** Against `previous`; for the first checkpoint, all of its files. Null for other tags. */
  filesChanged: number | null;
  previous: string | null;
  /** A rollback took its work back, or it is not in this branch's history. */
  abandoned: boolean;
  /** HEAD is its commit, or the commit of a rollback to it. */
  current: boolean;
  /** Why it has lost its name, if it has. */
  superseded: 'replaced' | 'undone' | null;
}

/** A phase that is complete and has no checkpoint that stands. */
export interface UntaggedPhase {
  phase: number;
  name: string | null;
  /** Where it ended, for a request's `at`. */
  commit: string | null;
}

export function phaseName({ facts }: Books, phase: number | null): string | null {
  return (phase !== null && facts.phases.get(phase)?.name) || null;
}

export async function checkpointsOf(ctx: Context, repo: Repo, books: Books, otherTags: boolean): Promise<Checkpoint[]> {
  const { tags, standing } = books;
  // A checkpoint that stands follows the last one that stands, and not the abandoned ones between.
  const previous = tags.map((tag, at) =>
    tags.slice(at + 1).find(({ commit }) => standing.live.has(commit) || !standing.live.has(tag.commit)),
  );
  const signature = sha256(tags.map((tag, at) => `${previous[at]?.tree} ${tag.tree}`).join());
  const [counts, all, here] = await Promise.all([
    tags.length === 0
      ? []
      : cached(ctx, `checkpoint files ${repo.root}`, signature, async () => {
          const nothing = await emptyTree(ctx, repo);
          return countChangedFiles(
            ctx,
            repo,
            tags.map((tag, at) => [previous[at]?.tree ?? nothing, tag.tree]),
          );
        }),
    otherTags ? readTags(ctx, repo, { others: true }) : tags,
    repo.head && cached(ctx, `head target ${repo.root}`, repo.head, () => headTarget(ctx, repo)),
  ]);
  const places = new Map(tags.map((tag, at) => [tag.name, at]));
  return all.map(({ tree: _, totalPhases: __, ...tag }) => {
    const at = places.get(tag.name) ?? -1;
    return {
      ...tag,
      revision: tag.name,
      phaseName: phaseName(books, tag.phase),
      // Only a first phase can be taken to have made every file.
      filesChanged: previous[at] || tag.phase !== null ? (counts[at] ?? null) : null,
      previous: previous[at]?.name ?? null,
      abandoned: at >= 0 && !standing.live.has(tag.commit),
      current: tag.commit === repo.head || tag.commit === here,
      superseded: null,
    };
  });
}

async function headTarget(ctx: Context, repo: Repo): Promise<string> {
  const [turn] = (await turnsAmong(ctx, repo, await listCommits(ctx, repo, ['--no-walk', repo.head ?? '']))).values();
  return turn?.target ?? '';
}

/** Those that have lost their name, and not got it back. */
export async function supersededOf(ctx: Context, repo: Repo, { tags, operations }: Books): Promise<Checkpoint[]> {
  const unknown = { phaseName: null, filesChanged: null, previous: null, abandoned: false, current: false };
  const undos = operations.filter(({ action }) => action === 'undo');
  return (await readSuperseded(ctx, repo))
    .filter(
      (old) => !tags.some(({ name, commit, time }) => name === old.name && commit === old.commit && time === old.time),
    )
    .map(({ tree: _, totalPhases: __, ...tag }) => ({
      ...tag,
      ...unknown,
      superseded: undos.some(({ id }) => supersededRef(id, TAGS + tag.name) === tag.revision) ? 'undone' : 'replaced',
    }));
}

export async function untaggedPhases(ctx: Context, repo: Repo, books: Books): Promise<UntaggedPhase[]> {
  const phases = completePhases(books.facts).filter((phase) => !books.phaseTags.has(phase));
  const { head } = repo;
  if (phases.length === 0 || !head) return [];
  const ends = [
    '--extended-regexp',
    '--grep=\\[[0-9]+\\.[0-9]+\\] *$',
    '--grep=^chore: complete phase [0-9]+',
    '-2000',
  ];
  const commits = await cached(ctx, `phase ends ${repo.root}`, head, async () =>
    alongLine(await lineOf(ctx, repo, head), (range) => listCommits(ctx, repo, [...ends, ...range])),
  );
  const phaseOf = ({ subject }: ListedCommit): number =>
    Number(/(?<=^chore: complete phase )\d+|\d+(?=\.\d+\]\s*$)/.exec(subject)?.[0]);
  const found: UntaggedPhase[] = [];
  for (const phase of phases) {
    const recorded = books.facts.phases.get(phase)?.tasks.findLast((task) => task.commit)?.commit;
    const commit =
      commits.find((each) => phaseOf(each) === phase) ?? (recorded ? await findCommit(ctx, repo, recorded) : null);
    found.push({ phase, name: phaseName(books, phase), commit: commit?.id ?? null });
  }
  return found;
}
