import path from 'node:path';
import type { Context } from '../context';
import { runGit, splitNul } from './run';

export type GitConfig = Map<string, string>;

export interface Settings {
  /** The value that counts for each key: the last, but a remote's first address. */
  config: GitConfig;
  /** Every value in order, for the keys that can have several. */
  values: [string, string][];
  /** The files that they could come from. */
  files: string[];
}

/** The settings in force in a folder, which need not be a repository. */
export async function readConfig(ctx: Context, root: string): Promise<Settings> {
  const fields = splitNul(await runGit(ctx, { root }, ['config', '--list', '--show-origin', '-z']));
  const config: GitConfig = new Map();
  const values: Settings['values'] = [];
  const files = new Set([path.join(ctx.home, '.gitconfig'), userFile(ctx, 'config'), '/etc/gitconfig']);
  for (let at = 0; at < fields.length; at += 2) {
    const [origin = '', setting = ''] = fields.slice(at, at + 2);
    const [, key = '', value = 'true'] = /^([^\n]*)(?:\n(.*))?$/s.exec(setting) ?? [];
    // The others are Backstep's own, for this very command.
    if (!origin.startsWith('file:')) continue;
    values.push([key, value]);
    if (!(value && config.get(key) && /^remote\..+\.(push)?url$/s.test(key))) config.set(key, value);
    const file = path.resolve(root, origin.slice('file:'.length));
    files.add(file);
    if (/^include(if\..*)?\.path$/s.test(key)) files.add(resolveSetting(ctx, path.dirname(file), value));
  }
  return { config, values, files: [...files] };
}

function resolveSetting(ctx: Context, from: string, file: string): string {
  return path.resolve(
    from,
    file.replace(/^~(?=\/)/, () => ctx.home),
  );
}

/** One of git's files for this user: where a setting puts it, or else in the usual place. */
export function userFile(ctx: Context, name: string, configured?: string, root = ctx.home): string {
  return configured
    ? resolveSetting(ctx, root, configured)
    : path.join(ctx.gitEnv.XDG_CONFIG_HOME || path.join(ctx.home, '.config'), 'git', name);
}

export function configFlag(config: GitConfig, key: string, fallback: boolean): boolean {
  const value = config.get(key);
  return value === undefined ? fallback : !/^(false|no|off|0|)$/i.test(value);
}

export function filterNames(config: GitConfig): string[] {
  return [
    ...new Set([...config.keys()].flatMap((key) => /^filter\.(.+)\.(?:clean|smudge|process)$/s.exec(key)?.[1] ?? [])),
  ];
}
