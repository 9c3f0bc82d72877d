import type { Context } from '../context';
import { runGit, splitNul } from './run';

export type GitConfig = Map<string, string>;

/** The settings in force in a folder, which need not be a repository. */
export async function readConfig(ctx: Context, root: string): Promise<GitConfig> {
  const settings = splitNul(await runGit(ctx, { root }, ['config', '--list', '-z']));
  return new Map(
    settings.map((setting) => {
      const split = setting.indexOf('\n');
      return split < 0 ? [setting, 'true'] : [setting.slice(0, split), setting.slice(split + 1)];
    }),
  );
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
