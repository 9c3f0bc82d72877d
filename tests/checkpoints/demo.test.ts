import { expect, it } from 'vitest';
import { buildAutopilotProject } from '@/demo/checkpoints';
import { repository } from '../support/repository';

it('builds a project with five phases, their costs and a past rollback', async () => {
  const ws = await repository();
  ws.project = await buildAutopilotProject(ws.ctx);
  const { checkpoints, rollbacks, costs, uncommitted, untagged } = await ws.overview();
  expect(checkpoints.map((each) => [each.phase, each.cost, each.abandoned])).toEqual([
    [5, 0.94, false],
    [4, 1.1, false],
    [3, 0.98, false],
    [2, 0.82, false],
    [1, 0.35, false],
  ]);
  expect(rollbacks).toMatchObject([{ fromPhase: 4, toPhase: 3, cost: 2.15 }]);
  expect([costs, uncommitted.count, untagged]).toMatchObject([{ spent: 6.34, kept: 4.19, rolledBack: 2.15 }, 1, []]);
  expect(checkpoints[0].time).toBeLessThan(Date.now());
});
