import type { DatabaseSync } from 'node:sqlite';
import { BetterSQLiteSession } from 'drizzle-orm/better-sqlite3/session';
import { BaseSQLiteDatabase, SQLiteSyncDialect } from 'drizzle-orm/sqlite-core';

export type Drizzle = BaseSQLiteDatabase<'sync', unknown, Record<string, unknown>>;

/**
 * drizzle has no session for `node:sqlite`, whose statements differ from better-sqlite3's only in how rows are asked for as
 * arrays. It is synchronous: a transaction cannot span an `await`, and two can never overlap in one process.
 */
export function drizzleOver(connection: DatabaseSync): Drizzle {
  const prepare = (query: string): object => {
    const statement = connection.prepare(query);
    const raw = (): object => {
      statement.setReturnArrays(true);
      return statement;
    };
    return Object.assign(statement, { raw });
  };
  const dialect = new SQLiteSyncDialect();
  return new BaseSQLiteDatabase('sync', dialect, new BetterSQLiteSession({ prepare }, dialect, undefined), undefined);
}
