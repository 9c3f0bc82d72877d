import type { Context } from '@/lib/context';
import type { Project } from '@/lib/projects/project';
import type { Generator } from './data';
import type { MlflowFigures } from './peers/mlflow';
import type { UngitFigures } from './peers/ungit';
import type { Row } from './table';

/** What every group of rows is given. */
export interface Bench {
  ctx: Context;
  env: NodeJS.ProcessEnv;
  project: Project;
  /** 1 for the usual size, 10 for ten times it. */
  scale: number;
  random: Generator;
  /** The folder of a repository with files, commits and tags, but no skills. */
  repository: () => Promise<string>;
  /** Where MLflow, ungit and diff2html are installed, if they are to run. */
  peers: string | undefined;
  /** A checkout of SkillCompass, if it is to run. */
  skillCompass: string | undefined;
  mlflow: () => Promise<Partial<MlflowFigures>>;
  ungit: () => Promise<Partial<UngitFigures>>;
}

export type Group = (bench: Bench) => AsyncGenerator<Row>;
