import type { Context } from '../context';
import { configFlag, type GitConfig } from './config';
import { type GitTarget, readGit } from './run';

// A partial clone fetches an object when it is first read. Looking never fetches, so it must not ask for those.

function isPartial({ config = new Map() }: GitTarget & { config?: GitConfig }): boolean {
  return [...config.keys()].some(
    (key) =>
      key === 'extensions.partialclone' || (/^remote\..+\.promisor$/s.test(key) && configFlag(config, key, false)),
  );
}

/** The option for it. Only a rename that changes nothing can be found without reading both files. */
export function findRenames(git: GitTarget): string {
  return isPartial(git) ? '-M100%' : '-M';
}

/** Leaves out the blobs that are still on the remote: some versions of `cat-file` stop at the first of those. */
export async function blobsToAskFor(ctx: Context, git: GitTarget, oids: string[]): Promise<string[]> {
  if (!isPartial(git)) return oids;
  const present = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
  return (await readGit(ctx, git, present, { input: `${oids.join('\n')}\n` })).match(/\w+/g) ?? [];
}
