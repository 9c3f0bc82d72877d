import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { diffFile } from '@/lib/diff/files';
import { saveBytes } from '@/lib/history/contents';
import { addProject } from '@/lib/projects/registry';
import { readCatalog } from '@/lib/skills/catalog';
import { historyByName } from '@/lib/skills/find';
import { surveySkills } from '@/lib/skills/review/surveys';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { launch, newPage, settled, untilInDom } from './browser';
import { BUSY_SKILL } from './data';
import { median, timed } from './measure';
import { GIVE_UP_MS, measureDiff2html } from './peers/diff2html';
import { measureChecks } from './peers/skillcompass';
import { startBackstep } from './servers';
import type { Row } from './table';

const COMPARE = 'main header a[href*="/compare"]';

/** Times a click on a skill's Compare button until a changed line is on the page. */
async function withComparing<T>(
  bench: Bench,
  work: (click: (address: string) => Promise<number>) => Promise<T>,
): Promise<T> {
  const [server, browser] = [await startBackstep(bench), await launch()];
  try {
    const page = await newPage(browser, bench);
    return await work((address) =>
      settled(page, server.origin + address).then(() => untilInDom(page, 'main ins', COMPARE)),
    );
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

export async function* comparisonRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, project, random } = bench;
  const { skill } = await historyByName(ctx, project, BUSY_SKILL, project.root);
  const address = routes.skill(project.id, skill.id);
  const { comparison } = await bench.mlflow();
  const [seen, edited] = await withComparing(bench, async (click) => [
    await median(() => click(address)),
    await median(() => {
      writeFileSync(path.join(skill.folder, skill.entry), `- ${random.line()}\n`, { flag: 'a' });
      return click(address);
    }),
  ]);
  const work = 'Comparison of two 28 KB versions, scores and diff, by click';
  yield { work, ours: seen ?? 0, peer: ['MLflow', comparison], target: { better: 4 } };
  yield { work: 'The same, straight after an edit', ours: edited ?? 0 };
}

export async function* diffRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, env, random } = bench;
  const root = path.join(ctx.home, 'diffs');
  const git = (...args: string[]): Buffer => spawnSync('git', args, { cwd: root, env, maxBuffer: 2 ** 28 }).stdout;
  const linesOf = (count: number): string[] => Array.from({ length: count }, () => `${random.line().slice(0, 60)}\n`);
  const tenthChanged = (lines: string[]): string[] =>
    lines.map((line) => (random.below(10) ? line : `changed ${line}`));
  const shuffled = (lines: string[]): string[] =>
    lines
      .map((line) => ({ line, place: random.below(2 ** 30) }))
      .sort((a, b) => a.place - b.place)
      .map(({ line }) => line);
  const others = async (before: string[], after: string[]): Promise<Pick<Row, 'floor' | 'peer'>> => {
    writeFileSync(path.join(root, 'a'), before.join(''));
    writeFileSync(path.join(root, 'b'), after.join(''));
    const patch = (): Buffer => git('diff', '--no-index', 'a', 'b');
    const floor = await median(() => timed(patch), 5);
    const theirs = bench.peers ? await measureDiff2html(bench.peers, patch().toString()) : undefined;
    return { floor, peer: [theirs === GIVE_UP_MS ? 'diff2html over' : 'diff2html', theirs] };
  };

  mkdirSync(path.join(root, 'skills/data'), { recursive: true });
  git('init');
  const small = linesOf(10_000);
  const versions = [small, tenthChanged(small)] as const;
  for (const lines of versions) {
    writeFileSync(path.join(root, 'skills/data/SKILL.md'), '---\nname: data\n---\n');
    writeFileSync(path.join(root, 'skills/data/rows.txt'), lines.join(''));
    git('add', '.');
    git('-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-m', 'Rows');
  }
  const project = await addProject(ctx, root);
  const address = routes.skill(project.id, (await historyByName(ctx, project, 'data', root)).skill.id);
  yield {
    work: 'Diff of 10,000 lines, 10% changed, by click (floor: git)',
    ours: await withComparing(bench, (click) => median(() => click(address))),
    ...(await others(...versions)),
    target: { better: 8 },
  };

  const large = linesOf(100_000);
  const side = (lines: string[]) => ({ name: 'rows.txt', ...saveBytes(ctx, Buffer.from(lines.join(''))) });
  for (const [how, other] of Object.entries({ '10% changed': tenthChanged(large), shuffled: shuffled(large) })) {
    const change = { name: 'rows.txt', before: side(large), after: side(other) };
    yield {
      work: `Diff of 100,000 lines, ${how}, on the server (floor: git)`,
      ours: await median(() => timed(async () => JSON.stringify(await diffFile(ctx, change))), 5),
      ...(await others(large, other)),
      target: { within: 4 },
    };
  }
}

export async function* scoringRows({ project, scale, skillCompass, ...bench }: Bench): AsyncGenerator<Row> {
  const ctx = { ...bench.ctx, channel: 'browser' } as const;
  const score = (): Promise<number> => timed(async () => surveySkills(ctx, await readCatalog(ctx, project)));
  const work = `Scoring ${(200 * scale).toLocaleString('en')} skills of three files`;
  const files = (await readCatalog(ctx, project)).skills.map(({ folder, entry }) => path.join(folder, entry));
  const theirs = skillCompass ? await measureChecks(skillCompass, files) : undefined;
  const first = await median(() => {
    ctx.db.connection.exec('DELETE FROM scores');
    return score();
  }, 3);
  yield { work: `${work}, first time (floor: SkillCompass)`, ours: first, floor: theirs, target: { within: 4 } };
  yield {
    work: `${work}, unchanged`,
    ours: await median(score),
    peer: ['SkillCompass', theirs],
    target: { better: 2 },
  };
}
