import path from 'node:path';
import { sha256 } from '../files/hash';
import { listFolder } from '../files/read';
import { type FileState, readFileState, sameState } from '../files/state';

export type Guard =
  { kind: 'file'; path: string; state: FileState | null } | { kind: 'listing'; path: string; names: string };

export function listingGuard(root: string, folder: string): Guard {
  return { kind: 'listing', path: folder, names: namesIn(path.join(root, folder)) };
}

export function guardHolds(root: string, guard: Guard): boolean {
  const target = path.join(root, guard.path);
  return guard.kind === 'file' ? sameState(readFileState(target)?.state, guard.state) : namesIn(target) === guard.names;
}

function namesIn(folder: string): string {
  const names = listFolder(folder).map((entry) => entry.name);
  return sha256(names.sort().join('/'));
}
