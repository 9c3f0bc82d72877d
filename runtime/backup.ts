import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { type ArchivedFile, unpackArchive, writeArchive } from '@/db/archive';
import type { Context } from '@/lib/context';
import { BackstepError, causeOf } from '@/lib/errors';
import { isInside } from '@/lib/files/paths';
import { listFolder, statOf } from '@/lib/files/read';
import { replaceFile, syncFolder } from '@/lib/files/write';
import { withLock } from '@/lib/operations/lock';
import { DATABASE } from './context';

/** The rest of the data folder is locks, temporary files, and copies of remotes that the next sync fetches again. */
const KEPT = ['anchors', 'keys', 'rescued', 'git-objects', 'token'];

function* filesIn(dataDir: string, names: string[]): Generator<ArchivedFile> {
  for (const name of names) {
    const file = path.join(dataDir, name);
    const stat = statOf(file);
    if (stat?.isFile()) yield { name, mode: stat.mode & 0o777, bytes: readFileSync(file) };
    if (!stat?.isDirectory()) continue;
    const inner = listFolder(file).map((entry) => `${name}/${entry.name}`);
    yield* filesIn(dataDir, inner);
  }
}

/** No operation is under way meanwhile, so the database, the anchors and the journal are of one moment. */
export async function backUp(ctx: Context, file: string): Promise<void> {
  if (statOf(file)) throw new BackstepError('backup-exists', { path: file });
  const draft = `${file}.${process.pid}.partial`;
  await withLock(ctx, () => {
    try {
      writeFileSync(draft, '', { mode: 0o600, flag: 'wx' });
      writeArchive(ctx.db, draft, filesIn(ctx.dataDir, KEPT));
      renameSync(draft, file);
      syncFolder(path.dirname(file));
    } catch (error) {
      if (statOf(draft)) rmSync(draft);
      throw new BackstepError('backup-failed', { path: file, cause: causeOf(error) });
    }
  });
}

/** The database comes last, so a restore that was cut short is never taken for a whole one. */
export function restore(file: string, dataDir: string): void {
  if (statOf(dataDir) && listFolder(dataDir).length > 0)
    throw new BackstepError('restore-not-empty', { path: dataDir });
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(path.join(dataDir, 'restoring-'));
  try {
    unpack(file, draft);
    for (const name of [...KEPT, DATABASE])
      if (statOf(path.join(draft, name))) renameSync(path.join(draft, name), path.join(dataDir, name));
    syncFolder(dataDir);
  } finally {
    rmSync(draft, { recursive: true });
  }
}

function unpack(file: string, folder: string): void {
  const database = path.join(folder, DATABASE);
  try {
    copyFileSync(file, database);
    chmodSync(database, 0o600);
    unpackArchive(database, ({ name, mode, bytes }) => {
      const target = path.resolve(folder, name);
      if (!KEPT.some((kept) => isInside(path.join(folder, kept), target))) throw new Error(name);
      replaceFile(target, bytes, { mode: mode & 0o777 });
    });
  } catch (error) {
    throw new BackstepError('backup-unreadable', { path: file, cause: causeOf(error) });
  }
}
