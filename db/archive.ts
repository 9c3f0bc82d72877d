import { DatabaseSync } from 'node:sqlite';
import type { Db } from './open';

// A backup is a copy of the database with one more table, which holds the other files of the data folder.

export interface ArchivedFile {
  name: string;
  mode: number;
  bytes: Buffer;
}

/** `file` must be empty. Sessions are left out, so that a backup signs nobody in. */
export function writeArchive(db: Db, file: string, files: Iterable<ArchivedFile>): void {
  db.connection.prepare('VACUUM INTO ?').run(file);
  using archive = new DatabaseSync(file);
  archive.exec(`PRAGMA secure_delete = ON; BEGIN; DELETE FROM sessions;
    CREATE TABLE archived_files (name text PRIMARY KEY, mode integer NOT NULL, bytes blob NOT NULL)`);
  const insert = archive.prepare('INSERT INTO archived_files VALUES (?, ?, ?)');
  for (const { name, mode, bytes } of files) insert.run(name, mode, bytes);
  archive.exec('COMMIT');
}

/** Hands over the files in a copy of a backup, and leaves that copy a plain database. Throws if it is damaged. */
export function unpackArchive(file: string, take: (file: ArchivedFile) => void): void {
  using archive = new DatabaseSync(file);
  const verdict = archive.prepare('PRAGMA integrity_check').get()?.integrity_check;
  if (verdict !== 'ok') throw new Error(String(verdict));
  for (const { name, mode, bytes } of archive.prepare('SELECT name, mode, bytes FROM archived_files').iterate())
    take({ name: String(name), mode: Number(mode), bytes: Buffer.from(bytes as Uint8Array) });
  archive.exec('DROP TABLE archived_files');
}
