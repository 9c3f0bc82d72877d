import path from 'node:path';
import { only } from '../../collections';
import type { Context } from '../../context';
import { BackstepError, type Notice, noticeOf } from '../../errors';
import { ancestorsOf, baseName, isInside, parentOf, relativeTo } from '../../files/paths';
import { type BranchChanges, changesSince } from '../../git/pull-request';
import { findRepoRoot, openRepo, type Repo } from '../../git/repo';
import { gitVersionAt } from '../../history/git-versions';
import { digestOf } from '../../history/tree';
import type { Project } from '../../projects/project';
import {
  compareFindings,
  compareRatings,
  type DimensionChange,
  type ScoreChange,
  significantDrops,
} from '../../scoring/comparison';
import { isSerious } from '../../scoring/dimensions';
import { type Rating, ratingOf } from '../../scoring/evaluation';
import type { Finding } from '../../scoring/finding';
import { readCatalog } from '../catalog';
import { readHistory, type SkillHistory } from '../history';
import { isSkillFile } from '../scan';
import type { Skill } from '../skill';
import { currentEdition, type Edition, versionEditions } from './edition';
import { openScorer, type Scorer } from './scorer';

export interface CheckedSkill {
  name: string;
  path: string;
  change: 'added' | 'changed' | 'renamed';
  /** Where a renamed skill's main file was, in the repository. */
  formerFile: string | null;
  passed: boolean;
  /** Null where it could not be checked, which fails it. */
  rating: Rating | null;
  problem: Notice | null;
  /** Null for an added skill. */
  scores: ScoreChange | null;
  /** What fails it. */
  findings: Finding[];
  drops: DimensionChange[];
  /** New findings that do not fail it. */
  minor: Finding[];
}

export interface GateResult {
  base: string;
  fork: string;
  passed: boolean;
  skills: CheckedSkill[];
  /** The folders of the skills that the branch removes. */
  deleted: string[];
}

/** Holds each skill that the branch touches against itself at the fork. Only the built-in checks are used, so a run can be repeated. */
export async function checkAgainst(ctx: Context, project: Project, base: string): Promise<GateResult> {
  const root = findRepoRoot(project.root);
  if (!root) throw new BackstepError('no-repository', { path: project.root });
  const repo = await openRepo(ctx, root);
  const [changes, catalog] = await Promise.all([changesSince(ctx, repo, base), readCatalog(ctx, project)]);
  const touched = new Set([...changes.paths, ...changes.deleted].flatMap(ancestorsOf));
  const candidates = catalog.skills.filter(
    (skill) =>
      skill.modifiedAt !== null && findRepoRoot(skill.folder) === root && touched.has(relativeTo(root, skill.folder)),
  );
  const scorer = await openScorer(ctx, catalog);
  const skills: CheckedSkill[] = [];
  for (const skill of candidates) {
    const checked = await checkSkill(ctx, scorer, await readHistory(ctx, catalog, skill), repo, changes);
    if (checked) skills.push(checked);
  }
  const deleted = changes.deleted
    .filter((file) => isSkillFile(baseName(file)) && !skills.some(({ formerFile }) => formerFile === file))
    .map((file) => path.join(root, parentOf(file)))
    .filter((folder) => isInside(project.root, folder))
    .map((folder) => relativeTo(project.root, folder));
  return { base, fork: changes.fork, passed: skills.every(({ passed }) => passed), skills, deleted };
}

async function checkSkill(
  ctx: Context,
  scorer: Scorer,
  history: SkillHistory,
  repo: Repo,
  changes: BranchChanges,
): Promise<CheckedSkill | null> {
  const { skill } = history;
  const unchecked: CheckedSkill = {
    name: skill.name,
    path: skill.path,
    change: 'changed',
    formerFile: null,
    passed: false,
    rating: null,
    problem: null,
    scores: null,
    findings: [],
    drops: [],
    minor: [],
  };
  try {
    const now = currentEdition(history);
    const then = await atFork(ctx, history, repo, changes);
    const formerFile = then?.formerFile ?? null;
    if (then && !formerFile && digestOf(then.edition.tree) === digestOf(now.tree)) return null;
    const [before, after] = [then && (await scorer.check(then.edition)), await scorer.check(now)];
    const scores = before && compareRatings(before, after);
    const appeared = compareFindings(before?.findings ?? [], after.findings).filter(
      (each) => each.change === 'appeared',
    );
    const findings = appeared.filter(isSerious);
    const drops = scores ? significantDrops(scores) : [];
    const change = then ? (formerFile ? 'renamed' : 'changed') : 'added';
    return {
      ...unchecked,
      change,
      formerFile,
      passed: findings.length + drops.length === 0,
      rating: ratingOf(after),
      scores,
      findings,
      drops,
      minor: appeared.filter((each) => !isSerious(each)),
    };
  } catch (error) {
    return { ...unchecked, problem: noticeOf(error) };
  }
}

/** The skill at the fork: in its own place, else where git or its name says that it was moved from. */
async function atFork(
  ctx: Context,
  history: SkillHistory,
  repo: Repo,
  changes: BranchChanges,
): Promise<{ edition: Edition; formerFile: string | null } | null> {
  const { skill, live } = history;
  const today = relativeTo(repo.root, path.join(skill.folder, skill.entry));
  if (!skill.git) throw new BackstepError('no-repository', { path: skill.folder });
  for (const file of [today, ...formerPlaces(skill, today, changes)]) {
    const lineage = { spans: [{ from: 0, file }], file, oid: '', last: 0 };
    const version = await gitVersionAt(ctx, skill, { ...skill.git, lineage }, live, changes.fork);
    const [edition] = version ? versionEditions(ctx, history, [version]) : [];
    if (edition)
      return {
        edition: { ...edition, folder: baseName(parentOf(file)) || skill.name },
        formerFile: file === today ? null : file,
      };
  }
  return null;
}

function formerPlaces(skill: Skill, today: string, { renamedFrom, deleted }: BranchChanges): string[] {
  const gone = deleted.filter((file) => isSkillFile(baseName(file)));
  const traced = skill.git?.lineage?.spans.map(({ file }) => file).filter((file) => gone.includes(file)) ?? [];
  const namesake = only(gone.filter((file) => [skill.name, skill.summary?.name].includes(baseName(parentOf(file)))));
  return [renamedFrom.get(today), ...traced, namesake].filter((file) => file !== undefined);
}
