import type { Page } from '@playwright/test';
import { historyByName } from '@/lib/skills/find';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { byClick, emptyCache, launch, newPage, visible } from './browser';
import { BUSY_SKILL } from './data';
import { median, type Row, timed } from './measure';
import { residentMebibytes, type Server, startBackstep, startFloor } from './servers';

function scriptKilobytes(page: Page): Promise<number> {
  return page.evaluate(() => {
    const scripts = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).filter(({ name }) =>
      name.includes('.js'),
    );
    return scripts.reduce((total, { encodedBodySize }) => total + encodedBodySize, 0) / 1000;
  });
}

export async function* startRows(bench: Bench): AsyncGenerator<Row> {
  const startTime = (start: typeof startFloor): Promise<number> =>
    median(async () => {
      let server: Server | undefined;
      const time = await timed(async () => {
        server = await start(bench);
      });
      await server?.stop();
      return time;
    }, 5);
  yield {
    work: 'Start to first page',
    ours: await startTime(startBackstep),
    floor: await startTime(startFloor),
    peer: 'ungit 854 ms',
  };
}

export async function* pageRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, project, scale } = bench;
  const [floor, ours, browser] = [await startFloor(bench), await startBackstep(bench), await launch()];
  try {
    const skillPath = routes.skill(project.id, (await historyByName(ctx, project, BUSY_SKILL, project.root)).skill.id);
    const [list, link] = [ours.origin + routes.skills(project.id), `a[href="${skillPath}"]`];
    const skills = `List of ${(200 * scale).toLocaleString('en')} skills`;
    yield {
      work: `${skills}, empty browser cache`,
      ours: await emptyCache(browser, bench, list, link),
      floor: await emptyCache(browser, bench, floor.origin, 'a'),
      peer: 'MLflow 1,975 ms',
    };

    const page = await newPage(browser, bench);
    yield {
      work: `${skills}, warm cache`,
      ours: await median(() => visible(page, list, link)),
      floor: await median(() => visible(page, floor.origin, 'a')),
      peer: 'MLflow 710 ms',
    };

    const floorClick = await byClick(page, floor.origin, 'a', 'h1');
    const rollBack = `button[aria-label^="Roll back to row ${50 * scale - 1},"]`;
    yield {
      work: `Timeline of ${50 * scale} versions, by click`,
      ours: await byClick(page, list, link, rollBack),
      floor: floorClick,
      peer: 'MLflow 823 ms',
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
      peer: '3,124 KB',
    };
    yield {
      work: 'Memory after browsing',
      ours: residentMebibytes(ours),
      floor: residentMebibytes(floor),
      unit: 'MiB',
      peer: 'ungit 215 MiB',
    };
  } finally {
    await Promise.all([browser.close(), floor.stop(), ours.stop()]);
  }
}
