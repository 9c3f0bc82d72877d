import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, mkdirSync, openSync, writeSync } from 'node:fs';
import path from 'node:path';
import { transaction } from '@/db/open';
import { insertEntries, selectEntriesAfter } from '@/db/queries/audit';
import { openChain } from '@/db/queries/audit-chains';
import { writeAnchor } from '@/lib/audit/anchor';
import { appendEntry, chainEnd, sealEntry } from '@/lib/audit/append';
import { checkChains } from '@/lib/audit/chains';
import { type AuditEvent, type Details, entryHash } from '@/lib/audit/entry';
import { verifyChain } from '@/lib/audit/verify';
import { sha256 } from '@/lib/files/hash';
import { withLock } from '@/lib/operations/lock';
import { addProject } from '@/lib/projects/registry';
import { openContext } from '@/runtime/context';
import { routes } from '@/runtime/routes';
import type { Bench } from './bench';
import { launch, newPage, visible } from './browser';
import { commandRow } from './commands';
import { median, timed } from './measure';
import { measureChain } from './peers/skillcompass';
import { startBackstep, startFloor } from './servers';
import type { Row } from './table';

const ACTIONS = ['skill.rollback', 'skill.snapshot', 'skill.snapshot', 'skill.improve'];
const [SMALL, LARGE] = [100_000, 1_000_000];
const BATCH = 10_000;
const MINUTE_MS = 60_000;

function entryFor({ random, project }: Bench, time: number): [AuditEvent, Partial<Details>] {
  const [name, account] = [`skill-${random.below(200)}`, `account-${random.below(12)}`];
  const [before, after] = [sha256(`${time}`), sha256(`${time}+`)];
  const event: AuditEvent = {
    time: new Date(time).toISOString(),
    actor: { name: account, email: `${account}@example.com`, source: 'git' },
    channel: random.below(3) ? 'browser' : 'cli',
    action: ACTIONS[random.below(ACTIONS.length)] ?? '',
    subject: { kind: 'skill', id: name, name, path: `.claude/skills/${name}` },
    from: `1.0.0-evo.${random.below(50)}`,
    to: `1.0.0-evo.${random.below(50)}`,
    reason: random.line().slice(0, 60),
    outcome: random.below(50) ? 'done' : 'refused',
    operation: randomUUID(),
    hashes: { before, after },
  };
  const files = [{ name: 'SKILL.md', before, after }];
  return [event, { root: project.root, files, warnings: [], cause: null, rescued: [] }];
}

/** Lengthens the chain to `count` entries, a minute apart, in large transactions that no user's append would get. */
function growTo(bench: Bench, count: number, start: number): void {
  const { ctx, project } = bench;
  const chain = openChain(ctx.db, project.id, 'own');
  let end = chainEnd(ctx, chain);
  ctx.db.connection.exec('PRAGMA cache_size = -200000');
  while (end.count < count) {
    const rows = Array.from({ length: Math.min(BATCH, count - end.count) }, () => {
      const row = sealEntry(end, ...entryFor(bench, start + end.count * MINUTE_MS));
      end = { count: row.seq, head: row.hash };
      return row;
    });
    transaction(ctx.db, () => insertEntries(ctx.db, chain.id, rows));
  }
  ctx.db.connection.exec('PRAGMA cache_size = -2000');
  writeAnchor(ctx, project.id, end);
}

async function appendRow(bench: Bench, size: string, theirs: number | undefined): Promise<Row> {
  const { ctx, project } = bench;
  const append = (): Promise<number> =>
    withLock(ctx, (locked) => timed(() => appendEntry(locked, project.id, ...entryFor(bench, ctx.now()))));
  const file = openSync(path.join(ctx.dataDir, 'floor'), 'a');
  const write = (): void => {
    writeSync(file, Buffer.alloc(1000));
    fsyncSync(file);
  };
  const [ours, floor] = [await median(append, 21), await median(() => timed(write), 21)];
  closeSync(file);
  return {
    work: `Audit append at ${size} entries (floor: one fsync)`,
    ours,
    floor,
    peer: ['SkillCompass', theirs],
    target: { better: 50 },
  };
}

async function verifyRow(
  { ctx, project }: Bench,
  count: number,
  size: string,
  theirs: number | undefined,
): Promise<Row> {
  const ours = await median(() => timed(() => verifyChain(ctx, project.id)), 5);
  const rows = selectEntriesAfter(ctx.db, openChain(ctx.db, project.id, 'own').id, 0, SMALL);
  const hashAll = (): void => {
    for (const { hash, record, details } of rows) void [entryHash(hash, record), sha256(details ?? '')];
  };
  const scan = ctx.db.connection.prepare(
    'select sum(length(cast(hash || record || details as blob))) from audit_entries',
  );
  const floor =
    (await median(() => timed(hashAll), 5)) * (count / SMALL) + (await median(() => timed(() => scan.get()), 5));
  return {
    work: `Audit verify, ${size} entries (floor: the hashing, and SQLite’s own reading)`,
    ours,
    floor,
    peer: ['SkillCompass', theirs],
    target: { better: 2 },
  };
}

const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** The most memory that each command holds, with its output in a file. */
function* exportRows({ ctx, env, project }: Bench, size: string): Generator<Row> {
  const peak = (output: string, ...args: string[]): number => {
    const file = openSync(path.join(ctx.dataDir, output), 'w');
    const command = ['--import', REPORT_PEAK, 'bin/backstep.js', '-C', project.root, 'audit', ...args];
    // A process's peak starts at its parent's size, so a shell stands between.
    const { status, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', process.execPath, ...command], {
      env,
      stdio: ['ignore', file, 'pipe'],
    });
    closeSync(file);
    if (status !== 0) throw new Error(`audit ${args.join(' ')} failed: ${stderr}`);
    return Number(stderr) / 1024;
  };
  const floor = peak('out', 'list', '--limit', '1');
  const row = (work: string, ours: number): Row => ({
    work: `Peak memory, ${work} (floor: listing one)`,
    ours,
    floor,
    unit: 'MiB',
  });
  yield row(`CSV of ${size} entries`, peak('out', 'export', '--format', 'csv'));
  yield row(`JSON Lines of ${size} entries`, peak('chain.jsonl', 'export', '--format', 'jsonl'));
  yield row(`verifying that export of ${size}`, peak('out', 'verify', path.join(ctx.dataDir, 'chain.jsonl')));
}

async function* pageRows(bench: Bench, size: string): AsyncGenerator<Row> {
  const [empty, ours, browser] = [await startFloor(bench), await startBackstep(bench), await launch()];
  try {
    const page = await newPage(browser, bench);
    const floor = await median(() => visible(page, empty.origin, 'a'));
    const time = (query: Record<string, string>, selector: string): Promise<number> =>
      median(() => visible(page, ours.origin + routes.audit(bench.project.id, query), selector));
    const filters = { action: 'rollback', actor: 'account-3', channel: 'cli', q: 'ba' };
    yield {
      work: `Audit page, four filters, ${size} entries`,
      ours: await time(filters, 'main tbody tr'),
      floor,
      target: { within: 2 },
    };
    yield {
      work: 'The same, searching them all for a word that none has',
      ours: await time({ q: 'absent' }, 'main h2'),
      floor,
    };
  } finally {
    await Promise.all([browser.close(), empty.stop(), ours.stop()]);
  }
}

/** It has a home folder of its own, so that no other group reads a database of this size. */
export async function* auditRows(given: Bench): AsyncGenerator<Row> {
  const env = { ...given.env, HOME: path.join(given.ctx.home, 'audit-home') };
  const root = path.join(env.HOME, 'project');
  mkdirSync(root, { recursive: true });
  const ctx = openContext(env, 'cli');
  const bench = { ...given, env, ctx, project: await addProject(ctx, root) };
  const start = ctx.now() - LARGE * MINUTE_MS;
  for (const count of [SMALL, LARGE]) {
    const size = count.toLocaleString('en');
    const theirs = bench.skillCompass ? await measureChain(bench, bench.skillCompass, count) : undefined;
    growTo(bench, count, start);
    yield await appendRow(bench, size, theirs?.append);
    yield await verifyRow(bench, count, size, theirs?.verify);
    await checkChains(ctx, [bench.project.id]);
    const listed = await commandRow(bench, bench.project, 'audit list');
    yield { ...listed, work: `${listed.work} at ${size} entries` };
    yield* exportRows(bench, size);
    if (count === LARGE) yield* pageRows(bench, size);
  }
}
