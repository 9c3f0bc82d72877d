import type { Notice } from '../errors';
import type { GitHistory } from '../history/git-versions';
import type { Versioned } from '../history/version';
import type { Project } from '../projects/project';
import type { SkillSummary } from './frontmatter';
import type { UnfollowedLink } from './links';
import type { Manifest } from './manifest/read';

export interface Skill extends Versioned {
  /** Its folder's name. */
  name: string;
  /** Its folder and its main file, relative to the project. */
  path: string;
  file: string;
  /** Where the main file was before it moved. */
  formerFiles: string[];
  /** The paths that lead to it, links unresolved. */
  via: string[];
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
  links: UnfollowedLink[];
  problems: Notice[];
}
