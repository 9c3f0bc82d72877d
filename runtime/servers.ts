import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { tryFileLock } from '@/db/file-lock';
import { selectSetting } from '@/db/queries/settings';
import type { Context } from '@/lib/context';
import { listFolder } from '@/lib/files/read';
import { inTurn } from '@/lib/operations/lock';

// Each dashboard locks a file named after its port. The lock dies with it, so no link leads to a port that it has left.

export const LOOPBACK = '127.0.0.1';
const FOLDER = 'servers';
/** After the port of a shared dashboard, which people reach by its own address. */
const SHARED = '-team';

export function originAt(port: number | string): string {
  return `http://${LOOPBACK}:${port}`;
}

/** Clears away the files of those that have stopped. */
function runningPorts(folder: string): string[] {
  const ports = listFolder(folder).flatMap(({ name }) => (/^\d+(-team)?$/.test(name) ? [name] : []));
  return ports.filter((port) => {
    const release = tryFileLock(path.join(folder, port));
    if (!release) return true;
    release();
    rmSync(path.join(folder, port));
    return false;
  });
}

export function announceServer(ctx: Context, port: number, shared = false): Promise<void> {
  const folder = path.join(ctx.dataDir, FOLDER);
  return inTurn(ctx, FOLDER, () => {
    mkdirSync(folder, { recursive: true });
    runningPorts(folder);
    const release = tryFileLock(path.join(folder, `${port}${shared ? SHARED : ''}`));
    // The listener keeps the lock from being collected as garbage.
    if (release) process.once('exit', release);
  });
}

/** Of a dashboard that is running on this data folder. */
export async function runningOrigin(ctx: Context): Promise<string | null> {
  const [port] = await inTurn(ctx, FOLDER, () => runningPorts(path.join(ctx.dataDir, FOLDER)));
  if (port?.endsWith(SHARED)) return selectSetting(ctx.db, 'team')?.url ?? null;
  return port ? originAt(port) : null;
}
