import type { Notice } from '../errors';
import type { Row } from '../history/timeline';
import { contentDigest, digestOf } from '../history/tree';
import type { Scope, Source, VersionFacts } from '../history/version';
import type { Action } from '../operations/plan';
import { type SkillHistory, whyNoRollback } from './history';
import { factsOf, type SkillFacts } from './list';
import type { Skill } from './skill';

export interface TimelineVersion {
  /** Counts from 1, oldest first. */
  row: number;
  id: string;
  /** The other ids of the same content in this row. */
  aliases: string[];
  source: Source;
  scope: Scope;
  time: number;
  current: boolean;
  /** Restoring it would change nothing. */
  matches: boolean;
  files: number;
  score: number | null;
  verdict: string | null;
  /** The model, where Backstep wrote the score. */
  evaluator: string | null;
  trigger: string | null;
  dimensions: string[];
  author: string | null;
  note: string | null;
  origin: NonNullable<VersionFacts['origin']> | null;
  restoredFrom: string | null;
  /** Someone has marked its content known good. */
  good: { note: string | null; by: string } | null;
  problem: Notice | null;
  warning: Notice | null;
}

export interface TimelineEvent {
  operation: string;
  action: Action;
  from: string | null;
  to: string | null;
  time: number;
  actor: string;
  reason: string | null;
  undone: boolean;
  /** The row that it follows; 0 if it comes before all. */
  afterRow: number;
}

export interface Timeline {
  skill: SkillFacts;
  /** Oldest first, both. */
  versions: TimelineVersion[];
  events: TimelineEvent[];
  /** When the folder got changes that no version holds; null if it has none. */
  modifiedAt: number | null;
  /** The version before the current one that a rollback would go to. */
  previous: string | null;
  canSnapshot: boolean;
  /** Why there is nothing to roll back to. */
  empty: Notice | null;
  problems: Notice[];
  /** Manifest folders that could be this skill's or a namesake's. */
  disputed: string[];
}

/** The actions that are the author of the version that they end in. */
const MAKERS: Action[] = ['skill.snapshot', 'skill.improve', 'skill.evaluate'];

export function timelineOf(history: SkillHistory): Timeline {
  const { project, skill, rows, current, live } = history;
  const facts = factsOf(project, skill);
  const versions = rows.map((row, at) => describeRow(history, row, at + 1));
  const problems = [...history.problems, ...(live.problem ? [live.problem] : [])];
  return {
    skill: {
      ...facts,
      findings: facts.findings.filter((finding) => !problems.some((problem) => problem.code === finding.code)),
    },
    versions,
    events: eventsOf(history),
    modifiedAt: current || live.problem || skill.modifiedAt === null ? null : Math.round(skill.modifiedAt),
    previous: previousOf(history),
    canSnapshot: !facts.deleted && !live.problem && !snapshotOfLive(history),
    empty: whyNoRollback(history),
    problems,
    disputed: skill.disputed.map((manifest) => manifest.folder),
  };
}

export function previousOf({ rows, current, skill }: SkillHistory): string | null {
  // The version before a restored one is the one before its original, not the one that it was restored to get away from.
  const original =
    current &&
    (rows.find((row) => row.members.some((version) => version.id === current.version.facts.restoredFrom)) ?? current);
  const earlier = rows.slice(0, original && rows.indexOf(original));
  const choices = earlier.filter((row) => !row.matches && !row.version.problem);
  const elsewhere = seenOnOtherBranches(choices, skill);
  return (
    (choices.findLast(({ version }) => !version.captured || !elsewhere.has(digestOf(version.tree))) ?? choices.at(-1))
      ?.version.id ?? null
  );
}

/** The digests of what was captured on top of a commit that this branch lacks. */
function seenOnOtherBranches(rows: Row[], { git }: Skill): Set<string> {
  const captures = rows.flatMap((row) => row.members).filter(({ captured, facts }) => captured && facts.follows);
  const here = new Set(captures.length > 0 ? git?.index.commits.map(({ id }) => `git:${id.slice(0, 7)}`) : []);
  return new Set(captures.flatMap(({ facts, tree }) => (here.has(facts.follows ?? '') ? [] : digestOf(tree))));
}

export type VersionChoice = Pick<TimelineVersion, 'id' | 'time' | 'current' | 'note' | 'origin' | 'restoredFrom'>;

/** What can be compared, newest first. Changes that no version holds are `current`. */
export function versionChoices(history: SkillHistory): VersionChoice[] {
  const { rows, current, skill } = history;
  const choices = rows.flatMap((row) => {
    const { id, time, note, origin, restoredFrom } = describeRow(history, row, 0);
    return row.version.problem ? [] : [{ id, time, current: row.current, note, origin, restoredFrom }];
  });
  const unsaved = {
    id: 'current',
    time: skill.modifiedAt ?? 0,
    current: true,
    note: null,
    origin: null,
    restoredFrom: null,
  };
  return [...choices, ...(current || skill.modifiedAt === null ? [] : [unsaved])].reverse();
}

/** What the skill held before it held this: where the latest operation came from, if its result is still there. */
export function previouslyActive(history: SkillHistory): string | null {
  const last = history.operations.findLast(({ plan }) => plan.undoable)?.plan;
  const left = last?.hashes.after === digestOf(history.live.tree) && last.from.version;
  const row = history.rows.find(({ members }) => members.some(({ id }) => id === left));
  return left && row && !row.matches && !row.version.problem ? left : previousOf(history);
}

/** The manifest version that is current and holds the whole folder as it is. */
export function snapshotOfLive({ current, live }: SkillHistory): string | undefined {
  const digest = digestOf(live.tree);
  return current?.members.find((version) => version.source === 'manifest' && digestOf(version.tree) === digest)?.id;
}

/** Each fact comes from the version that names the row, else from the first of its equals that knows it. */
export function describeRow(
  { operations, marks, skill }: SkillHistory,
  { version, members, time, current, matches }: Row,
  row: number,
): TimelineVersion {
  const known = [version, ...members.filter((member) => !member.captured)].map((member) => member.facts);
  const mark = marks.get(contentDigest(skill, version.tree));
  const fact = <K extends keyof VersionFacts>(key: K): NonNullable<VersionFacts[K]> | null =>
    known.find((facts) => facts[key] !== undefined)?.[key] ?? null;
  const made = operations.find(
    ({ plan }) =>
      MAKERS.includes(plan.action) &&
      plan.saves.some(({ name }) => name === version.id) &&
      plan.to.version === version.id,
  )?.attempt;
  const isNamedByEvent = (id: string): boolean =>
    operations.some(({ plan }) => [plan.from.version, plan.to.version].includes(id));
  return {
    row,
    id: version.id,
    aliases: members
      .filter((member) => member !== version && (!member.captured || isNamedByEvent(member.id)))
      .map((member) => member.id),
    source: version.source,
    scope: version.scope,
    time: Math.round(time),
    current,
    matches,
    files: version.tree.length,
    score: fact('score'),
    verdict: fact('verdict'),
    evaluator: fact('evaluator'),
    trigger: fact('trigger'),
    dimensions: fact('dimensions') ?? [],
    author: fact('author') ?? made?.actor.name ?? null,
    note: made?.reason ?? fact('note'),
    origin: fact('origin'),
    restoredFrom: fact('restoredFrom'),
    good: mark ? { note: mark.reason, by: mark.actor.name } : null,
    problem: version.problem ?? null,
    warning: version.warning ?? null,
  };
}

function eventsOf({ operations, rows }: SkillHistory): TimelineEvent[] {
  let afterRow = 0;
  return operations.flatMap(({ plan, attempt, undoneBy }) => {
    if (!attempt || !plan.undoable) return [];
    // A version that the operation itself made of its result comes after it, though it was dated at the preview.
    const made = plan.saves.filter((saved) => saved.facts.origin !== 'safety').map((saved) => saved.name);
    const result = rows.findIndex((row) => made.includes(row.members[0]?.id ?? ''));
    afterRow = Math.max(afterRow, result >= 0 ? result : rows.findLastIndex((row) => row.time <= attempt.time) + 1);
    const { time, actor, reason } = attempt;
    return [
      {
        operation: plan.id,
        action: plan.action,
        from: plan.from.version,
        to: plan.to.version,
        time,
        actor: actor.name,
        reason,
        undone: undoneBy !== null,
        afterRow,
      },
    ];
  });
}
