import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { choosePort } from '@/cli/server';
import type { Bench } from '../bench';
import { emptyCache, launch, newPage, untilInDom, visible } from '../browser';
import { BUSY_SKILL } from '../data';
import { median, timed } from '../measure';
import { post, residentMebibytes, start } from '../servers';
import { mlflowBin } from './install';

export interface MlflowFigures {
  listEmpty: number;
  listWarm: number;
  timeline: number;
  comparison: number;
  alias: number;
  memory: number;
}

const ADDED_TEXT = 'span.css-jcsp4f';

const REGISTER = `import json, sys, mlflow
for name, text in json.load(sys.stdin): mlflow.genai.register_prompt(name=name, template=text)`;

/** Each skill's SKILL.md, and every version of the busy one, oldest first. */
function prompts({ project, env }: Bench): [name: string, text: string][] {
  const git = (...args: string[]): string => execFileSync('git', args, { cwd: project.root, env, encoding: 'utf8' });
  const fileOf = (name: string): string => `.claude/skills/${name}/SKILL.md`;
  const others = readdirSync(path.join(project.root, '.claude/skills')).filter((name) => name.startsWith('skill-'));
  const commits = git('rev-list', '--reverse', 'HEAD', '--', fileOf(BUSY_SKILL)).trim().split('\n');
  return [
    ...others.map((name): [string, string] => [name, readFileSync(path.join(project.root, fileOf(name)), 'utf8')]),
    ...commits.map((commit): [string, string] => [BUSY_SKILL, git('show', `${commit}:${fileOf(BUSY_SKILL)}`)]),
  ];
}

/** MLflow's prompt registry, holding the same texts as the project. */
export async function measureMlflow(bench: Bench, folder: string): Promise<MlflowFigures> {
  const [bin, port, versions] = [mlflowBin(folder), await choosePort(0), 50 * bench.scale];
  const env = {
    ...bench.env,
    PATH: `${bin}${path.delimiter}${bench.env.PATH}`,
    MLFLOW_DISABLE_TELEMETRY: 'true',
    DO_NOT_TRACK: 'true',
  };
  const store = `sqlite:///${path.join(bench.ctx.home, 'mlflow.db')}`;
  // Straight into its database, which is ten times quicker than through its server.
  const seeding = { env: { ...env, MLFLOW_TRACKING_URI: store }, cwd: bench.ctx.home };
  execFileSync('python', ['-c', REGISTER], { ...seeding, input: JSON.stringify(prompts(bench)), stdio: 'pipe' });
  const args = ['server', '--host', '127.0.0.1', '--port', String(port), '--backend-store-uri', store];
  const server = await start({ command: ['mlflow', ...args], env, port, page: '/', cwd: bench.ctx.home, quiet: true });
  const browser = await launch();
  try {
    // Its workers are still starting for about this long.
    await sleep(15_000);
    const [list, link] = [`${server.origin}/#/prompts`, `a[href="#/prompts/${BUSY_SKILL}"]`];
    const listEmpty = await emptyCache(browser, bench, list, link);
    const page = await newPage(browser, bench);
    const listWarm = await median(() => visible(page, list, link));
    // Its network is never idle, so it is given a second to settle.
    const settled = (url: string, selector: string): Promise<void> =>
      visible(page, url, selector).then(() => sleep(1000));
    // The list names each prompt’s last version too.
    const newest = `//*[@role="row"][contains(., "Version ${versions - 1}")]`;
    const timeline = await median(async () => {
      await settled(list, link);
      return untilInDom(page, newest, link);
    });
    const comparison = await median(async () => {
      await settled(`${list}/${BUSY_SKILL}`, newest);
      const heading = `//*[text()[contains(., "Comparing version ${versions}")]]`;
      // It opens on rendered Markdown, which marks no change, so a diff takes two clicks.
      const opened = await untilInDom(page, heading, '//*[text()="Compare"]');
      return opened + (await untilInDom(page, ADDED_TEXT, '//*[text()="Text"]'));
    });
    const alias = await median((run) => {
      const body = { name: BUSY_SKILL, alias: 'live', version: String(versions - run) };
      return timed(() => post(`${server.origin}/api/2.0/mlflow/registered-models/alias`, body));
    }, 21);
    return { listEmpty, listWarm, timeline, comparison, alias, memory: residentMebibytes(server) };
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
