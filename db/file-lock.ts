import { DatabaseSync } from 'node:sqlite';
import { isBusy } from './open';

/**
 * Takes an exclusive lock on an empty SQLite file and returns its release, or null if someone holds it.
 * The operating system drops the lock with its process, so a dead owner needs no detecting.
 */
export function tryFileLock(file: string): (() => void) | null {
  const connection = new DatabaseSync(file, { timeout: 0 });
  try {
    connection.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => connection[Symbol.dispose]();
  } catch (error) {
    connection.close();
    if (isBusy(error)) return null;
    throw error;
  }
}
