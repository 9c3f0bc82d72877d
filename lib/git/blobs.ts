import { randomUUID } from 'node:crypto';
import type { Context } from '../context';
import { blobsToAskFor } from './partial';
import { type GitTarget, startGit } from './run';

/** Blobs as they are stored, by id. One that this clone lacks is left out. Ask one thing at a time. */
export interface BlobReader {
  sizes: (oids: string[]) => Promise<Map<string, number>>;
  contents: (oids: string[]) => Promise<Map<string, Buffer>>;
}

/** One git answers all that `work` asks, and starts up while `work` finds out what to ask. */
export async function withBlobs<T>(ctx: Context, git: GitTarget, work: (blobs: BlobReader) => Promise<T>): Promise<T> {
  const { child, ended } = startGit(ctx, git, ['cat-file', '--batch-command', '--buffer']);
  const output: AsyncIterator<Buffer> = child.stdout[Symbol.asyncIterator]();
  const ask = async (command: 'info' | 'contents', oids: string[]): Promise<Buffer> => {
    if (oids.length === 0) return Buffer.alloc(0);
    // Git repeats a name that it does not know, and one that no blob can foresee marks the end of the answer.
    const last = randomUUID();
    const end = Buffer.from(`${last} missing\n`);
    const commands = (await blobsToAskFor(ctx, git, oids)).map((oid) => `${command} ${oid}\n`);
    child.stdin.write(`${commands.join('')}info ${last}\nflush\n`);
    const chunks: Buffer[] = [];
    for (let tail = Buffer.alloc(0); !tail.equals(end);) {
      const { value, done } = await output.next();
      if (done) throw await ended().then(() => new Error('git cat-file ended in the middle of an answer'));
      chunks.push(value);
      tail = Buffer.concat([tail, value.subarray(-end.length)]).subarray(-end.length);
    }
    return Buffer.concat(chunks).subarray(0, -end.length);
  };
  try {
    return await work({
      sizes: async (oids) => sizesIn(await ask('info', oids)),
      contents: async (oids) => contentsIn(await ask('contents', oids)),
    });
  } finally {
    child.stdin.end();
    child.stdout.destroy();
  }
}

function sizesIn(answer: Buffer): Map<string, number> {
  const lines = answer.toString().matchAll(/^(\w+) blob (\d+)$/gm);
  return new Map([...lines].map(([, oid = '', size]) => [oid, Number(size)]));
}

function contentsIn(answer: Buffer): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < answer.length;) {
    const start = answer.indexOf('\n', at) + 1;
    const [oid = '', , size] = answer.toString('latin1', at, start - 1).split(' ');
    if (size) blobs.set(oid, answer.subarray(start, start + Number(size)));
    at = size ? start + Number(size) + 1 : start;
  }
  return blobs;
}

export async function blobSizes(ctx: Context, git: GitTarget, oids: string[]): Promise<Map<string, number>> {
  return oids.length === 0 ? new Map() : withBlobs(ctx, git, (blobs) => blobs.sizes(oids));
}

export async function readBlobs(ctx: Context, git: GitTarget, oids: string[]): Promise<Map<string, Buffer>> {
  return oids.length === 0 ? new Map() : withBlobs(ctx, git, (blobs) => blobs.contents(oids));
}
