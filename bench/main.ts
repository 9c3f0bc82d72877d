import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { addProject } from '@/lib/projects/registry';
import { openContext } from '@/runtime/context';
import { auditRows } from './audit';
import type { Group } from './bench';
import { hookRows, watchRows } from './capture';
import { checkpointRows } from './checkpoints';
import { generator, makeRepository } from './data';
import { formatRow, TABLE_HEAD } from './measure';
import { commandRows, rollbackRows } from './operations';
import { pageRows, startRows } from './pages';
import { comparisonRows, diffRows, scoringRows } from './review';
import { ruleRows } from './rules';
import { teamRows } from './team';

const GROUPS: Record<string, Group> = {
  pages: pageRows,
  compare: comparisonRows,
  diffs: diffRows,
  scoring: scoringRows,
  rules: ruleRows,
  start: startRows,
  rollback: rollbackRows,
  commands: commandRows,
  audit: auditRows,
  checkpoints: checkpointRows,
  team: teamRows,
  hook: hookRows,
  watch: watchRows,
};

const { values } = parseArgs({
  options: {
    scale: { type: 'string', default: '1' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
  },
});
const chosen = values.only?.split(',') ?? Object.keys(GROUPS);
const unknown = chosen.find((name) => !GROUPS[name]);
if (unknown) throw new Error(`There is no group "${unknown}". The groups are ${Object.keys(GROUPS).join(', ')}.`);

const base = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'backstep-bench-')));
try {
  const [home, root] = [path.join(base, 'home'), path.join(base, 'project')];
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, HOME: home, NODE_ENV: 'production' };
  const [scale, random] = [Number(values.scale), generator(Number(values.seed))];
  mkdirSync(home);
  makeRepository(root, env, scale, random);
  // Neither git nor Backstep trusts the timestamp of a file written a moment ago.
  await sleep(2100);
  const ctx = openContext(env, 'cli');
  const project = await addProject(ctx, root);

  console.log(`${os.cpus().length} × ${os.cpus()[0]?.model}, Node ${process.version}, scale ${scale}\n\n${TABLE_HEAD}`);
  for (const name of chosen)
    for await (const row of GROUPS[name]?.({ ctx, env, project, scale, random }) ?? []) console.log(formatRow(row));
} finally {
  rmSync(base, { recursive: true, force: true });
}
