import path from 'node:path';
import { choosePort } from '@/cli/server';
import type { Bench } from '../bench';
import { emptyCache, launch, newPage, scriptKilobytes, settled, untilInDom, visible } from '../browser';
import { median, timed } from '../measure';
import { fromTip, gitIn } from '../repository';
import { post, residentMebibytes, type Server, start, startTime } from '../servers';
import { npmPackage } from './install';

export interface UngitFigures {
  start: number;
  graphEmpty: number;
  graphWarm: number;
  diff: number;
  scripts: number;
  memory: number;
  /** An unguarded `reset --hard` over a tenth of the commits. */
  reset: number;
}

const OPTIONS = '--cliconfigonly --ungitBindIp=127.0.0.1 --no-launchBrowser --no-bugtracking --no-autoFetch';
/** The first would make its server ask the package registry, and the second is its avatars. */
const OUTSIDE = ['*/api/latestversion*', '*gravatar.com*'];

export async function measureUngit(bench: Bench, folder: string): Promise<UngitFigures> {
  const root = await bench.repository();
  const startUngit = async (): Promise<Server> => {
    const port = await choosePort(0);
    const args = [...OPTIONS.split(' '), '--no-logRESTRequests', `--port=${port}`];
    const command = [process.execPath, path.join(npmPackage(folder, 'ungit'), 'bin/ungit'), ...args];
    return start({ command, env: bench.env, port, page: '/' });
  };
  const started = await startTime(startUngit);
  const [server, browser] = [await startUngit(), await launch()];
  try {
    const url = `${server.origin}/#/repository?path=${encodeURIComponent(root)}`;
    const newest = `[data-ta-node-title="commit ${1000 * bench.scale}"]`;
    const graphEmpty = await emptyCache(browser, bench, url, newest, OUTSIDE);
    const page = await newPage(browser, bench, OUTSIDE);
    const graphWarm = await median(() => visible(page, url, newest));
    const scripts = await scriptKilobytes(page);
    const diff = await median(async () => {
      await visible(page, url, newest);
      // The graph slides into place.
      await settled(page, url).then(() => page.waitForTimeout(1000));
      const file = '.commit.selected .commit-diff-filename';
      const listed = await untilInDom(page, file, '[data-ta-clickable="node-clickable-2"]');
      return listed + (await untilInDom(page, '.d2h-ins', file));
    });
    const memory = residentMebibytes(server);
    await page.close();
    const git = gitIn(root, bench.env);
    const to = git('rev-parse', `HEAD~${100 * bench.scale}`);
    const body = { path: root, to, mode: 'hard' };
    const reset = await median(() => fromTip(git, to, () => timed(() => post(`${server.origin}/api/reset`, body))), 5);
    return { start: started, graphEmpty, graphWarm, diff, scripts, memory, reset };
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
