import type { Notice } from '../errors';
import type { GitHistory } from '../history/git-versions';
import type { Versioned } from '../history/version';
import type { Project } from '../projects/project';
import type { SkillSummary } from './frontmatter';
import type { UnfollowedLink } from './links';
import type { Manifest } from './manifest/read';

/** An instruction file, such as CLAUDE.md, is of the kind `file`: a skill of one file, without a manifest or scores. */
export type Kind = 'skill' | 'file';

export interface Skill extends Versioned {
  kind: Kind;
  /** Its folder's name; of an instruction file, its path. */
  name: string;
  /** Its folder and its main file, relative to the project. */
  path: string;
  file: string;
  /** Where the main file was before it moved. */
  formerFiles: string[];
  /** The paths that lead to it, links unresolved. */
  via: string[];
  /** The Claude Code plugin that installed it. */
  plugin: string | null;
  /** When the main file was last written; null if it is gone. */
  modifiedAt: number | null;
  summary: SkillSummary | null;
  findings: Notice[];
  git: GitHistory | null;
  /** The first is the one that Backstep writes. */
  manifests: Manifest[];
  /** Manifests that could be this skill's or a namesake's. */
  disputed: Manifest[];
}

export interface Catalog {
  project: Project;
  skills: Skill[];
  /** The real folders in which another could appear. */
  folders: Set<string>;
  links: UnfollowedLink[];
  problems: Notice[];
}

/** The path by which a user knows it: a skill's folder, or an instruction file. */
export function placeOf(skill: Skill): string {
  return skill.alone ? skill.file : skill.path;
}
