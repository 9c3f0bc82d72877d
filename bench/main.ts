import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { addProject } from '@/lib/projects/registry';
import { openContext } from '@/runtime/context';
import { auditRows } from './audit';
import type { Bench, Group } from './bench';
import { hookRows, watchRows } from './capture';
import { checkpointRows } from './checkpoints';
import { commandRows } from './commands';
import { generator, makeRepository } from './data';
import { lazy } from './measure';
import { rollbackRows } from './operations';
import { pageRows, startRows } from './pages';
import { installPeers } from './peers/install';
import { measureMlflow } from './peers/mlflow';
import { measureUngit } from './peers/ungit';
import { makeCheckpointRepository } from './repository';
import { comparisonRows, diffRows, scoringRows } from './review';
import { ruleRows } from './rules';
import { formatRow, TABLE_HEAD } from './table';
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
  checkpoints: checkpointRows,
  team: teamRows,
  hook: hookRows,
  watch: watchRows,
  // Last, because it leaves this process so large that starting git takes ten times as long.
  audit: auditRows,
};

const { values } = parseArgs({
  options: {
    scale: { type: 'string', default: '1' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
    peers: { type: 'string' },
    skillcompass: { type: 'string' },
  },
});
const chosen = values.only?.split(',') ?? Object.keys(GROUPS);
const unknown = chosen.find((name) => !GROUPS[name]);
if (unknown) throw new Error(`There is no group "${unknown}". The groups are ${Object.keys(GROUPS).join(', ')}.`);

const peers = values.peers && path.resolve(values.peers);
if (peers) installPeers(peers);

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
  const size = { files: 2000 * scale, commits: 1000 * scale };
  const bench: Bench = {
    ctx,
    env,
    project: await addProject(ctx, root),
    scale,
    random,
    repository: lazy(() => makeCheckpointRepository(path.join(base, 'checkpoints'), env, random, size)),
    peers,
    skillCompass: values.skillcompass,
    mlflow: lazy(async () => (peers ? measureMlflow(bench, peers) : {})),
    ungit: lazy(async () => (peers ? measureUngit(bench, peers) : {})),
  };

  console.log(`${os.cpus().length} × ${os.cpus()[0]?.model}, Node ${process.version}, scale ${scale}\n\n${TABLE_HEAD}`);
  // The targets are for the usual size.
  for (const name of chosen)
    for await (const { target, ...row } of GROUPS[name]?.(bench) ?? [])
      console.log(formatRow(target && scale === 1 ? { ...row, target } : row));
} finally {
  rmSync(base, { recursive: true, force: true });
}
