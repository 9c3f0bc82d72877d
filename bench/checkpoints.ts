import path from 'node:path';
import { compare } from '@/lib/checkpoints/compare';
import { readOverview } from '@/lib/checkpoints/overview';
import { readCommits } from '@/lib/checkpoints/timeline';
import { confirm } from '@/lib/operations/confirm';
import { previewOf } from '@/lib/operations/preview';
import { makePlan } from '@/lib/plans';
import type { Project } from '@/lib/projects/project';
import { addProject } from '@/lib/projects/registry';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { byClick, emptyCache, launch, newPage, settled, untilInDom, visible } from './browser';
import { commandRow } from './commands';
import { median, timed } from './measure';
import { fromTip, gitIn, makeCheckpointRepository } from './repository';
import { startBackstep, startFloor } from './servers';
import type { Row } from './table';

const HOVER_MS = 200;

export async function* checkpointRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, env, project: beside, scale, random } = bench;
  const [root, longRoot] = [await bench.repository(), path.join(beside.root, '../long-history')];
  await makeCheckpointRepository(longRoot, env, random, { files: 20, commits: 100_000, lines: 1 });
  const [project, long] = [await addProject(ctx, root), await addProject(ctx, longRoot)];
  const open = (which: Project): Promise<number> =>
    timed(() => Promise.all([readOverview(ctx, which), readCommits(ctx, which)]));
  const git = gitIn(root, env);

  const floor = await median(() => timed(() => [git('status', '-s'), git('for-each-ref'), git('log', '-50')]));
  yield {
    work: 'Checkpoint timeline on the server, first sight (floor: status, refs and log)',
    ours: await open(project),
    floor,
  };
  yield {
    work: 'Checkpoint timeline on the server',
    ours: await median(() => open(project)),
    floor,
  };
  yield { work: 'The same with 100,000 commits, first sight', ours: await open(long) };
  yield { work: 'The same with 100,000 commits', ours: await median(() => open(long)) };
  yield {
    work: 'The same after a new commit',
    ours: await median(() => {
      gitIn(longRoot, env)('commit', '--quiet', '--allow-empty', '--message', 'More');
      return open(long);
    }),
  };
  yield {
    work: 'One commit’s diff on the server (floor: `git show`)',
    ours: await median((run) => timed(() => compare(ctx, project, { to: `HEAD~${run}` }))),
    floor: await median((run) => timed(() => git('show', `HEAD~${run}`))),
  };
  yield* browserRows(bench, project, long);
  yield* rollbackRows(bench, project, 100 * scale, 10);
  yield* rollbackRows(bench, project, 1000 * scale, 70);
  yield await commandRow(bench, project, 'checkpoint list');
  yield await commandRow(bench, project, 'checkpoint rollback', () => ['HEAD~50', '--yes']);
}

async function* browserRows(bench: Bench, project: Project, long: Project): AsyncGenerator<Row> {
  const ungit = await bench.ungit();
  const [floor, ours, browser] = [await startFloor(bench, project.root), await startBackstep(bench), await launch()];
  try {
    const [url = '', longUrl = ''] = [project, long].map(({ id }) => ours.origin + routes.checkpoints(id));
    const commit = 'tbody tr:nth-child(3) button.text-link';
    yield {
      work: 'Checkpoint timeline, empty browser cache',
      ours: await emptyCache(browser, bench, url, commit),
      floor: await emptyCache(browser, bench, floor.origin, 'a'),
      peer: ['ungit', ungit.graphEmpty],
      target: { better: 4 },
    };
    const page = await newPage(browser, bench);
    const warm = (address: string, selector: string): Promise<number> => median(() => visible(page, address, selector));
    const bare = await warm(floor.origin, 'a');
    yield {
      work: 'Checkpoint timeline, warm cache',
      ours: await warm(url, commit),
      floor: bare,
      peer: ['ungit', ungit.graphWarm],
      target: { better: 4 },
    };
    yield { work: 'The same with 100,000 commits', ours: await warm(longUrl, commit), floor: bare };
    yield {
      work: 'One commit’s diff, by click (floor: an unstyled page of `git show`)',
      ours: await byClick(page, url, commit, 'ins'),
      floor: await byClick(page, `${floor.origin}/commits`, 'a', 'ins'),
      peer: ['ungit', ungit.diff],
      target: { better: 2 },
    };
    const afterHover = await median(async () => {
      await settled(page, url);
      await page.hover(commit);
      await page.waitForTimeout(HOVER_MS);
      return untilInDom(page, 'ins', commit);
    });
    yield {
      work: `The same, after the pointer has been on it for ${HOVER_MS} ms`,
      ours: afterHover,
      peer: ['ungit', ungit.diff],
    };
  } finally {
    await Promise.all([browser.close(), floor.stop(), ours.stop()]);
  }
}

async function* rollbackRows(bench: Bench, project: Project, count: number, better: number): AsyncGenerator<Row> {
  const { ctx, env, scale } = bench;
  const git = gitIn(project.root, env);
  const target = git('rev-parse', `HEAD~${count}`);
  const plan = (): ReturnType<typeof makePlan> => makePlan(ctx, project, { kind: 'checkpoint.rollback', target });
  const label = `${count.toLocaleString('en')} commits`;
  yield {
    work: `Preview of a git rollback of ${label}`,
    ours: await median(() => timed(async () => previewOf(ctx, await plan())), 3),
  };

  const back = (sample: () => Promise<number>): Promise<number> => fromTip(git, target, sample);
  const ours = await median(() => back(() => plan().then(({ id }) => timed(() => confirm(ctx, id, 'benchmark')))), 5);
  const floor = await median(() => back(() => timed(() => git('reset', '--quiet', '--hard', target))), 5);
  const revertEach = (): void => {
    for (const commit of git('rev-list', `${target}..HEAD`).split('\n')) git('revert', '--no-commit', commit);
    git('commit', '--quiet', '--message', 'Rollback');
  };
  yield {
    work: `Git rollback of ${label}, confirm to done (floor: an unguarded \`reset --hard\`)`,
    ours,
    floor,
    // At ten times the size the loop takes a quarter of an hour.
    peer: ['Reverting each commit', scale === 1 ? await back(() => timed(revertEach)) : undefined],
    target: { better },
  };
  const reset = count === 100 * scale && (await bench.ungit()).reset;
  if (reset) yield { work: 'The same (floor: ungit’s unguarded reset)', ours, floor: reset, target: { within: 2.5 } };
}
