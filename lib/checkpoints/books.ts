import { type OperationSummary, selectSummaries } from '@/db/queries/operations';
import { maxOf } from '../collections';
import type { Context } from '../context';
import type { Notice } from '../errors';
import type { Repo } from '../git/repo';
import type { Project } from '../projects/project';
import { hasAutopilot, readTexts, type Texts } from './autopilot/files';
import { type HistoryRecord, numberAt, readHistoryRecord } from './autopilot/history';
import { type Facts, factsIn, type Phase } from './autopilot/phases';
import { subjectOf } from './repository';
import { livePhases, readTags, type Standing, standingAt, type Tag } from './tags';

/** Everything that is on record about a project's progress: in its tags, in Autopilot's files and in the journal. */
export interface Books {
  tags: Tag[];
  standing: Standing;
  /** The phase checkpoints that stand. */
  phaseTags: Map<number, Tag>;
  autopilot: boolean;
  texts: Texts;
  facts: Facts;
  record: HistoryRecord | null;
  /** Those that were completed, oldest first. */
  operations: OperationSummary[];
  /** Files that could not be read. */
  problems: Notice[];
}

export async function readBooks(ctx: Context, project: Project, repo: Repo): Promise<Books> {
  const tags = await readTags(ctx, repo);
  const standing = await standingAt(ctx, repo, tags, repo.head);
  const { texts, problems } = readTexts(repo.root);
  const { record, problem } = readHistoryRecord(ctx, repo.root);
  const autopilot = hasAutopilot(repo.root);
  return {
    tags,
    standing,
    phaseTags: livePhases(tags, standing),
    autopilot,
    texts,
    facts: factsIn(texts),
    record,
    operations: selectSummaries(ctx.db, subjectOf(project).id),
    problems: problem && autopilot ? [...problems, problem] : problems,
  };
}

export function highest(numbers: (number | null | undefined)[]): number | null {
  const known = numbers.filter((number) => typeof number === 'number');
  return known.length > 0 ? maxOf(known) : null;
}

/** The phases that the state files call complete. The position speaks only for a phase with no file of its own. */
export function completePhases({ phases, position }: Facts): number[] {
  const reached = Math.min((position.phase ?? 0) - Number(!position.complete), 999);
  const passed = Array.from({ length: Math.max(reached, 0) }, (_, at) => at + 1).filter((phase) => !phases.has(phase));
  return [...passed, ...[...phases.values()].filter((phase) => phase.complete).map((phase) => phase.number)].sort(
    (a, b) => a - b,
  );
}

export function hasBegun(phase: Phase | undefined): boolean {
  return phase !== undefined && (phase.complete || phase.tasks.some((task) => task.done));
}

/** The phase that work has reached, finished or not. */
export function currentPhase({ facts, phaseTags }: Books): number | null {
  const begun = [...facts.phases.values()].filter(hasBegun);
  return highest([facts.position.phase, ...phaseTags.keys(), ...begun.map((phase) => phase.number)]);
}

/** Only a stated total counts: phase files are often written one phase at a time. */
export function totalPhases({ facts, record }: Books): number | null {
  return facts.position.total ?? numberAt(record?.value, 'phases', 'total');
}

/** The tasks done in a phase: by its file, else by its checkpoint. */
export function tasksDone(facts: Facts, phase: number, tag: Tag | undefined): number | null {
  const tasks = facts.phases.get(phase)?.tasks ?? [];
  const done = tasks.filter((task) => task.done).length;
  return done || (tag?.tasks ?? (tasks.length > 0 ? 0 : null));
}
