import { and, eq, sql } from 'drizzle-orm';
import { type Db, transaction } from '../open';
import { scores } from '../schema';

/** The results that exist, by content. */
export function selectScores<T>(db: Db, evaluator: string, contents: string[]): Map<string, T> {
  const wanted = sql`${scores.content} in (select value from json_each(${JSON.stringify(contents)}))`;
  const rows = db
    .select({ content: scores.content, result: scores.result })
    .from(scores)
    .where(and(eq(scores.evaluator, evaluator), wanted))
    .all();
  return new Map(rows.map(({ content, result }) => [content, JSON.parse(result) as T]));
}

export function insertScores(db: Db, evaluator: string, results: Map<string, unknown>): void {
  if (results.size === 0) return;
  const row = { evaluator, content: sql.placeholder('content'), result: sql.placeholder('result') };
  const insert = db.insert(scores).values(row).onConflictDoNothing().prepare();
  transaction(db, () => {
    for (const [content, result] of results) insert.run({ content, result: JSON.stringify(result) });
  });
}
