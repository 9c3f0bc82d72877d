import { randomUUID } from 'node:crypto';
import { shareable } from '../audit/entry';
import { sha256 } from '../files/hash';
import { joinPath } from '../files/paths';
import type { Project } from '../projects/project';
import { type Action, type Affected, check, firstBlocker, type Plan, type Subject } from './plan';
import { undoActionFor } from './undo';

// Plans for several subjects, carried out as one operation with one undo.

export interface PartsDetails {
  kind: 'parts';
  parts: Pick<Plan, 'subject' | 'from' | 'to' | 'details'>[];
}

export function wholeProject({ id, name }: Pick<Project, 'id' | 'name'>): Subject {
  return { kind: 'project', id: `project:${id}`, name, path: '' };
}

export function combine(project: Project, action: Action, sides: Pick<Plan, 'from' | 'to'>, given: Plan[]): Plan {
  const id = randomUUID();
  const parts = given.map((part) => asPartOf(id, part, given));
  // Two parts may both create the same folder's `.gitignore`, which is then done once. Any other overlap is refused.
  const steps = [...new Map(parts.flatMap((part) => part.steps).map((step) => [JSON.stringify(step), step])).values()];
  const writes = Map.groupBy(
    steps.filter((step) => step.kind === 'file'),
    (step) => step.path,
  );
  const contested = [...writes].find(([, same]) => same.length > 1)?.[0];
  const digest = (side: 'before' | 'after'): string => sha256(parts.map((part) => part.hashes[side]).join());
  return {
    id,
    projectId: project.id,
    action,
    subject: wholeProject(project),
    ...sides,
    checks: [
      ...(parts.length === 0 ? [check('blocking', 'nothing-ticked')] : []),
      ...(contested ? [check('blocking', 'parts-overlap', { path: contested })] : []),
      ...parts.flatMap(({ checks, subject }) =>
        checks
          .filter(({ level, code }) => level !== 'passed' && code !== 'untracked-modifications')
          .map(({ fix: _, otherFix: __, ...each }) => ({ ...each, about: subject.name })),
      ),
      ...parts.flatMap(({ checks }) => checks.filter(({ code }) => code === 'manifest-begun')).slice(0, 1),
      check('passed', 'one-undo'),
    ],
    affects: affectedBy(parts),
    before: [],
    changes: parts.flatMap(({ changes, subject }) =>
      changes.map((change) => ({ ...change, name: pathOf(subject, change.name) })),
    ),
    kept: [],
    hashes: { before: digest('before'), after: digest('after') },
    steps,
    guards: parts.flatMap((part) => part.guards),
    saves: parts.flatMap((part) => part.saves),
    undoable: true,
    details: { kind: 'parts', parts: parts.map(({ subject, from, to, details }) => ({ subject, from, to, details })) },
    parts: parts.map((part) => ({ ...part, guards: [], checks: [] })),
  };
}

function affectedBy(parts: Plan[]): Affected {
  const subjects = parts.map((part) => shareable(part.subject));
  return {
    skills: subjects.flatMap(({ kind, name, path }) => (kind === 'skill' ? [path || name] : [])),
    rules: subjects.flatMap(({ kind, name }) => (kind === 'skill' ? [] : [name])),
  };
}

/** A rule's plan names its files from the project, and a skill's from its own folder. */
function pathOf(subject: Subject, name: string): string {
  return subject.kind === 'rule' ? name : joinPath(subject.path, name);
}

/** What a part keyed by its own id is keyed by the operation's, and a file that is a part itself is written by no other. */
function asPartOf(id: string, plan: Plan, all: Plan[]): Plan {
  const part = JSON.parse(JSON.stringify(plan).replaceAll(plan.id, id)) as Plan;
  if (part.subject.kind !== 'rule') return part;
  const taken = all
    .filter(({ subject }) => subject.kind === 'file')
    .flatMap(({ steps }) => steps.map((step) => step.path));
  return {
    ...part,
    steps: part.steps.filter((step) => step.kind !== 'file' || !taken.includes(step.path)),
    changes: part.changes.filter(({ name }) => !taken.includes(name)),
  };
}

export async function undoParts(project: Project, done: Plan, undo: (part: Plan) => Promise<Plan>): Promise<Plan> {
  const parts: Plan[] = [];
  for (const part of done.parts ?? []) parts.push(await undo({ ...part, id: done.id }));
  // What someone has put back already does not stand in the way of the rest.
  const needed = parts.filter(
    (part) => !['nothing-to-change', 'rule-undo-idle'].includes(firstBlocker(part)?.code ?? ''),
  );
  const sides = { from: done.to, to: done.from };
  return { ...combine(project, undoActionFor(done), sides, needed.length > 0 ? needed : parts), undoes: done.id };
}
