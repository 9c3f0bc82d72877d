import { rmSync } from 'node:fs';
import { historyByName } from '@/lib/skills/find';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { byClick, emptyCache, launch, newPage, scriptKilobytes, visible } from './browser';
import { BUSY_SKILL } from './data';
import { median } from './measure';
import { residentMebibytes, type Server, startBackstep, startFloor, startTime } from './servers';
import type { Row } from './table';

export async function* startRows(bench: Bench): AsyncGenerator<Row> {
  yield {
    work: 'Start to first page',
    ours: await startTime(() => startBackstep(bench)),
    floor: await startTime(() => startFloor(bench)),
    peer: ['ungit', (await bench.ungit()).start],
    target: { within: 1.3 },
  };
  const uncompiled = (): Promise<Server> => {
    rmSync('dist/cli/compiled', { recursive: true, force: true });
    return startBackstep(bench);
  };
  yield { work: 'The same, first time after installing', ours: await startTime(uncompiled) };
}

export async function* pageRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, project, scale } = bench;
  const [mlflow, ungit] = [await bench.mlflow(), await bench.ungit()];
  const [floor, ours, browser] = [await startFloor(bench), await startBackstep(bench), await launch()];
  try {
    const skillPath = routes.skill(project.id, (await historyByName(ctx, project, BUSY_SKILL, project.root)).skill.id);
    const [list, link] = [ours.origin + routes.skills(project.id), `a[href="${skillPath}"]`];
    const skills = `List of ${(200 * scale).toLocaleString('en')} skills`;
    yield {
      work: `${skills}, empty browser cache`,
      ours: await emptyCache(browser, bench, list, link),
      floor: await emptyCache(browser, bench, floor.origin, 'a'),
      peer: ['MLflow', mlflow.listEmpty],
      target: { better: 3 },
    };

    const page = await newPage(browser, bench);
    yield {
      work: `${skills}, warm cache`,
      ours: await median(() => visible(page, list, link)),
      floor: await median(() => visible(page, floor.origin, 'a')),
      peer: ['MLflow', mlflow.listWarm],
      target: { better: 3 },
    };

    if (scale > 1) {
      await page.goto(list);
      await page.locator('tbody tr:first-child .tabular-nums').waitFor();
      await page.getByText(/^Scoring/).waitFor({ state: 'detached' });
      yield { work: 'The same, once all are scored', ours: await median(() => visible(page, list, link)) };
    }

    const floorClick = await byClick(page, floor.origin, 'a', 'h1');
    const rollBack = `button[aria-label^="Roll back to row ${50 * scale - 1},"]`;
    yield {
      work: `Timeline of ${50 * scale} versions, by click`,
      ours: await byClick(page, list, link, rollBack),
      floor: floorClick,
      peer: ['MLflow', mlflow.timeline],
      target: { better: 4 },
    };
    yield {
      work: 'Rollback preview with its diff, by click',
      ours: await byClick(page, ours.origin + skillPath, rollBack, '[role=dialog] ins'),
      floor: floorClick,
    };

    const scripts = (url: string): Promise<number> =>
      page.goto(url, { waitUntil: 'networkidle' }).then(() => scriptKilobytes(page));
    yield {
      work: 'JavaScript on first load, compressed',
      ours: await scripts(list),
      floor: await scripts(floor.origin),
      unit: 'KB',
      peer: ['ungit', ungit.scripts],
      target: { most: 250 },
    };
    yield {
      work: 'Memory after browsing',
      ours: residentMebibytes(ours),
      floor: residentMebibytes(floor),
      unit: 'MiB',
      peer: ['ungit', ungit.memory],
      target: { better: 1 },
    };
  } finally {
    await Promise.all([browser.close(), floor.stop(), ours.stop()]);
  }
}
