import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '../open';

// Each query names its index. Without statistics SQLite may take one that makes it parse every record.

export interface EntryCriteria {
  chains: number[];
  /** In milliseconds; `until` is the first moment left out. */
  since?: number | undefined;
  until?: number | undefined;
  actions?: string[] | undefined;
  kind?: string | undefined;
  subject?: string | undefined;
  /** The chains of the projects that `subject` names. A project and its repository go by their name on this machine. */
  subjectChains?: number[] | undefined;
  actor?: string | undefined;
  channel?: string | undefined;
  outcome?: string | undefined;
  hard?: boolean | undefined;
  search?: string | undefined;
}

/** A place in the order of entries, which is by time and then by arrival. */
export interface EntryKey {
  time: number;
  id: number;
}

/** For any text that holds `word`. SQLite lowers only ASCII, so any other letter is asked for in both its cases. */
function globFor(word: string, before = '', after = ''): string {
  const characters = [...word.toLowerCase()].map((character) => {
    const upper = character.toUpperCase();
    if (character > '\x7f' && upper !== character && [...upper].length === 1) return `[${character}${upper}]`;
    return '*?['.includes(character) ? `[${character}]` : character;
  });
  return `*${before}${characters.join('')}${after}*`;
}

function matching({
  chains,
  since,
  until,
  actions,
  hard,
  search,
  subject,
  subjectChains = [],
  ...exact
}: EntryCriteria): SQL {
  const conditions = [
    sql`chain_id in ${chains}`,
    since !== undefined && sql`time >= ${since}`,
    until !== undefined && sql`time < ${until}`,
    actions && sql`action in ${actions}`,
    hard && sql`hard = 1`,
    // An operation on a whole project lists the paths that it changed, as JSON.
    subject !== undefined &&
      sql`(subject = ${subject} or (kind in ('project', 'repository')
        and (chain_id in ${subjectChains} or search_text glob ${globFor(subject, '["/]', '"')})))`,
    ...(['kind', 'actor', 'channel', 'outcome'] as const).map(
      (column) => exact[column] !== undefined && sql`${sql.raw(column)} = ${exact[column]}`,
    ),
    ...(search?.match(/[^\s\0]+/g) ?? []).map((word) => sql`search_text glob ${globFor(word)}`),
  ].filter((condition) => !!condition);
  const index = sql.raw(hard ? 'audit_entries_hard' : 'audit_entries_time');
  return sql`audit_entries indexed by ${index} where ${sql.join(conditions, sql` and `)}`;
}

/** Newest first. */
export function selectKeys(db: Db, criteria: EntryCriteria, before: EntryKey | undefined, limit: number): EntryKey[] {
  if (criteria.chains.length === 0) return [];
  // With two upper bounds on the time, SQLite might seek by the looser.
  const until = before && Math.min(before.time + 1, criteria.until ?? Number.MAX_SAFE_INTEGER);
  const older = before ? sql`and (time < ${before.time} or id < ${before.id})` : sql``;
  const from = matching(before ? { ...criteria, until } : criteria);
  return db.all(sql`select time, id from ${from} ${older} order by time desc, id desc limit ${limit}`);
}

const GROUPS = {
  kind: sql`kind`,
  subject: sql`kind, subject`,
  actor: sql`actor`,
  day: sql`date(time / 1000, 'unixepoch', 'localtime')`,
};

export type Grouping = keyof typeof GROUPS;

/** For each chain and group: how many entries match, and the id of the last to arrive. */
export function selectCounts(db: Db, criteria: EntryCriteria, by: Grouping[]): { count: number; id: number }[] {
  if (criteria.chains.length === 0) return [];
  const groups = sql.join([sql`chain_id`, ...by.map((each) => GROUPS[each])], sql`, `);
  return db.all(sql`select count(*) as count, max(id) as id from ${matching(criteria)} group by ${groups}`);
}

/** One entry's id for each value that a chain has in that column. It hops from value to value in the index. */
export function selectExamples(db: Db, chain: number, column: 'subject' | 'actor', limit: number): number[] {
  const [name, from] = [sql.raw(column), sql.raw(`audit_entries indexed by audit_entries_${column}`)];
  const after = (value: SQL): SQL =>
    sql`(select id from ${from} where chain_id = ${chain} and ${name} > ${value} order by ${name} limit 1)`;
  const rows = db.all<{ found: number }>(sql`
    with recursive hops(found) as (
      select ${after(sql`''`)}
      union all
      select ${after(sql`(select ${name} from audit_entries where id = found)`)} from hops where found limit ${limit}
    ) select found from hops where found`);
  return rows.map((row) => row.found);
}

/** The id of one entry about the repository, if the chain has any. Those alone have no subject in the index. */
export function selectRepositoryExample(db: Db, chain: number): number[] {
  const from = sql`audit_entries indexed by audit_entries_subject where chain_id = ${chain} and subject is null`;
  return db.all<{ id: number }>(sql`select id from ${from} limit 1`).map((row) => row.id);
}
