import type { CompassEvent } from '../../audit/compass-log';
import type { Context } from '../../context';
import { joinPath, parentOf } from '../../files/paths';
import { changesBetween, digestOf, fileIn, type Tree, type TreeChange } from '../../history/tree';
import type { VersionFacts } from '../../history/version';
import { type Action, check, type Plan } from '../../operations/plan';
import type { Step } from '../../operations/steps';
import { fileStep } from '../../operations/steps/file';
import type { SkillHistory } from '../history';
import { placeOf } from '../skill';
import { guardsFor } from './base';
import { collisionChecks, deadLinkChecks, renameChecks } from './checks';
import { fileLedger } from './file-ledger';
import { keepIgnored } from './keep-ignored';
import { type Ledger, openLedger } from './ledger';

export interface Replacement {
  /** The folder afterwards. Its bytes, and those of the folder now, must be saved already. */
  result: Tree;
  /** For the manifest's new version, if it has none with this content. */
  facts: VersionFacts;
  /** Where pruning stops when a file is removed, by name; the skill's folder otherwise. */
  keep?: Map<string, string>;
}

/**
 * Completes `draft` into a plan that replaces the skill's content: safety snapshot, files, manifest, SkillCompass's log.
 * Afterwards the manifest's `current_version` names an entry whose snapshot is the live SKILL.md.
 */
export function planReplacement(
  ctx: Context,
  history: SkillHistory,
  draft: Plan,
  { result, facts, keep }: Replacement,
): Plan {
  const { skill, live } = history;
  const changes = changesBetween(live.tree, result);
  if (changes.length === 0)
    return {
      ...draft,
      checks: [check('blocking', 'nothing-to-change', { version: draft.to.version ?? '' }), ...draft.checks],
    };

  const ledger = skill.alone ? fileLedger(ctx, history) : openLedger(ctx, history);
  const safety = recordSafety(history, ledger, changes);
  const from = draft.from.version === 'current' ? { ...draft.from, version: safety ?? null } : draft.from;
  const entry = fileIn(result, skill.entry);
  const improves = draft.action === 'skill.improve';
  const restored = (): string | undefined =>
    entry && !ledger.problem ? (ledger.holderOf(result, draft.to.version) ?? ledger.add(result, facts)) : undefined;
  const current = improves ? ledger.add(result, facts) : restored();
  const to = improves ? { ...draft.to, version: current ?? null } : draft.to;
  const records = ledger.close(current);
  const log = ledger.log(...logEvents({ ...draft, to }, from.version, entry?.hash ?? ''));
  const ignored = keepIgnored(ctx, history, changes);

  // A skill's manifest does not know of a captured edit either.
  const unsaved = skill.modifiedAt !== null && (!history.current || (!skill.alone && history.current.version.captured));
  const way = from.version
    ? check('passed', 'safety-copy', { version: from.version })
    : check('passed', 'restores-deleted', { path: placeOf(skill) || '.' });
  return {
    ...draft,
    from,
    to,
    checks: [
      ...collisionChecks(history, result, changes),
      ...draft.checks,
      ...(unsaved && !draft.undoes ? [check('warning', improves ? 'unsaved-kept' : 'untracked-modifications')] : []),
      ...(ledger.problem ? [{ level: 'warning' as const, ...ledger.problem }] : []),
      ...(skill.alone ? [] : [...deadLinkChecks(ctx, history, result), ...renameChecks(ctx, history, result)]),
      ...ignored.checks,
      ...log.checks,
      ...(records.last.length > 0 && skill.manifests.length === 0 ? [check('passed', 'manifest-begun')] : []),
      way,
    ],
    before: live.tree,
    changes,
    hashes: { before: digestOf(live.tree), after: digestOf(result) },
    steps: [
      ...records.first,
      ...ignored.steps,
      ...fileSteps(history, changes, keep, result.length === 0),
      ...records.last,
      ...log.steps,
    ],
    guards: guardsFor(history, changes),
    saves: records.saves,
    undoable: true,
  };
}

/** Makes sure that some version holds what is about to be replaced, and returns the id of any that it had to add. */
function recordSafety(
  { skill, live, rows, current }: SkillHistory,
  ledger: Ledger,
  changes: TreeChange[],
): string | undefined {
  if (live.tree.length === 0 || (skill.alone && current)) return undefined;
  const facts: VersionFacts = { origin: 'safety' };
  const matching = rows.filter((row) => row.matches).flatMap((row) => row.members);
  if (!current || !matching.some((version) => version.source === 'manifest')) return ledger.add(live.tree, facts);
  // The manifest has this SKILL.md, but perhaps not the files beside it.
  const held = matching.some((version) => digestOf(version.tree) === digestOf(live.tree));
  return held || changes.every((change) => change.name === skill.entry) ? undefined : ledger.addEdit(live.tree, facts);
}

/** Removals come first, so that a file can take a folder's place and the reverse. */
function fileSteps(
  { project, skill }: SkillHistory,
  changes: TreeChange[],
  keep: Replacement['keep'],
  emptied: boolean,
): Step[] {
  const step = ({ name, before, after }: TreeChange): Step =>
    fileStep(
      project.root,
      joinPath(skill.path, name),
      before,
      after,
      after
        ? undefined
        : (keep?.get(name) ??
            (skill.shared ? parentOf(joinPath(skill.path, name)) : emptied ? parentOf(skill.path) : skill.path)),
    );
  return [...changes.filter((change) => !change.after), ...changes.filter((change) => change.after)].map(step);
}

/** These sentences are part of SkillCompass's file format. An undo is not of type `rollback`, which its `undo-2x` rule counts. */
function logEvents({ action, to }: Plan, from: string | null, skillHash: string): [CompassEvent, CompassEvent] {
  const span = `from ${from ?? 'nothing'} to ${to.version ?? 'nothing'}`;
  const events: Partial<Record<Action, CompassEvent>> = {
    undo: { type: 'undo', severity: 'INFO', skillHash, message: `Undid a change, going ${span}` },
    'skill.improve': { type: 'improve', severity: 'INFO', skillHash, message: `Improved ${span}` },
  };
  const event = events[action] ?? { type: 'rollback', severity: 'WARN', skillHash, message: `Rolled back ${span}` };
  return [event, { type: 'undo', severity: 'INFO', skillHash, message: `The change ${span} was not completed` }];
}
