import { createReadStream } from 'node:fs';
import { selectEntriesBetween } from '@/db/queries/audit';
import { type ChainRow, selectChains } from '@/db/queries/audit-chains';
import type { Context } from '../context';
import { BackstepError, causeOf, type Notice, notice } from '../errors';
import { LIMITS } from '../limits';
import { listProjects } from '../projects/registry';
import { EMPTY_ANCHOR } from './anchor';
import { type Head, readHead } from './head';
import { bareFingerprint, fingerprintOf, machineKey } from './key';
import { endProblem, type Line, linkProblem, readLine } from './lines';
import type { Verification } from './verify';

export interface ExportVerification extends Verification, Pick<Head, 'owner' | 'time'> {
  key: string;
  /** Whose key it is, as far as this machine knows. Anyone can sign a file with a key of their own. */
  signer: 'expected' | 'own' | 'confirmed' | 'unknown';
}

/** The lines that are not blank, a batch at a time. A line past the limit ends the file there. */
async function* batchesIn(file: string): AsyncGenerator<string[]> {
  const bare = (lines: string[]): string[] =>
    lines.map((line) => line.replace(/^\uFEFF/, '')).filter((line) => line.trim());
  let rest = '';
  try {
    for await (const chunk of createReadStream(file, { encoding: 'utf8', highWaterMark: 256 * 1024 })) {
      const lines = (rest + chunk).split(/[\r\n]/);
      rest = lines.pop() ?? '';
      yield bare(lines);
      if (rest.length > LIMITS.auditEntryBytes) break;
    }
  } catch (error) {
    throw new BackstepError('unreadable', { path: file, cause: causeOf(error) });
  }
  yield bare([rest]);
}

/**
 * Checks an export by itself, with no network. If this machine has the same chain, its own or a teammate's, the two
 * must also agree: that is what exposes a chain that was rewritten and signed again.
 */
export async function verifyExport(ctx: Context, file: string, expectedKey?: string): Promise<ExportVerification> {
  let signed: (Awaited<ReturnType<typeof signerOf>> & { head: Head }) | undefined;
  let end = EMPTY_ANCHOR;
  let problem: Notice | null = null;
  let differs: Notice | null = null;
  for await (const batch of batchesIn(file)) {
    if (!signed && batch.length > 0) {
      const found = readHead(batch.shift() ?? '');
      if (!found) break;
      signed = { head: found.head, ...(await signerOf(ctx, found.head, expectedKey)) };
      problem = found.genuine ? signed.problem : notice('audit-forged');
    }
    const sound: Line[] = [];
    for (const text of problem ? [] : batch) {
      const line = readLine(text);
      problem = linkProblem(end, line);
      if (problem || !line) break;
      sound.push(line);
      end = { count: line.seq, head: line.hash };
    }
    differs ??= signed?.copy ? difference(ctx, signed.copy, sound) : null;
    if (problem) break;
  }
  if (!signed) throw new BackstepError('not-an-export', { path: file });
  const { head, key, signer } = signed;
  problem ??= differs ?? endProblem(end, head) ?? (head.broken ? notice('audit-admitted') : null);
  return {
    valid: !problem,
    entries: end.count,
    head: end.head,
    problem,
    key,
    signer,
    owner: head.owner,
    time: head.time,
  };
}

async function signerOf(
  ctx: Context,
  head: Head,
  expectedKey: string | undefined,
): Promise<Pick<ExportVerification, 'key' | 'signer' | 'problem'> & { copy: ChainRow | undefined }> {
  const key = fingerprintOf(head.key);
  const expected = expectedKey && bareFingerprint(expectedKey);
  const own = key === (await machineKey(ctx)).fingerprint;
  const chains = selectChains(
    ctx.db,
    listProjects(ctx).map(({ id }) => id),
  );
  const copy = chains.find(({ source, projectId, name }) =>
    own ? source === 'own' && projectId === head.chain : source === 'teammate' && name === `${key}/${head.chain}`,
  );
  const signer = (expected === key && 'expected') || (own && 'own') || (copy?.confirmedAt ? 'confirmed' : 'unknown');
  return { key, signer, copy, problem: expected && expected !== key ? notice('audit-other-key', { key }) : null };
}

function difference(ctx: Context, copy: ChainRow, lines: Line[]): Notice | null {
  const rows = selectEntriesBetween(ctx.db, copy.id, lines[0]?.seq ?? 0, lines.at(-1)?.seq ?? 0);
  const records = new Map(rows.flatMap(({ seq, record, mark }) => (mark ? [] : [[seq, record]])));
  // A teammate's export may be ahead of what was fetched. This machine's own chain has all that it ever exported.
  const line = lines.find(({ seq, record }) => (records.get(seq) ?? (copy.source === 'own' ? '' : record)) !== record);
  return line ? notice('audit-differs', { seq: line.seq }) : null;
}
