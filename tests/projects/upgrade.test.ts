import fs from 'node:fs';
import { expect, it } from 'vitest';
import { listEntries } from '@/lib/audit/list';
import { verifyChain } from '@/lib/audit/verify';
import { loadBytes, saveBytes } from '@/lib/history/contents';
import { addProject } from '@/lib/projects/registry';
import { openContext } from '@/runtime/context';
import { fill } from '../support/audit';
import { CHECKOUT, scratch } from '../support/scratch';

const journal = JSON.parse(fs.readFileSync(`${CHECKOUT}/db/migrations/meta/_journal.json`, 'utf8'));

it.each(journal.entries.slice(0, -1))('opens a database that was last migrated by $tag, whole', async ({ idx }) => {
  const space = scratch();
  const older = `${space.base}/older`;
  fs.cpSync(`${CHECKOUT}/db/migrations`, `${older}/db/migrations`, { recursive: true });
  const entries = journal.entries.slice(0, idx + 1);
  fs.writeFileSync(`${older}/db/migrations/meta/_journal.json`, JSON.stringify({ ...journal, entries }));
  const before = openContext({ ...space.env, BACKSTEP_INSTALL_ROOT: older }, 'cli');
  const project = await addProject(before, space.root);
  const { hash } = saveBytes(before, Buffer.from('kept'));
  fill({ ctx: before, project }, 200, (at) => (at === 7 ? { affects: { skills: ['skills/pdf'], rules: [] } } : {}));
  const { head } = verifyChain(before, project.id);

  const ctx = openContext(space.env, 'cli');
  expect(ctx.db.connection.prepare('PRAGMA integrity_check').all()).toEqual([{ integrity_check: 'ok' }]);
  expect(verifyChain(ctx, project.id)).toEqual({ valid: true, entries: 200, head, problem: null });
  expect(loadBytes(ctx, hash).toString()).toBe('kept');
  expect(listEntries(ctx, { projects: [project.id], search: 'pdf' }, { limit: 9 }).entries).toMatchObject([{ seq: 8 }]);
});
