import type { Context } from '@/lib/context';
import type { Project } from '@/lib/projects/project';
import type { Generator } from './data';
import type { Row } from './measure';

/** What every group of rows is given. */
export interface Bench {
  ctx: Context;
  env: NodeJS.ProcessEnv;
  project: Project;
  /** 1 for the usual size, 10 for ten times it. */
  scale: number;
  random: Generator;
}

export type Group = (bench: Bench) => AsyncGenerator<Row>;
