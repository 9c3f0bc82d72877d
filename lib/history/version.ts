import type { Notice } from '../errors';
import type { CaptureOrigin } from './captured';
import type { Tree } from './tree';

/** What a version speaks for: the main file alone, the files that git tracked, or the whole folder. */
export type Scope = 'entry' | 'tracked' | 'folder';

export type Source = 'manifest' | 'git' | 'edit';

export interface VersionFacts {
  author?: string | undefined;
  note?: string | undefined;
  trigger?: string | undefined;
  dimensions?: string[] | undefined;
  score?: number | undefined;
  verdict?: string | undefined;
  /** By `D1` to `D6`. */
  dimensionScores?: Record<string, number> | undefined;
  /** The model, where Backstep wrote the scores. */
  evaluator?: string | undefined;
  parent?: string | undefined;
  /** Why it was saved, where nobody asked for it: before an operation, in a recovery, by SkillCompass's hook, or as a capture. */
  origin?: 'safety' | 'rescue' | 'hook' | CaptureOrigin | undefined;
  /** The version that a rollback made this one from. */
  restoredFrom?: string | undefined;
  /** The newest commit's version when this was saved. Commit dates are too coarse, and too free, to order by alone. */
  follows?: string | undefined;
}

export interface Version {
  id: string;
  source: Source;
  time: number;
  scope: Scope;
  tree: Tree;
  facts: VersionFacts;
  /** Saved because it was seen, and not by a change that someone made through Backstep or git. */
  captured?: true;
  /** Why it cannot be restored. */
  problem?: Notice | undefined;
  /** What the user must be told before it is. */
  warning?: Notice | undefined;
}

/** Something with a history: a main file, and the folder around it. */
export interface Versioned {
  id: string;
  /** Absolute and real. */
  folder: string;
  /** The main file's name. */
  entry: string;
  /** The folder holds other things too, so only the main file and the files that it refers to belong. */
  shared: boolean;
  /** Of a shared folder, not even those: the main file is all. */
  alone?: true | undefined;
  /** Folders inside `folder` that have histories of their own. */
  nested: string[];
}
