import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { transaction } from '@/db/open';
import type { Context } from '../../context';
import { joinPath } from '../../files/paths';
import { saveFile } from '../../history/contents';
import { digestOf, type Tree, type TreeChange } from '../../history/tree';
import type { Version } from '../../history/version';
import { type Guard, listingGuard } from '../../operations/guards';
import type { Action, Plan, Side } from '../../operations/plan';
import type { SkillHistory } from '../history';
import { describeRow } from '../timeline';

/** A plan that does nothing yet. */
export function emptyPlan(history: SkillHistory, action: Action): Plan {
  const { project, skill, live } = history;
  const digest = digestOf(live.tree);
  return {
    id: randomUUID(),
    projectId: project.id,
    action,
    subject: { kind: skill.kind, id: skill.id, name: skill.name, path: skill.path },
    from: history.current
      ? sideOf(history, history.current.version)
      : { version: skill.modifiedAt === null ? null : 'current' },
    to: { version: null },
    checks: [],
    before: live.tree,
    changes: [],
    kept: [],
    hashes: { before: digest, after: digest },
    steps: [],
    guards: [],
    saves: [],
    undoable: false,
  };
}

export function sideOf(history: SkillHistory, version: Version): Side {
  const row = history.rows.find((each) => each.members.includes(version));
  const { time, note, score, verdict } = row ? describeRow(history, row, 0) : { ...version.facts, time: version.time };
  return {
    version: version.id,
    time,
    note: note ?? undefined,
    score: score ?? undefined,
    verdict: verdict ?? undefined,
  };
}

/** Saves the bytes of the folder as it is, for the preview to show and for the versions that the plan records. */
export function saveLive(ctx: Context, { skill }: SkillHistory, tree: Tree): void {
  transaction(ctx.db, () => {
    for (const file of tree) saveFile(ctx, path.join(skill.folder, file.name), file.hash);
  });
}

/** The plan goes stale if a file that it does not touch changes, appears or goes. */
export function guardsFor({ project, skill, live }: SkillHistory, changes: TreeChange[]): Guard[] {
  const changed = new Set(changes.map((change) => change.name));
  const files = live.tree.filter((file) => !changed.has(file.name));
  return [
    ...files.map(({ name, ...state }): Guard => ({ kind: 'file', path: joinPath(skill.path, name), state })),
    ...live.folders.map((folder) => listingGuard(project.root, joinPath(skill.path, folder))),
  ];
}
