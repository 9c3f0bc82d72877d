import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { Context } from '../context';
import { BackstepError, noticeOf } from '../errors';
import { statOf } from '../files/read';
import { readConfig } from './config';
import type { Repo } from './repo';
import { askGit, type GitTarget, readGit, splitNul, startGit } from './run';

// Data that travels through a project's remote is fetched into, and pushed from, a bare repository of Backstep's own.
// The user's repository lends its remote's address and how to reach it, and gets no ref and no object.

export interface Exchange extends GitTarget {
  /** The remote's name in the user's repository. */
  remote: string;
  timeoutMs: number;
}

export interface TreeItem {
  name: string;
  type: 'blob' | 'tree';
  oid: string;
}

const TIMEOUT_MS = 120_000;
const REMOTE = 'backstep-exchange';
const HOW_TO_REACH = /^(url\.|credential\.|http\.|ssh\.|protocol\.|core\.(sshcommand|gitproxy)$)/;
const LISTS = /^(credential\.(.+\.)?helper|http\.(.+\.)?extraheader)$/s;
const NEVER_ASK = { GIT_ASKPASS: '', SSH_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };

export function remoteUrl(repo: Repo, remote: string, use: 'url' | 'pushurl' = 'url'): string | undefined {
  return repo.config.get(`remote.${remote}.${use}`) ?? repo.config.get(`remote.${remote}.url`);
}

export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/gi, '$1');
}

export async function openExchange(ctx: Context, repo: Repo, remote: string, name: string): Promise<Exchange> {
  const folder = path.join(ctx.dataDir, 'exchange', `${name}.git`);
  if (!statOf(path.join(folder, 'objects'))) {
    await mkdir(folder, { recursive: true });
    const format = `--object-format=${repo.config.get('extensions.objectformat') ?? 'sha1'}`;
    await readGit(ctx, { root: folder }, ['init', '--quiet', '--bare', '--template=', format]);
  }
  const own = `remote.${remote}.`;
  const settings = [...repo.config].flatMap(([key, value]): [string, string][] => {
    const setting = key.startsWith(own) && /^(url|pushurl|proxy|uploadpack|receivepack)$/.exec(key.slice(own.length));
    if (setting) return [[`remote.${REMOTE}.${setting[0]}`, value]];
    // Git reads the user's own files here too, so these lists are emptied before they are given again.
    return LISTS.test(key) ? [[key, '']] : [];
  });
  settings.push(...(await readConfig(ctx, repo.root)).values.filter(([key]) => HOW_TO_REACH.test(key)));
  settings.push(['credential.interactive', 'false'], ['core.hooksPath', '/dev/null'], ['gc.autoDetach', 'false']);
  // It runs in the project's folder, from which a remote's relative path starts.
  return { root: repo.root, env: { GIT_DIR: folder }, settings, remote, timeoutMs: TIMEOUT_MS };
}

/** Git gets a session of its own, so ssh has no terminal to ask on, and all that it starts can be stopped together. */
async function reach(ctx: Context, exchange: Exchange, args: string[]): Promise<void> {
  const target = { ...exchange, live: true, env: { ...exchange.env, ...NEVER_ASK } };
  const { child, ended } = startGit(ctx, target, args, { shielded: true });
  child.stdin.end();
  child.stdout.resume();
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    try {
      if (child.pid) process.kill(-child.pid);
    } catch {
      // Windows has no process groups.
      child.kill();
    }
  }, exchange.timeoutMs);
  try {
    await ended();
  } catch (error) {
    const { remote, timeoutMs } = exchange;
    if (late) throw new BackstepError('remote-silent', { remote, seconds: timeoutMs / 1000 });
    const cause = withoutCredentials(String(noticeOf(error).params.cause)).replaceAll(REMOTE, () => remote);
    throw new BackstepError('remote-failed', { remote, cause: cause.split('\n').slice(0, 3).join(' ').trim() });
  } finally {
    clearTimeout(timer);
  }
}

/** Makes the refs under `prefix` what the remote has now, and returns their objects by the rest of their names. */
export async function fetchRefs(ctx: Context, exchange: Exchange, prefix: string): Promise<Map<string, string>> {
  const only = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head'];
  await reach(ctx, exchange, ['fetch', ...only, REMOTE, `+${prefix}*:${prefix}*`]);
  const listed = await readGit(ctx, exchange, ['for-each-ref', '--format=%(objectname) %(refname)', prefix]);
  return new Map(
    [...listed.matchAll(/(\w+) ([^\n]+)/g)].map(([, oid = '', ref = '']) => [ref.slice(prefix.length), oid]),
  );
}

/** Commits `tree` on top of what the remote's ref was seen to hold, and pushes that unless the ref has moved since. */
export async function pushTree(
  ctx: Context,
  exchange: Exchange,
  { ref, seen, tree, message, email }: { ref: string; seen?: string; tree: string; message: string; email: string },
): Promise<void> {
  const parent = seen && (await askGit(ctx, exchange, ['cat-file', '-t', seen])) === 'commit' ? ['-p', seen] : [];
  const name = 'Backstep';
  const by = { GIT_AUTHOR_NAME: name, GIT_COMMITTER_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_EMAIL: email };
  const signedOff = { ...exchange, env: { ...exchange.env, ...by } };
  const commit = await askGit(ctx, signedOff, ['commit-tree', '--no-gpg-sign', ...parent, '-m', message, tree]);
  const only = ['--quiet', '--no-verify', '--no-signed', '--no-follow-tags', '--no-recurse-submodules'];
  await reach(ctx, exchange, ['push', ...only, `--force-with-lease=${ref}:${seen ?? ''}`, REMOTE, `${commit}:${ref}`]);
  await readGit(ctx, exchange, ['update-ref', ref, commit]);
}

export function writeBlob(ctx: Context, git: GitTarget, text: string): Promise<string> {
  return askGit(ctx, git, ['hash-object', '-w', '--no-filters', '--stdin'], { input: text });
}

export function writeItems(ctx: Context, git: GitTarget, items: TreeItem[]): Promise<string> {
  const lines = items.map(
    ({ name, type, oid }) => `${type === 'tree' ? '040000' : '100644'} ${type} ${oid}\t${name}\n`,
  );
  return askGit(ctx, git, ['mktree'], { input: lines.join('') });
}

/** The top level of a commit or tree, with sizes. Empty if the object is neither, or cannot be read. */
export async function readItems(ctx: Context, git: GitTarget, oid: string): Promise<(TreeItem & { size: number })[]> {
  const lines = splitNul(await readGit(ctx, git, ['ls-tree', '-z', '-l', '--full-tree', oid], { allow: [1, 128] }));
  return lines.flatMap((line) => {
    const [, type, id = '', size, name = ''] = /^\d+ (\w+) (\w+) +(\S+)\t(.*)$/s.exec(line) ?? [];
    return type === 'blob' || type === 'tree' ? [{ name, type, oid: id, size: Number(size) || 0 }] : [];
  });
}

export function readText(ctx: Context, git: GitTarget, oid: string): Promise<string> {
  return readGit(ctx, git, ['cat-file', 'blob', oid]);
}
