import { randomUUID } from 'node:crypto';
import { transaction } from '@/db/open';
import { insertEntries } from '@/db/queries/audit';
import { openChain } from '@/db/queries/audit-chains';
import { writeAnchor } from '@/lib/audit/anchor';
import { chainEnd, sealEntry } from '@/lib/audit/append';
import { readFilter } from '@/lib/audit/filter';
import { listEntries } from '@/lib/audit/list';
import { gatherEntries } from '@/lib/trail/gather';
import { sha } from './scratch';

/** Appends entries to a workspace's chain without the operations behind them. */
export function fill({ ctx, project }, count, facts = () => ({})) {
  const chain = openChain(ctx.db, project.id, 'own');
  let end = chainEnd(ctx, chain);
  const rows = Array.from({ length: count }, (_, at) => {
    const event = {
      time: new Date(Date.UTC(2026, 2, 1) + end.count * 1000).toISOString(),
      actor: { name: 'Test User', email: null, source: 'git' },
      channel: 'cli',
      action: 'skill.rollback',
      subject: { kind: 'skill', id: 'a', name: 'a', path: 'skills/a' },
      from: '2',
      to: '1',
      reason: `reason ${end.count + 1}`,
      outcome: 'done',
      operation: randomUUID(),
      ...facts(at),
    };
    const row = sealEntry(end, event, {});
    end = { count: row.seq, head: row.hash };
    return row;
  });
  transaction(ctx.db, () => insertEntries(ctx.db, chain.id, rows));
  writeAnchor(ctx, project.id, end);
}

/** What someone with the run of their own machine can do: change the records, and make every hash and the anchor fit. */
export function rewrite({ ctx, project }, change) {
  const { id } = openChain(ctx.db, project.id, 'own');
  const { connection } = ctx.db;
  const rows = connection.prepare('SELECT record, details FROM audit_entries WHERE chain_id = ? ORDER BY seq').all(id);
  connection.prepare('DELETE FROM audit_entries WHERE chain_id = ?').run(id);
  let end = { count: 0, head: '' };
  for (const { record: original, details } of rows) {
    const changed = change(JSON.parse(original));
    if (!changed) continue;
    const record = JSON.stringify({ ...changed, seq: end.count + 1 });
    end = { count: end.count + 1, head: sha(`${end.head}\n${record}`) };
    insertEntries(ctx.db, id, [{ seq: end.count, record, hash: end.head, details, mark: null }]);
  }
  writeAnchor(ctx, project.id, end);
}

/** The entries that the page would list for these filters, newest first. */
export async function trail({ ctx, project }, text = {}, projects = [project.id]) {
  const filter = readFilter(ctx, projects, text);
  await gatherEntries(ctx, filter);
  return listEntries(ctx, filter, { limit: 5000 }).entries;
}

export const reasons = (entries) => entries.map(({ reason }) => reason);
