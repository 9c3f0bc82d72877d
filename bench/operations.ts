import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { replaceFile, syncFolder } from '@/lib/files/write';
import { confirm } from '@/lib/operations/confirm';
import { makePlan } from '@/lib/plans';
import { historyByName } from '@/lib/skills/find';
import type { Bench } from './bench';
import { BUSY_SKILL } from './data';
import { median, type Row, timed } from './measure';

export async function* rollbackRows({ ctx, project }: Bench): AsyncGenerator<Row> {
  const { skill, rows } = await historyByName(ctx, project, BUSY_SKILL, project.root);
  const ours = await median(async (run) => {
    const plan = await makePlan(ctx, project, {
      kind: 'skill.rollback',
      skill: skill.id,
      to: rows.at(-2 - run)?.version.id ?? '',
    });
    return timed(() => confirm(ctx, plan.id, 'benchmark'));
  });
  const floor = await median(() =>
    timed(() => {
      for (const name of ['journal', 'skill', 'snapshot', 'manifest', 'log']) {
        replaceFile(path.join(ctx.dataDir, 'floor', name), Buffer.alloc(28_000), { mode: 0o600 });
        syncFolder(path.join(ctx.dataDir, 'floor'));
      }
    }),
  );
  yield { work: 'Rollback, confirm to done (floor: five durable writes)', ours, floor, peer: 'MLflow 60 ms' };
}

export async function* commandRows({ ctx, env, project }: Bench): AsyncGenerator<Row> {
  const node = (...args: string[]): Promise<number> =>
    timed(() => execFileSync(process.execPath, args, { env, maxBuffer: 2 ** 28 }));
  const backstep = (...args: string[]): Promise<number> => node('bin/backstep.js', '-C', project.root, ...args);
  const floor = await median(() => node('-e', ''));
  const firstSight = await median((run) => {
    const home = path.join(ctx.dataDir, `first-sight-${run}`);
    return timed(() =>
      execFileSync(process.execPath, ['bin/backstep.js', '-C', project.root, 'skill', 'list'], {
        env: { ...env, BACKSTEP_HOME: home },
        maxBuffer: 2 ** 28,
      }),
    );
  }, 3);
  yield { work: '`skill list`, first sight of the project', ours: firstSight, floor };
  yield { work: '`skill list`', ours: await median(() => backstep('skill', 'list')), floor };
  yield { work: '`skill history`', ours: await median(() => backstep('skill', 'history', BUSY_SKILL)), floor };
  yield {
    work: '`skill rollback`',
    ours: await median((run) => backstep('skill', 'rollback', BUSY_SKILL, '--to', `HEAD~${20 + run}`, '--yes')),
    floor,
  };
}
