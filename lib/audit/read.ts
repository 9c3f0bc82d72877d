import { type EntryRow, selectOfOperations, selectRemarks, selectUndoing } from '@/db/queries/audit';
import type { ChainRow } from '@/db/queries/audit-chains';
import { selectUndoableIds } from '@/db/queries/operations';
import type { Context } from '../context';
import type { Notice } from '../errors';
import { parseRecord } from '../files/json';
import { reachesServer } from '../projects/roles';
import { isBroken } from './breaks';
import { type AuditEvent, type Details, type Mark, NOTE, REVIEW, type Source } from './entry';
import { eventIn } from './event';

export interface BareEntry extends AuditEvent {
  /** Its row on this machine. */
  id: number;
  projectId: string;
  chainId: number;
  source: Source;
  /** Its place in its chain, or its line in another tool's log. */
  seq: number;
  hash: string;
  mark: Mark | null;
  /** It is signed by a key that nobody here has confirmed. */
  unconfirmed: boolean;
  /** The owner of the key that signed it, where that is not its actor. */
  signer: string | null;
  /** It has such a signer, and its actor was not signed in to that person's dashboard. */
  misnamed: boolean;
  cause: Notice | null;
  /** Only the machine that made the entry has it. */
  ruleText: string | null;
}

/** An entry with what later entries say of it. */
export interface Entry extends BareEntry {
  undoable: boolean;
  /** The id of the entry that undid it, unless that was undone in turn. */
  undoneBy: number | null;
  /** By this machine, or by a confirmed teammate other than its author. */
  reviewed: boolean;
  notes: number;
  /** The entry that a note or a review is about. */
  target: BareEntry | null;
}

export type Chains = Map<number, ChainRow>;

export function detailsIn(row: EntryRow): Partial<Details> {
  return (row.details && parseRecord(row.details)) || {};
}

/** Rows of other chains are left out. So is one mangled past reading, which verifying its chain names. */
export function readRows(ctx: Context, chains: Chains, rows: EntryRow[]): BareEntry[] {
  return rows.flatMap((row): BareEntry[] => {
    const chain = chains.get(row.chainId);
    const event = chain && eventIn(parseRecord(row.record));
    if (!chain || !event) return [];
    const { id, chainId, seq, hash } = row;
    const { projectId, source } = chain;
    const afterBreak = (source === 'own' || source === 'teammate') && isBroken(chain) && seq > chain.count;
    const signer = signerOf(chain, event);
    const { cause, rule } = event.code || event.subject.kind === 'rule' ? detailsIn(row) : {};
    return [
      {
        id,
        projectId,
        chainId,
        source,
        seq,
        hash,
        ...event,
        mark: afterBreak ? 'broken' : row.mark,
        unconfirmed: source === 'teammate' && chain.confirmedAt === null,
        signer,
        misnamed: signer !== null && event.actor?.source !== 'account',
        cause: cause ?? null,
        ruleText: rule && (!rule.serverWide || reachesServer(ctx)) ? rule.text : null,
      },
    ];
  });
}

/** A key's owner is whom its first head named, which is the name that it is confirmed under. */
function signerOf({ signed }: ChainRow, { actor }: AuditEvent): string | null {
  if (!signed || !actor) return null;
  const { name, email } = signed.owner;
  if (actor.name.toLowerCase() !== name.toLowerCase()) return name;
  return actor.email && actor.email.toLowerCase() !== email?.toLowerCase() ? (email ?? name) : null;
}

/** A teammate's review of what their own key signed, in any of their clones. It does not count. */
export function isSelfReview(chains: Chains, remark: BareEntry, entry: BareEntry): boolean {
  const keyOf = ({ chainId }: BareEntry): string | undefined => chains.get(chainId)?.signed?.key;
  return remark.action === REVIEW && remark.source === 'teammate' && keyOf(remark) === keyOf(entry);
}

/** The notes and marks about each of these entries, by its hash, oldest first. */
export function remarksOn(ctx: Context, chains: Chains, entries: BareEntry[]): Map<string | undefined, BareEntry[]> {
  const operations = entries.map(({ operation }) => operation);
  return Map.groupBy(readRows(ctx, chains, selectRemarks(ctx.db, operations)), ({ about }) => about);
}

export function withSequels(ctx: Context, chains: Chains, entries: BareEntry[]): Entry[] {
  const changes = entries.filter(({ outcome, about }) => outcome === 'done' && !about);
  const undoable = selectUndoableIds(
    ctx.db,
    changes.flatMap(({ source, operation }) => (source === 'own' ? [operation] : [])),
  );
  const undone = undoersOf(ctx, chains, changes);
  const remarks = remarksOn(ctx, chains, entries);
  const remarked = entries.flatMap(({ about, operation }) => (about ? [operation] : []));
  const targets = remarked.length > 0 ? readRows(ctx, chains, selectOfOperations(ctx.db, remarked)) : [];
  return entries.map((entry) => {
    const about = remarks.get(entry.hash) ?? [];
    const counts = (mark: BareEntry): boolean =>
      mark.source === 'own' || (!mark.unconfirmed && !mark.mark && !isSelfReview(chains, mark, entry));
    return {
      ...entry,
      undoable: entry.source === 'own' && entry.outcome === 'done' && !entry.about && undoable.has(entry.operation),
      undoneBy: undone.get(entry.id) ?? null,
      reviewed: about.some((each) => each.action === REVIEW && counts(each)),
      notes: about.filter((each) => each.action === NOTE).length,
      target: targets.find(({ hash }) => hash === entry.about) ?? null,
    };
  });
}

/** Past this many undos of undos of one operation, a fetched chain is wasting our time. */
const MOST_REVERSALS = 100;

/** An undo counts only in the chain of what it undoes, and after it: nobody undoes a teammate's operation. */
function undoersOf(ctx: Context, chains: Chains, entries: BareEntry[], depth = 0): Map<number, number> {
  if (entries.length === 0 || depth > MOST_REVERSALS) return new Map();
  const targets = new Map(entries.map((entry) => [`${entry.chainId} ${entry.operation}`, entry]));
  const targetOf = ({ chainId, undoes }: BareEntry): BareEntry | undefined => targets.get(`${chainId} ${undoes}`);
  const rows = selectUndoing(
    ctx.db,
    entries.map(({ operation }) => operation),
  );
  const undos = readRows(ctx, chains, rows).filter((undo) => undo.seq > (targetOf(undo)?.seq ?? undo.seq));
  const cancelled = undoersOf(ctx, chains, undos, depth + 1);
  return new Map(undos.filter(({ id }) => !cancelled.has(id)).map((undo) => [targetOf(undo)?.id ?? 0, undo.id]));
}
