import { type OperationRow, selectDoneForSubject } from '@/db/queries/operations';
import { selectSavedVersions } from '@/db/queries/saved-versions';
import type { Context } from '../context';
import { BackstepError, type Notice, noticeOf } from '../errors';
import { gitVersionAt, gitVersions } from '../history/git-versions';
import { readLive } from '../history/live';
import { type Present, presentOf } from '../history/restore';
import { buildRows, interleave, type Row } from '../history/timeline';
import type { Version, Versioned } from '../history/version';
import type { Project } from '../projects/project';
import { type RecordedVersions, recordedVersions } from './manifest/versions';
import type { Catalog, Skill } from './skill';

/** A skill's past and present: what its timeline and its plans are made from. */
export interface SkillHistory extends Present {
  project: Project;
  catalog: Catalog;
  skill: Skill;
  /** Oldest first. */
  rows: Row[];
  /** Undefined when the skill is deleted, or has changes that no version holds. */
  current: Row | undefined;
  recorded: RecordedVersions;
  newestCommit: string | undefined;
  /** Those that were completed, oldest first. */
  operations: OperationRow[];
  /** Sources that could not be read. */
  problems: Notice[];
}

export async function readHistory(ctx: Context, catalog: Catalog, skill: Skill): Promise<SkillHistory> {
  const { project } = catalog;
  const subject: Versioned = {
    id: skill.id,
    folder: skill.folder,
    entry: skill.entry,
    shared: skill.shared,
    nested: skill.nested,
  };
  const problems = skill.manifests.flatMap((manifest) => manifest.problem ?? []);
  const live = await readLive(ctx, subject, skill.git?.repo ?? null);
  let commits: Version[] = [];
  try {
    if (skill.git) commits = await gitVersions(ctx, subject, skill.git, live);
  } catch (error) {
    problems.push(noticeOf(error));
  }
  const recorded = recordedVersions(ctx, project, skill, selectSavedVersions(ctx.db, skill.id));
  const operations = selectDoneForSubject(ctx.db, skill.id);
  const present = presentOf(subject, live, commits);
  const rows = buildRows(present, interleave([commits, ...recorded.sources]), {
    preferred: recorded.written.findLast(({ name }) => name === skill.manifests[0]?.current)?.version,
    lastResult: operations.at(-1)?.plan.hashes.after,
  });
  return {
    ...present,
    project,
    catalog,
    skill,
    rows,
    current: rows.find((row) => row.current),
    recorded,
    newestCommit: commits.at(-1)?.id,
    operations,
    problems,
  };
}

/** `VERSION` is an id on the timeline, `current`, `current~3`, or any git revision. */
export async function findVersion(ctx: Context, history: SkillHistory, name: string): Promise<Version> {
  const { rows, skill } = history;
  const back = /^current(?:~(\d*))?$/.exec(name);
  const members = rows.flatMap((row) => row.members);
  let version = members.find((each) => each.id === name) ?? members.find((each) => `v${each.id}` === name);
  if (back) {
    const steps = back[1] === '' ? 1 : Number(back[1] ?? 0);
    version = rows[(history.current ? rows.indexOf(history.current) : rows.length) - steps]?.version;
  } else if (!version && skill.git) {
    const found = await gitVersionAt(ctx, history.subject, skill.git, history.live, name.replace(/^git:/, ''));
    version = members.find((each) => each.id === found?.id) ?? found ?? undefined;
  }
  if (!version)
    throw new BackstepError('version-not-found', { identifier: `${skill.name}@${name}`, missing: 'version' });
  return version;
}

/** Why there is nothing to choose from. */
export function whyNoRollback({ rows, skill }: SkillHistory): Notice | null {
  if (rows.length === 0) return { code: 'no-history', params: { name: skill.name } };
  return rows.length === 1 && rows[0]?.current ? { code: 'single-version', params: {} } : null;
}
