import path from 'node:path';
import { replaceFile, syncFolder } from '@/lib/files/write';
import { confirm } from '@/lib/operations/confirm';
import { makePlan } from '@/lib/plans';
import { historyByName } from '@/lib/skills/find';
import type { Bench } from './bench';
import { BUSY_SKILL } from './data';
import { median, timed } from './measure';
import type { Row } from './table';

export async function* rollbackRows({ ctx, project, mlflow }: Bench): AsyncGenerator<Row> {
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
  yield {
    work: 'Rollback, confirm to done (floor: five durable writes)',
    ours,
    floor,
    peer: ['MLflow', (await mlflow()).alias],
    target: { better: 2 },
  };
}
