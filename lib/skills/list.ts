import path from 'node:path';
import { selectLatestCapture } from '@/db/queries/captures';
import { selectSavedSkillVersions } from '@/db/queries/saved-versions';
import { maxOf, unique } from '../collections';
import type { Context } from '../context';
import type { Notice } from '../errors';
import { ancestorsOf, relativeTo } from '../files/paths';
import { statOf } from '../files/read';
import { changedFiles, type Repo } from '../git/repo';
import { coveringPathspecs } from '../history/git-index';
import { isBookkeeping } from '../history/live';
import { fileIn } from '../history/tree';
import type { Version } from '../history/version';
import type { Project } from '../projects/project';
import { agentsInstructedBy, agentsReading } from './agents';
import { catalogOf } from './catalogs';
import { isInPlugin } from './instructions/places';
import type { UnfollowedLink } from './links';
import { recordedVersions } from './manifest/versions';
import { type Catalog, type Kind, placeOf, type Skill } from './skill';

export interface SkillFacts {
  kind: Kind;
  id: string;
  name: string;
  path: string;
  description: string | null;
  agents: string[];
  plugin: string | null;
  /** The links that lead to an instruction file. */
  links: string[];
  deleted: boolean;
  findings: Notice[];
}

export interface SkillItem extends SkillFacts {
  changedAt: number;
  /** Who made the latest change, where a commit says. */
  author: string | null;
  /** Of the manifest version whose SKILL.md is the live one. */
  version: string | null;
  score: number | null;
  verdict: string | null;
}

export interface SkillList {
  /** Latest change first. */
  skills: SkillItem[];
  links: UnfollowedLink[];
  problems: Notice[];
}

function agentsOf({ root, personal }: Project, { plugin, alone, file, via }: Skill): string[] {
  if (plugin) return ['Claude Code'];
  const agents = alone ? agentsInstructedBy(via) : agentsReading(via, personal);
  const asPlugin = !agents.includes('Claude Code') && isInPlugin(root, file, alone ? undefined : ['skills']);
  return asPlugin ? ['Claude Code', ...agents] : agents;
}

export function factsOf(project: Project, skill: Skill): SkillFacts {
  return {
    kind: skill.kind,
    id: skill.id,
    name: skill.name,
    path: placeOf(skill),
    description: skill.summary?.description ?? null,
    agents: agentsOf(project, skill),
    plugin: skill.plugin,
    links: skill.alone ? skill.via.filter((each) => each !== skill.name) : [],
    deleted: skill.modifiedAt === null,
    findings: [...skill.findings, ...skill.manifests.flatMap((manifest) => manifest.problem ?? [])],
  };
}

export async function listSkills(ctx: Context, project: Project, kind: Kind = 'skill'): Promise<SkillList> {
  return listOf(ctx, await catalogOf(ctx, project, kind));
}

export async function listOf(ctx: Context, { project, skills, links, problems }: Catalog): Promise<SkillList> {
  const uncommitted = await uncommittedTimes(ctx, skills);
  const saved = Map.groupBy(selectSavedSkillVersions(ctx.db, project.id), (row) => row.subjectId);
  const items = skills.map((skill): SkillItem => {
    const versions = recordedVersions(ctx, project, skill, saved.get(skill.id) ?? []).sources.flat();
    const live = liveVersion(skill, versions);
    const commit = skill.git?.lineage && skill.git.index.commits[skill.git.lineage.last];
    // A checkout stamps every file with its own time, so a file's time counts only where git does not vouch for it.
    const edited = commit ? (uncommitted.get(skill) ?? 0) : (skill.modifiedAt ?? 0);
    const changedAt =
      Math.max(commit?.time ?? 0, edited) ||
      maxOf(
        versions.map((version) => version.time),
        selectLatestCapture(ctx.db, skill.id)?.time ?? 0,
      );
    return {
      ...factsOf(project, skill),
      changedAt: Math.round(changedAt),
      author: commit && commit.time === changedAt ? commit.author : null,
      version: live?.id ?? null,
      score: live?.facts.score ?? null,
      verdict: live?.facts.verdict ?? null,
    };
  });
  return { skills: items.sort((a, b) => b.changedAt - a.changedAt || a.name.localeCompare(b.name)), links, problems };
}

function liveVersion(skill: Skill, versions: Version[]): Version | undefined {
  if (skill.modifiedAt === null) return undefined;
  const same = versions.filter(
    (version) => version.source === 'manifest' && fileIn(version.tree, skill.entry)?.hash === skill.summary?.hash,
  );
  return same.find((version) => version.id === skill.manifests[0]?.current) ?? same.at(-1);
}

/** For each skill with uncommitted changes, when the latest was made. */
async function uncommittedTimes(ctx: Context, skills: Skill[]): Promise<Map<Skill, number>> {
  const times = new Map<Skill, number>();
  const repos = Map.groupBy(skills, (skill) => skill.git?.lineage && skill.git.repo);
  const readRepo = async ([repo, members]: [Repo | undefined, Skill[]]): Promise<void> => {
    if (!repo) return;
    const owners = new Map(
      members.map((skill) => [
        relativeTo(repo.root, skill.shared ? path.join(skill.folder, skill.entry) : skill.folder),
        skill,
      ]),
    );
    const files = await changedFiles(ctx, repo, coveringPathspecs(unique(owners.keys()))).catch(() => []);
    for (const file of files.filter((each) => !isBookkeeping(each))) {
      const places = [file, ...ancestorsOf(file)];
      const skill = places.map((place) => owners.get(place)).find(Boolean);
      // A removed file's time is that of the nearest folder left.
      const time = skill && places.map((place) => statOf(path.join(repo.root, place))).find(Boolean)?.mtimeMs;
      if (skill && time) times.set(skill, Math.max(time, times.get(skill) ?? 0));
    }
  };
  await Promise.all([...repos].map(readRepo));
  return times;
}
