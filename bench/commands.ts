import { execFileSync } from 'node:child_process';
import path from 'node:path';
import type { Project } from '@/lib/projects/project';
import type { Bench } from './bench';
import { BUSY_SKILL } from './data';
import { median, timed } from './measure';
import { BIN } from './servers';
import type { Row } from './table';

/** Times a whole command, against bare `node`. */
export async function commandRow(
  { env }: Pick<Bench, 'env'>,
  project: Project,
  command: string,
  argsOf: (run: number) => string[] = () => [],
  envOf: (run: number) => object = () => ({}),
): Promise<Row> {
  const node = (args: string[], more = {}): Promise<number> =>
    timed(() => execFileSync(process.execPath, args, { env: { ...env, ...more }, maxBuffer: 2 ** 28 }));
  return {
    work: `\`${command}\``,
    ours: await median((run) => node([BIN, '-C', project.root, ...command.split(' '), ...argsOf(run)], envOf(run))),
    floor: await median(() => node(['-e', ''])),
  };
}

export async function* commandRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, project } = bench;
  const newHome = (run: number): object => ({ BACKSTEP_HOME: path.join(ctx.dataDir, `first-sight-${run}`) });
  const first = await commandRow(bench, project, 'skill list', undefined, newHome);
  yield { ...first, work: `${first.work}, first sight of the project` };
  yield await commandRow(bench, project, 'skill list');
  yield { ...(await commandRow(bench, project, 'skill history', () => [BUSY_SKILL])), target: { within: 6 } };
  yield await commandRow(bench, project, 'skill compare', () => [`${BUSY_SKILL}@HEAD~5`, `${BUSY_SKILL}@current`]);
  yield await commandRow(bench, project, 'skill eval', () => [BUSY_SKILL]);
  yield await commandRow(bench, project, 'skill rollback', (run) => [BUSY_SKILL, '--to', `HEAD~${20 + run}`, '--yes']);
  yield await commandRow(bench, project, 'undo', () => ['--yes']);
  yield await commandRow(bench, project, 'file list');
}
