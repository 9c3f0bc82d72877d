import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Context } from '../context';
import { BackstepError, noticeOf } from '../errors';
import { configFlag, readConfig } from './config';
import { gitDirsOf } from './refs';
import { askGit, type GitTarget, readGit } from './run';
import { inTemporaryFolder, usingIndex } from './scratch';

// These make objects and move no ref, so a missing identity or key fails before anything has changed.

export interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  sign: boolean;
}

export function datedAt(git: GitTarget, time: number): GitTarget {
  const minutes = -new Date(time).getTimezoneOffset();
  const zone = `${Math.trunc(Math.abs(minutes) / 60) * 100 + (Math.abs(minutes) % 60)}`.padStart(4, '0');
  const date = `@${Math.floor(time / 1000)} ${minutes < 0 ? '-' : '+'}${zone}`;
  return { ...git, env: { ...git.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } };
}

export function commitTree(ctx: Context, git: GitTarget, { tree, parents, message, sign }: NewCommit): Promise<string> {
  const args = ['commit-tree', sign ? '-S' : '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree];
  // Git labels the message with this setting and converts nothing.
  return askGit(ctx, git, ['-c', 'i18n.commitEncoding=UTF-8', ...args], { input: message });
}

/** A commit for Backstep's own use, which needs no identity of the user's. */
export function internalCommit(
  ctx: Context,
  git: GitTarget,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  const identity = {
    GIT_AUTHOR_NAME: 'Backstep',
    GIT_AUTHOR_EMAIL: '',
    GIT_COMMITTER_NAME: 'Backstep',
    GIT_COMMITTER_EMAIL: '',
  };
  return commitTree(ctx, { ...git, env: { ...git.env, ...identity } }, { tree, parents, message, sign: false });
}

export async function hasIdentity(ctx: Context, git: GitTarget): Promise<boolean> {
  return (await askGit(ctx, git, ['var', 'GIT_COMMITTER_IDENT'], { allow: [128] })) !== '';
}

/** Shows `tree` to the pre-commit hook and the message to commit-msg, and returns the message as that leaves it. */
export function runCommitHooks(ctx: Context, git: GitTarget, tree: string, message: string): Promise<string> {
  return inTemporaryFolder(ctx, async (folder) => {
    const [staging, file] = [usingIndex(git, path.join(folder, 'index')), path.join(folder, 'COMMIT_EDITMSG')];
    await Promise.all([readGit(ctx, staging, ['read-tree', tree]), writeFile(file, message)]);
    for (const [hook = '', ...args] of [['pre-commit'], ['commit-msg', file]]) {
      await readGit(ctx, staging, ['hook', 'run', '--ignore-missing', hook, '--', ...args]).catch((error: unknown) => {
        throw new BackstepError('hook-refused', { ...noticeOf(error).params, hook });
      });
    }
    return readFile(file, 'utf8');
  });
}

/**
 * An annotated tag's object, signed if that is configured. Only `git tag` can sign, and it always sets a ref, so it
 * runs in a throwaway repository that shares this one's objects and its settings for identity and signing.
 */
export function makeTag(ctx: Context, git: GitTarget, name: string, commit: string, message: string): Promise<string> {
  return inTemporaryFolder(ctx, async (folder) => {
    const format = `--object-format=${commit.length === 40 ? 'sha1' : 'sha256'}`;
    const [{ config }] = await Promise.all([
      readConfig(ctx, git.root),
      readGit(ctx, { root: folder }, ['init', '--quiet', '--bare', '--template=', format]),
    ]);
    const throwaway: GitTarget = {
      ...git,
      env: { ...git.env, GIT_DIR: folder, GIT_OBJECT_DIRECTORY: path.join(gitDirsOf(git.root).common, 'objects') },
      settings: [
        ...[...config].filter(([key]) => /^(user|committer|gpg)\./.test(key)),
        ['core.hooksPath', '/dev/null'],
      ],
    };
    const sign = ['tag.gpgsign', 'tag.forcesignannotated'].some((key) => configFlag(config, key, false));
    const args = [
      'tag',
      '--annotate',
      sign ? '--sign' : '--no-sign',
      '--cleanup=verbatim',
      '--file=-',
      '--',
      name,
      commit,
    ];
    await readGit(ctx, throwaway, args, { input: message });
    return askGit(ctx, throwaway, ['rev-parse', `refs/tags/${name}`]);
  });
}
