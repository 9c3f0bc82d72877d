import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { selectLatestCaptures } from '@/db/queries/captures';
import { addProject, removeProject } from '@/lib/projects/registry';
import { historyByName } from '@/lib/skills/find';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { launch, newPage, settled, untilInDom } from './browser';
import { BUSY_SKILL, makeRepository } from './data';
import { median, timed } from './measure';
import { BIN, residentMebibytes, type Server, startBackstep } from './servers';
import type { Row } from './table';

const WATCHED_SKILLS = 2000;
const PACKAGES = 5000;
const IDLE_MS = 20_000;

export async function* hookRows({ ctx, env, project }: Bench): AsyncGenerator<Row> {
  const { skill } = await historyByName(ctx, project, BUSY_SKILL, project.root);
  const file = path.join(skill.folder, skill.entry);
  const run = (args: string[], input = ''): Promise<number> =>
    timed(() => execFileSync(process.execPath, args, { env, input }));
  const hook = (event: string, edited: string): Promise<number> =>
    run(
      [BIN, 'hook'],
      JSON.stringify({ hook_event_name: event, cwd: project.root, tool_input: { file_path: edited } }),
    );
  const afterEdit = (event: string): Promise<number> =>
    median((at) => {
      appendFileSync(file, `Edit ${at}\n`);
      return hook(event, file);
    });
  const floor = await median(() => run(['-e', '']), 15);
  yield {
    work: '`hook` on an unrelated file (floor: bare node)',
    ours: await median(() => hook('PostToolUse', path.join(project.root, 'src/app.js')), 15),
    floor,
    target: { within: 2 },
  };
  yield { work: '`hook` after an edit to a skill', ours: await afterEdit('PostToolUse'), floor };
  yield {
    work: '`hook` before a prompt: the work tree and every skill',
    ours: await afterEdit('UserPromptSubmit'),
    floor,
  };
}

/** The server's own processor time so far, as Linux counts it in hundredths of a second. */
function processorMs({ child }: Server): number {
  const fields =
    execFileSync('cat', [`/proc/${child.pid}/stat`], { encoding: 'utf8' })
      .split(') ')[1]
      ?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

export async function* watchRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, env, random } = bench;
  const root = path.join(bench.project.root, '..', 'watched');
  makeRepository(root, env, WATCHED_SKILLS / 200, random);
  for (let at = 0; at < PACKAGES; at++) {
    const folder = path.join(root, 'node_modules', `package-${at}`, 'lib');
    mkdirSync(folder, { recursive: true });
    for (let each = 0; each < 10; each++) writeFileSync(path.join(folder, `${each}.js`), '');
  }
  appendFileSync(path.join(root, '.git/info/exclude'), 'node_modules/\n');
  const large = await addProject(ctx, root);
  const server = await startBackstep(bench);
  try {
    const label = `${WATCHED_SKILLS.toLocaleString('en')} skills`;
    yield {
      work: `First capture of ${label}, in the background`,
      ours: await timed(async () => {
        while (selectLatestCaptures(ctx.db, large.id).length < WATCHED_SKILLS) await sleep(250);
      }),
    };
    await sleep(5000);
    const before = processorMs(server);
    await sleep(IDLE_MS);
    yield {
      work: `Idle processor use, watching ${label} beside 50,000 files in \`node_modules\``,
      ours: ((processorMs(server) - before) / IDLE_MS) * 100,
      unit: '%',
    };
    yield { work: 'Memory then', ours: residentMebibytes(server), unit: 'MiB' };

    const browser = await launch();
    const page = await newPage(browser, bench);
    for (const [project, size] of [
      [bench.project, `${200 * bench.scale} skills`],
      [large, label],
    ] as const) {
      const { skill } = await historyByName(ctx, project, BUSY_SKILL, project.root);
      await settled(page, server.origin + routes.skill(project.id, skill.id));
      const ours = await median(async (at) => {
        await sleep(2500);
        await page.evaluate(() => document.querySelector('tbody tr')?.setAttribute('data-seen', ''));
        appendFileSync(path.join(skill.folder, skill.entry), `Edit ${at}\n`);
        return timed(() => untilInDom(page, 'tbody tr:first-child:not([data-seen]) a[title]:not([href$="@current"])'));
      }, 5);
      yield { work: `Edit to visible on an open timeline, ${size}`, ours };
    }
    await browser.close();
  } finally {
    await server.stop();
    removeProject(ctx, large.id);
  }
}
