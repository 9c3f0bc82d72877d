import path from 'node:path';
import { BackstepError } from '@/lib/errors';
import { statOf } from '@/lib/files/read';
import { t } from '@/messages';
import { backUp, restore } from '@/runtime/backup';
import { DATABASE, openContext } from '@/runtime/context';
import { dataDirOf } from '@/runtime/env';
import type { Flags } from '../flags';
import { print, printJson } from '../output';

function fileNamed(flags: Flags, given: string): string {
  if (flags.dryRun) throw new BackstepError('usage-unknown', { what: '--dry-run' });
  return path.resolve(flags.directory ?? '.', given);
}

export async function backup(flags: Flags, given: string): Promise<void> {
  const [file, dataDir] = [fileNamed(flags, given), dataDirOf(process.env)];
  // Run as the wrong user, it would otherwise make an empty database and save that.
  if (!statOf(path.join(dataDir, DATABASE))) throw new BackstepError('backup-no-data', { path: dataDir });
  await backUp(openContext(process.env, 'cli'), file);
  if (flags.json) printJson({ file, dataDir });
  else print(t('cli.team.backedUp', { path: file }));
}

export function restoreBackup(flags: Flags, given: string): void {
  const [file, dataDir] = [fileNamed(flags, given), dataDirOf(process.env)];
  restore(file, dataDir);
  if (flags.json) printJson({ file, dataDir });
  else print(t('cli.team.restored', { path: dataDir }));
}
