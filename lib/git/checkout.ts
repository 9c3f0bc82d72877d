import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { unique } from '../collections';
import type { Context } from '../context';
import { type Notice, notice } from '../errors';
import { sha256 } from '../files/hash';
import { ancestorsOf } from '../files/paths';
import { readRegularFile } from '../files/read';
import { remembered } from '../files/remembered';
import { LIMITS, MB } from '../limits';
import { blobSizes } from './blobs';
import { userFile } from './config';
import type { GitFile } from './log';
import type { Repo } from './repo';
import { joinNul, readGit, splitNul, streamGit } from './run';

// Blobs as git would check them out. Git converts line ends and encodings; no filter program is ever run.

/** The attributes that shape a checkout, by path. */
export type Attributes = Map<string, Record<string, string>>;

export interface CheckedOut {
  hash: string;
  size: number;
  /** Why the bytes cannot be had. */
  problem?: Notice;
}

const LFS_POINTER = /^version https:\/\/git-lfs\S+\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*$/;

export function readAttributes(ctx: Context, repo: Repo, paths: string[]): Promise<Attributes> {
  const sources = (): string[] => [
    ...repo.sources,
    path.join(repo.commonDir, 'info', 'attributes'),
    userFile(ctx, 'attributes', repo.config.get('core.attributesfile'), repo.root),
    ...unique(paths.flatMap(ancestorsOf)).map((folder) => path.join(repo.root, folder, '.gitattributes')),
  ];
  return remembered(`attributes ${repo.root} ${sha256(paths.join('\0'))}`, sources, () =>
    checkAttributes(ctx, repo, paths),
  );
}

async function checkAttributes(ctx: Context, repo: Repo, paths: string[]): Promise<Attributes> {
  const args = ['check-attr', '-z', '--stdin', 'text', 'crlf', 'eol', 'ident', 'filter', 'working-tree-encoding'];
  const fields = splitNul(await readGit(ctx, repo, args, { input: joinNul(paths) }));
  const attributes: Attributes = new Map();
  for (let at = 0; at < fields.length; at += 3) {
    const [file = '', name = '', value = ''] = fields.slice(at, at + 3);
    if (value !== 'unspecified') attributes.set(file, { ...attributes.get(file), [name]: value });
  }
  return attributes;
}

export function checkoutKey(file: GitFile): string {
  // The attributes of a name that cannot go on one line are out of reach of `cat-file`, and links are never converted.
  const plain = file.mode === '120000' || /[\r\n]|^\s/.test(file.path);
  return `${file.oid} ${plain ? '.git/plain' : file.path}`;
}

/**
 * Hashes each file's checked-out bytes, by `checkoutKey`, and hands them to `onBytes`. One file is in memory at a time.
 * Git LFS content is read from the local store, never downloaded.
 */
export async function checkOut(
  ctx: Context,
  repo: Repo,
  files: GitFile[],
  attributes: Attributes,
  onBytes?: (bytes: Buffer, file: GitFile) => void,
): Promise<Map<string, CheckedOut>> {
  const sizes = await blobSizes(ctx, repo, unique(files.map((file) => file.oid)));
  const results = new Map<string, CheckedOut>();
  const readable: GitFile[] = [];
  for (const [key, file] of new Map(files.map((each) => [checkoutKey(each), each]))) {
    const size = sizes.get(file.oid);
    const problem = whyUnreadable(repo, file, size, attributes);
    if (problem) results.set(key, { hash: file.oid, size: size ?? 0, problem });
    else readable.push(file);
  }
  let at = 0;
  for await (const blob of streamBlobs(ctx, repo, readable)) {
    const file = readable[at++] as GitFile;
    const pointer =
      attributes.get(file.path)?.filter === 'lfs' ? LFS_POINTER.exec(blob.toString('latin1', 0, 1024)) : null;
    const result = pointer
      ? { hash: pointer[1] ?? '', size: Number(pointer[2]) }
      : { hash: sha256(blob), size: blob.length };
    results.set(checkoutKey(file), result);
    if (!onBytes) continue;
    const bytes = pointer ? readLfsObject(repo, result.hash) : blob;
    if (bytes) onBytes(bytes, file);
    else results.set(checkoutKey(file), { ...result, problem: notice('lfs-missing', { path: file.path }) });
  }
  return results;
}

function whyUnreadable(repo: Repo, file: GitFile, size: number | undefined, attributes: Attributes): Notice | null {
  const filter = attributes.get(file.path)?.filter;
  if (size === undefined) return notice('git-object-missing', { path: file.path });
  if (size > LIMITS.folderBytes) return notice('folder-too-large', { limit: LIMITS.folderBytes / MB });
  if (filter && filter !== 'lfs' && repo.filters.includes(filter))
    return notice('git-filter', { path: file.path, filter });
  return null;
}

function readLfsObject(repo: Repo, hash: string): Buffer | undefined {
  const bytes = readRegularFile(path.join(repo.commonDir, 'lfs', 'objects', hash.slice(0, 2), hash.slice(2, 4), hash));
  return bytes && sha256(bytes) === hash ? bytes : undefined;
}

/** With `--filters` git's header gives the size before conversion, so blobs are told apart by a random marker. */
async function* streamBlobs(ctx: Context, repo: Repo, files: GitFile[]): AsyncGenerator<Buffer> {
  if (files.length === 0) return;
  const marker = randomUUID();
  const separator = Buffer.from(`\n${marker}\n`);
  const input = files.map((file) => `${checkoutKey(file)}\n`).join('');
  let parts: Buffer[] = [];
  let pending: Buffer = Buffer.from('\n');
  let started = false;
  for await (const chunk of streamGit(ctx, repo, ['cat-file', `--batch=${marker}`, '--filters', '--buffer'], {
    input,
  })) {
    pending = Buffer.concat([pending, chunk]);
    for (let end = pending.indexOf(separator); end >= 0; end = pending.indexOf(separator)) {
      if (started) yield Buffer.concat([...parts, pending.subarray(0, end)]);
      started = true;
      parts = [];
      pending = pending.subarray(end + separator.length);
    }
    // The tail stays, in case it is the start of a separator.
    const settled = Math.max(pending.length - separator.length, 0);
    parts.push(pending.subarray(0, settled));
    pending = pending.subarray(settled);
  }
  yield Buffer.concat([...parts, pending.subarray(0, -1)]);
}
