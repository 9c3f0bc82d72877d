import type { Messages } from '@/messages';
import type { Params } from '../errors';
import type { Dimension } from './dimensions';

export type Rule = keyof Messages['findings'];

/** The first four are for security, the rest for every other dimension. */
export type Severity = 'critical' | 'high' | 'medium' | 'low' | 'error' | 'warning' | 'info';

/** One reason why a skill lost points. Like a notice, it becomes a sentence only where it is shown. */
export interface Finding {
  dimension: Dimension;
  rule: Rule;
  params: Params;
  severity: Severity;
  /** What it takes from its dimension, in tenths of a point. */
  cost: number;
  /** Relative to the skill's folder. */
  file: string;
  /** Counts from 1. */
  line: number;
  /** The same for the same problem in another version, wherever its line has moved to. Unique within one skill. */
  key: string;
}

/** A skill's files at one moment, wherever they came from. */
export interface SkillContent {
  /** The name of its folder; null for a text that has none. */
  folder: string | null;
  /** The main file's name. */
  entry: string;
  files: { name: string; bytes: Buffer; link: boolean }[];
  /** Paths that exist beside `files` but were not read. Null where nothing is known of the folder. */
  others: string[] | null;
}
