import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { compare } from '@/lib/checkpoints/compare';
import { phaseTag } from '@/lib/checkpoints/names';
import { readOverview } from '@/lib/checkpoints/overview';
import { readCommits } from '@/lib/checkpoints/timeline';
import { confirm } from '@/lib/operations/confirm';
import { previewOf } from '@/lib/operations/preview';
import { makePlan } from '@/lib/plans';
import type { Project } from '@/lib/projects/project';
import { addProject } from '@/lib/projects/registry';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { byClick, emptyCache, launch, newPage, visible } from './browser';
import type { Generator } from './data';
import { median, type Row, timed } from './measure';
import { startBackstep, startFloor } from './servers';

type Git = (...args: string[]) => string;

const TAGS = 20;

function gitIn(root: string, env: NodeJS.ProcessEnv, input = ''): Git {
  return (...args) =>
    execFileSync('git', args, { cwd: root, env, input, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' }).trim();
}

/** Files of 40 lines, then commits that each edit three of them, with 20 phase checkpoints spread among the commits. */
export function makeCheckpointRepository(
  root: string,
  env: NodeJS.ProcessEnv,
  random: Generator,
  { files = 2000, commits = 1000, lines = 40 } = {},
): void {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const texts = Array.from({ length: files }, () => Array.from({ length: lines }, random.line));
  const file = (at: number): string =>
    `M 100644 inline src/part-${at % 40}/file-${at}.txt\n${data(`${texts[at]?.join('\n')}\n`)}`;
  const edited = (): string => {
    const at = random.below(files);
    texts[at]?.splice(random.below(lines), 1, random.line());
    return file(at);
  };
  const stream: string[] = [];
  for (let at = 0; at <= commits; at++) {
    const who = `Bench <bench@example.com> ${Date.UTC(2026, 0, 1) / 1000 + at * 60} +0000`;
    stream.push(`commit refs/heads/main\nmark :${at + 1}\ncommitter ${who}\n${data(`commit ${at}`)}`);
    stream.push(at === 0 ? texts.map((_, each) => file(each)).join('') : edited() + edited() + edited());
    const phase = (at * TAGS) / commits + 1;
    if (Number.isInteger(phase) && phase <= TAGS)
      stream.push(
        `tag ${phaseTag(phase)}\nfrom :${at + 1}\ntagger ${who}\n${data(`Phase ${phase} complete\n\nTasks completed: 8\nCost: $0.85\n`)}`,
      );
  }
  mkdirSync(root, { recursive: true });
  const git = gitIn(root, env);
  git('init', '--quiet', '--initial-branch=main');
  for (const [key, value] of Object.entries({
    'user.name': 'Bench',
    'user.email': 'bench@example.com',
    'gc.auto': '0',
  }))
    git('config', key, value);
  gitIn(root, env, stream.join(''))('fast-import', '--quiet');
  git('checkout', '--quiet', 'main');
}

export async function* checkpointRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, env, project: beside, scale, random } = bench;
  const [root, longRoot] = ['checkpoints', 'long-history'].map((name) => path.join(beside.root, '..', name)) as [
    string,
    string,
  ];
  makeCheckpointRepository(root, env, random, { files: 2000 * scale, commits: 1000 * scale });
  makeCheckpointRepository(longRoot, env, random, { files: 20, commits: 100_000, lines: 1 });
  await settled(gitIn(root, env));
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
  for (const count of [100, 1000]) yield* rollbackRows(bench, project, count * scale);
}

async function* browserRows(bench: Bench, project: Project, long: Project): AsyncGenerator<Row> {
  const [floor, ours, browser] = [await startFloor(bench), await startBackstep(bench), await launch()];
  try {
    const [url = '', longUrl = ''] = [project, long].map(({ id }) => ours.origin + routes.checkpoints(id));
    const commit = 'tbody tr:nth-child(3) button.text-link';
    yield {
      work: 'Checkpoint timeline, empty browser cache',
      ours: await emptyCache(browser, bench, url, commit),
      floor: await emptyCache(browser, bench, floor.origin, 'a'),
      peer: 'ungit 2,079 ms',
    };
    const page = await newPage(browser, bench);
    const warm = (address: string, selector: string): Promise<number> => median(() => visible(page, address, selector));
    const bare = await warm(floor.origin, 'a');
    yield {
      work: 'Checkpoint timeline, warm cache',
      ours: await warm(url, commit),
      floor: bare,
      peer: 'ungit 1,492 ms',
    };
    yield { work: 'The same with 100,000 commits', ours: await warm(longUrl, commit), floor: bare };
    yield {
      work: 'One commit’s diff, by click',
      ours: await byClick(page, url, commit, '[role=dialog] ins'),
      floor: await byClick(page, floor.origin, 'a', 'h1'),
      peer: 'ungit 167 ms',
    };
  } finally {
    await Promise.all([browser.close(), floor.stop(), ours.stop()]);
  }
}

/** Git rereads every file that is as new as its index, which a repository in use seldom has. */
async function settled(git: Git): Promise<void> {
  await sleep(1100);
  git('update-index', '--refresh', '--force-write-index');
}

async function* rollbackRows({ ctx, env }: Bench, project: Project, count: number): AsyncGenerator<Row> {
  const git = gitIn(project.root, env);
  const [tip, target] = [git('rev-parse', 'HEAD'), git('rev-parse', `HEAD~${count}`)];
  const fromTip = async (sample: () => Promise<number>): Promise<number> => {
    const time = await sample();
    if (git('diff', '--name-only', target) !== '') throw new Error('The rollback did not give the target’s files.');
    git('reset', '--quiet', '--hard', tip);
    await settled(git);
    return time;
  };
  const plan = (): ReturnType<typeof makePlan> => makePlan(ctx, project, { kind: 'checkpoint.rollback', target });
  const label = `${count.toLocaleString('en')} commits`;
  yield {
    work: `Preview of a git rollback of ${label}`,
    ours: await median(() => timed(async () => previewOf(ctx, await plan())), 3),
  };

  const ours = await median(
    () => fromTip(() => plan().then(({ id }) => timed(() => confirm(ctx, id, 'benchmark')))),
    5,
  );
  const floor = await median(() => fromTip(() => timed(() => git('reset', '--quiet', '--hard', target))), 5);
  const loop = await fromTip(() =>
    timed(() => {
      for (const commit of git('rev-list', `${target}..HEAD`).split('\n')) git('revert', '--no-commit', commit);
      git('commit', '--quiet', '--message', 'Rollback');
    }),
  );
  yield { work: `Git rollback of ${label}, confirm to done (floor: an unguarded \`reset --hard\`)`, ours, floor };
  yield { work: `The same by reverting commit by commit, run once (floor: Backstep)`, ours: loop, floor: ours };
}
