import type { Facts } from './autopilot/phases';
import { type Books, completePhases, currentPhase, highest, tasksDone } from './books';
import { costsOf, rounded, sumKnown } from './costs';
import type { Progress } from './details';
import type { Tag } from './tags';

export function progressNow(books: Books): Progress {
  const costs = costsOf(books);
  const tasks = costs.phases.map(({ phase }) => tasksDone(books.facts, phase, books.phaseTags.get(phase)));
  return { phase: currentPhase(books), tasks: sumKnown(tasks), cost: costs.kept };
}

/** What is on record at the commit that a rollback goes to. */
export interface Then {
  /** The checkpoint that was asked for, if one was. */
  tag: Tag | undefined;
  phaseTags: Map<number, Tag>;
  facts: Facts;
}

export interface Journey {
  before: Progress;
  after: Progress;
  /** Whether a phase's work is not in the target. */
  isLater: (phase: number) => boolean;
  cost: number | null;
  costByPhase: Record<string, number>;
}

/** Where going to another commit leaves the phases, the tasks and the cost. */
export function journeyTo(books: Books, then: Then): Journey {
  const before = progressNow(books);
  const tagged = books.tags.some((tag) => tag.phase !== null);
  const phase =
    then.tag?.phase ?? highest([...then.phaseTags.keys(), ...completePhases(then.facts), tagged ? 0 : null]);
  // Phases of one wave run side by side, so the tags know better than the numbers.
  const isLater = (each: number): boolean =>
    phase !== null && !then.phaseTags.has(each) && (each > phase || books.phaseTags.has(each));

  const { phases } = costsOf(books);
  const costByPhase: Record<string, number> = {};
  const staying: (number | null)[] = [];
  for (const { phase: each, kept, rolledBack } of phases) {
    const tag = then.phaseTags.get(each);
    const returning =
      tag && !books.phaseTags.has(each) && rolledBack ? Math.min(tag.cost ?? rolledBack, rolledBack) : 0;
    if (isLater(each) && kept !== null) costByPhase[each] = kept;
    if (returning) costByPhase[each] = -returning;
    if (!isLater(each)) staying.push(returning || (kept ?? tag?.cost ?? null));
  }
  const moved = sumKnown(Object.values(costByPhase));
  const summed = phase === null || staying.includes(null) ? null : (sumKnown(staying) ?? (phase === 0 ? 0 : null));
  const difference = before.cost === null || summed === null ? null : rounded(before.cost - summed);
  const cost = difference ?? moved;
  const tasks = phases
    .filter((each) => !isLater(each.phase))
    .map(
      (each) =>
        tasksDone(then.facts, each.phase, then.phaseTags.get(each.phase)) ||
        tasksDone(books.facts, each.phase, undefined),
    );
  return {
    before,
    after: {
      phase,
      tasks: phase === null ? null : (sumKnown(tasks) ?? (phase === 0 ? 0 : null)),
      cost: before.cost === null || cost === null ? null : rounded(before.cost - cost),
    },
    isLater,
    cost,
    costByPhase,
  };
}
