import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { writeBatch } from '@/db/memorygraph';
import { transaction } from '@/db/open';
import { confirm } from '@/lib/operations/confirm';
import { makePlan } from '@/lib/plans';
import { addProject } from '@/lib/projects/registry';
import type { Batch, Memory } from '@/lib/rule-stores/graph';
import { memoryFor } from '@/lib/rule-stores/record';
import { AGENTS_FOLDER } from '@/lib/rules/terms';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { byClick, emptyCache, launch, newPage, visible } from './browser';
import { commandRow } from './commands';
import { median, timed } from './measure';
import { startBackstep, startFloor } from './servers';
import type { Row } from './table';

const SCOPE = 'reviewer';
const VERSIONS = 20;
const NOW = '2026-01-01T00:00:00+00:00';
const NOTHING: Batch = { add: [], edit: [], links: [], withdraw: [] };

const SCHEMA = `CREATE TABLE nodes (id TEXT PRIMARY KEY, label TEXT, properties TEXT, created_at, updated_at);
  CREATE TABLE relationships (id TEXT PRIMARY KEY, from_id, to_id, rel_type, properties, valid_from, valid_until, recorded_at);
  CREATE INDEX idx_nodes_label ON nodes(label); CREATE INDEX idx_rel_type ON relationships(rel_type)`;

function note(at: number): Memory {
  const content = `Run ${at} checked the order and wrote down what it found. `.repeat(5);
  return { id: randomUUID(), title: `Run ${at}`, content, tags: ['agent-execution', SCOPE], created_at: NOW };
}

function versionsOf(rule: number): Memory[] {
  return Array.from({ length: VERSIONS }, (_, at) => {
    const text = `Check point ${rule} of every change before approving it, and say what revision ${at} of the list found.`;
    const made = { operation: randomUUID(), restores: null, revives: false };
    const fields = {
      scope: SCOPE,
      group: `brg-${rule}`,
      version: at + 1,
      text,
      category: 'quality',
      priority: 1 + (rule % 100),
    };
    const time = new Date(Date.UTC(2026, 0, 1 + at, 0, rule)).toISOString();
    const memory = memoryFor({ id: randomUUID(), ...fields, base: undefined, made }, time);
    return { ...memory, content: JSON.stringify({ ...JSON.parse(memory.content), active: at === VERSIONS - 1 }) };
  });
}

/** Rules among many other memories, in a file of MemoryGraph 0.12, which keeps each as JSON. */
export async function* ruleRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, scale } = bench;
  const root = path.join(ctx.home, 'agents');
  const file = ctx.memoryGraph.sqliteFile;
  for (const folder of [path.join(root, AGENTS_FOLDER, SCOPE), path.dirname(file)])
    mkdirSync(folder, { recursive: true });
  const project = await addProject(ctx, root);
  const connection = new DatabaseSync(file, { timeout: 10_000 });
  connection.exec(SCHEMA);
  const write = (batch: Partial<Batch>): void => writeBatch(connection, 'nodes', { ...NOTHING, ...batch }, NOW);
  transaction({ connection }, () => {
    for (let rule = 0; rule < 500 * scale; rule++) {
      const versions = versionsOf(rule);
      const links = versions.slice(1).map(({ id }, at) => ({ from: id, to: versions[at]?.id ?? '' }));
      write({ add: [...versions, ...Array.from({ length: 200 }, (_, at) => note(rule * 200 + at))], links });
    }
  });

  const [floor, ours, browser] = [await startFloor(bench), await startBackstep(bench), await launch()];
  try {
    const [list, link] = [ours.origin + routes.rules(project.id), 'a[href*="/rules/history"]'];
    const rules = `${(500 * scale).toLocaleString('en')} rules of ${VERSIONS} versions among ${(100_000 * scale).toLocaleString('en')} memories`;
    yield {
      work: `${rules}, empty browser cache`,
      ours: await emptyCache(browser, bench, list, link),
      floor: await emptyCache(browser, bench, floor.origin, 'a'),
    };

    const page = await newPage(browser, bench);
    const warmFloor = await median(() => visible(page, floor.origin, 'a'));
    yield { work: 'The same, warm cache', ours: await median(() => visible(page, list, link)), floor: warmFloor };
    const afterWrite = await median((run) => {
      write({ add: [note(run)] });
      return visible(page, list, link);
    });
    yield { work: 'The same, just after MemoryGraph has written', ours: afterWrite, floor: warmFloor };

    yield {
      work: 'A rule’s versions, by click',
      ours: await byClick(page, list, link, 'button[aria-label^="Roll back to v"]'),
      floor: await byClick(page, floor.origin, 'a', 'h1'),
    };
    await page.close();
    const rollback = await median(async (run) => {
      const plan = await makePlan(ctx, project, {
        kind: 'rule.rollback',
        scope: SCOPE,
        group: `brg-${run}`,
        version: '1',
      });
      return timed(() => confirm(ctx, plan.id));
    });
    yield { work: 'A rule’s rollback in that file, confirm to done', ours: rollback };
    yield await commandRow(bench, project, 'rule history', () => [SCOPE]);
  } finally {
    await Promise.all([browser.close(), floor.stop(), ours.stop()]);
    connection.close();
    rmSync(file);
  }
}
