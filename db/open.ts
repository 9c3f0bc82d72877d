import { statSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { BackstepError, causeOf, storeFaultOf } from '@/lib/errors';
import { realPathOf, statOf } from '@/lib/files/read';
import { type Drizzle, drizzleOver } from './driver';

export type Db = Drizzle & {
  connection: DatabaseSync;
  /** Throws if the file has been removed, replaced or cut short. SQLite would go on writing where nobody can read. */
  requireInPlace: () => void;
};

const BUSY_TIMEOUT_MS = 10_000;

/** Opens the database and brings it up to date. One that `existed` is never made anew. */
export function openDatabase(file: string, migrationsFolder: string, { existed = false } = {}): Db {
  try {
    requireFiles(file, existed);
    const connection = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS });
    const db = Object.assign(drizzleOver(connection), { connection, requireInPlace: placeCheck(file) });
    if (existed && versionOf(connection) === 0) throw new BackstepError('database-lost', { path: file });
    enableWal(connection);
    // On macOS Node flushes the drive's cache for the user's files, and SQLite does so for the journal only when told.
    connection.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON');
    migrate(db, file, migrationsFolder);
    return db;
  } catch (error) {
    if (error instanceof BackstepError) throw error;
    if (isBusy(error)) throw new BackstepError('store-locked', { cause: causeOf(error) });
    throw new BackstepError('database-unusable', { path: file, cause: causeOf(error) });
  }
}

/** This comes before opening, because SQLite takes an empty file for a new database and deletes the log beside it. */
function requireFiles(file: string, existed: boolean): void {
  if (existed && !statSync(file, { throwIfNoEntry: false })?.size)
    throw new BackstepError('database-lost', { path: file });
  // SQLite makes the log before its index and removes it after. The second look rules out a process closing meanwhile.
  const path = realPathOf(file) ?? file;
  if (statOf(`${path}-shm`) && !statOf(`${path}-wal`) && statOf(`${path}-shm`))
    throw new BackstepError('database-log-lost', { path });
}

function placeCheck(file: string): () => void {
  const opened = statSync(file);
  return () => {
    const now = statSync(file, { throwIfNoEntry: false });
    if (now?.ino !== opened.ino || now.size < opened.size) throw new BackstepError('database-lost', { path: file });
    requireFiles(file, true);
  };
}

function versionOf(connection: DatabaseSync): number {
  return (connection.prepare('PRAGMA user_version').get() as { user_version: number }).user_version;
}

/** Copies what is committed from the log into the database, so that a copy of that one file holds it too. */
export function checkpoint({ connection }: Db): void {
  try {
    connection.exec('PRAGMA wal_checkpoint(PASSIVE)');
  } catch {
    // It is safe in the log, and SQLite tries again by itself.
  }
}

/** Switching to WAL does not wait out the busy timeout, so processes that create the database together take turns. */
function enableWal(connection: DatabaseSync): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ;) {
    try {
      connection.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}

/** drizzle's own migrator reads the version before it takes the write lock, which races between processes. */
function migrate(db: Db, file: string, migrationsFolder: string): void {
  const migrations = readMigrationFiles({ migrationsFolder });
  const applied = (): number => versionOf(db.connection);
  if (applied() === migrations.length) return;
  transaction(db, () => {
    if (applied() > migrations.length) throw new BackstepError('database-newer', { path: file });
    for (const migration of migrations.slice(applied())) db.connection.exec(migration.sql.join('\n'));
    db.connection.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}

export function isBusy(error: unknown): boolean {
  return storeFaultOf(error) === 'store-locked';
}

/** Runs `work` holding the write lock. Inside another transaction it joins that one. */
export function transaction<T>({ connection }: Pick<Db, 'connection'>, work: () => T): T {
  if (connection.isTransaction) return work();
  connection.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    connection.exec('COMMIT');
    return result;
  } catch (error) {
    // On a full disk SQLite has rolled back already, and a second ROLLBACK would hide the cause.
    if (connection.isTransaction) connection.exec('ROLLBACK');
    throw error;
  }
}
