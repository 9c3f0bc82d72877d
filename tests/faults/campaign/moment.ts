// Goes back to a moment, which only the dashboard offers, by the same two calls that it makes.
import { reportFailure } from '@/cli/failure';
import { confirm } from '@/lib/operations/confirm';
import { makePlan } from '@/lib/plans';
import { changedSince } from '@/lib/plans/since';
import { addProject } from '@/lib/projects/registry';
import { openContext } from '@/runtime/context';

try {
  const ctx = openContext(process.env, 'cli');
  const [project, time] = [await addProject(ctx, process.cwd()), Number(process.argv[2])];
  const items = (await changedSince(ctx, project, time)).items.filter(({ problem }) => !problem).map(({ id }) => id);
  await confirm(ctx, (await makePlan(ctx, project, { kind: 'project.rollback', time, items })).id);
} catch (error) {
  process.exitCode = reportFailure(error, true);
}
