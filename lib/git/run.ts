import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import type { Readable } from 'node:stream';
import { simpleGit } from 'simple-git';
import type { Context } from '../context';
import { BackstepError, causeOf } from '../errors';

export interface GitTarget {
  root: string;
  /** Filter drivers to switch off. */
  filters?: string[];
  /** Its settings, where they have been read. */
  config?: Map<string, string>;
  /** For a confirmed operation only: the repository's filters, hooks, signing and remotes all apply. */
  live?: boolean;
  env?: Record<string, string>;
  settings?: [string, string][];
}

export interface GitOptions {
  input?: string | Buffer;
  /** Exit codes, besides 0, that are answers and not failures. */
  allow?: number[];
  /** Puts git out of reach of the terminal's Ctrl+C, which would stop it between two files. */
  shielded?: boolean;
  timeoutMs?: number;
}

const MOST_CAUSE_SHOWN = 1500;

/** A repository's own configuration can name programs and remotes. Looking must run and reach none of them. */
const INERT: [string, string][] = [
  ['core.fsmonitor', 'false'],
  ['core.hooksPath', '/dev/null'],
  // Since git 2.54 a setting can name a hook too. These are the two that looking would set off.
  ['hook.post-index-change.enabled', 'false'],
  ['hook.reference-transaction.enabled', 'false'],
  ['log.showSignature', 'false'],
  ['protocol.allow', 'never'],
];

/** The log is read in one form, whatever form the user likes. */
const PLAIN_LOG: [string, string][] = [
  ['i18n.logOutputEncoding', 'UTF-8'],
  ['trailer.separators', ':'],
];

function settingsFor({ filters = [], config, live, settings = [] }: GitTarget): [string, string][] {
  if (live) return [['core.fsmonitor', 'false'], ...settings];
  return [
    ...INERT,
    ...PLAIN_LOG,
    ...settings,
    // Git 2.54 itself can switch a hook off only by its name.
    ...[...(config?.keys() ?? [])]
      .filter((key) => /^hook\..+\.event$/s.test(key))
      .map((key): [string, string] => [key.replace(/event$/, 'enabled'), 'false']),
    ...filters.flatMap((name): [string, string][] => [
      [`filter.${name}.clean`, ''],
      [`filter.${name}.smudge`, ''],
      [`filter.${name}.process`, ''],
      [`filter.${name}.required`, 'false'],
    ]),
  ];
}

function environment(ctx: Context, target: GitTarget): Record<string, string> {
  const settings = settingsFor(target);
  // Settings go through the environment, because `-c` cannot name a filter that has `=` in its name.
  const env: Record<string, string> = {
    ...Object.fromEntries(Object.entries(ctx.gitEnv).filter(([name]) => target.live || !/SSH|ASKPASS/.test(name))),
    ...(ctx.viewer && {
      GIT_AUTHOR_NAME: ctx.viewer.name,
      GIT_AUTHOR_EMAIL: ctx.viewer.email,
      // A tag names only its committer.
      GIT_COMMITTER_NAME: ctx.viewer.name,
      GIT_COMMITTER_EMAIL: ctx.viewer.email,
    }),
    ...target.env,
    LC_ALL: 'C',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    ...(!target.live && { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' }),
    GIT_CONFIG_COUNT: String(settings.length),
  };
  settings.forEach(([key, value], index) => {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  });
  return env;
}

/** Git is never started in a project: Windows would look there first for a `git.exe`. */
function inRoot({ root }: GitTarget, args: string[]): string[] {
  return ['-C', root, ...args];
}

function failure(target: GitTarget, cause: string): BackstepError {
  if (target.live) return new BackstepError('git-refused', { cause: cause.trim().slice(0, MOST_CAUSE_SHOWN) });
  return new BackstepError('git-failed', { path: target.root, cause: cause.trim().split('\n')[0] ?? '' });
}

/** Runs git through simple-git, which pauses 50 ms after a command that prints nothing: see `readGit` for those. */
export async function runGit(
  ctx: Context,
  target: GitTarget,
  args: string[],
  { allow = [] }: Pick<GitOptions, 'allow'> = {},
): Promise<string> {
  const env = environment(ctx, target);
  try {
    const git = simpleGit({
      baseDir: ctx.dataDir,
      // Or else it takes whatever has arrived 50 ms after git's exit for the whole output.
      completion: { onExit: false },
      allowEnvironment: Object.keys(env),
      allowConfig: settingsFor(target).map(([key]) => key),
      // simple-git guards these settings against being set at all; here they are only ever switched off.
      unsafe: {
        allowUnsafeConfigEnvCount: true,
        allowUnsafeConfigPaths: true,
        allowUnsafeFilter: true,
        allowUnsafeFsMonitor: true,
        allowUnsafeHooksPath: true,
        allowUnsafeProtocolOverride: true,
      },
      errors: (error, { exitCode, stdErr }) => {
        if (exitCode === 0 || allow.includes(exitCode)) return undefined;
        return stdErr.length > 0 ? Buffer.concat(stdErr) : (error ?? Buffer.from(`exit ${exitCode}`));
      },
    });
    return await git.env(env).raw(inRoot(target, args));
  } catch (error) {
    throw failure(target, causeOf(error));
  }
}

export interface RunningGit {
  child: ChildProcessWithoutNullStreams;
  /** Waits for the end, and throws what git said if it failed. */
  ended: () => Promise<void>;
}

/** Starts a command whose input and output the caller handles. */
export function startGit(
  ctx: Context,
  target: GitTarget,
  args: string[],
  { allow = [], shielded, timeoutMs }: GitOptions = {},
): RunningGit {
  const child = spawn('git', inRoot(target, args), {
    cwd: ctx.dataDir,
    // Or else each would open a window when the deliverer, which has no console, starts it.
    windowsHide: true,
    env: environment(ctx, target) as NodeJS.ProcessEnv,
    detached: shielded && process.platform !== 'win32',
    timeout: timeoutMs,
  });
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => {
    stderr += chunk;
  });
  const exit = new Promise<number | null>((resolve) => {
    child.on('close', resolve).on('error', (error) => {
      stderr = error.message;
      resolve(null);
    });
  });
  // A program that a stopped git had started can outlive it, and would hold this pipe open.
  child.on('exit', (_, signal) => signal && child.stderr.destroy());
  // If git stops reading early, its exit code says why.
  child.stdin.on('error', () => undefined);
  const ended = async (): Promise<void> => {
    const code = await exit;
    if (code !== 0 && !allow.includes(code ?? -1)) throw failure(target, stderr || `exit ${code ?? child.signalCode}`);
  };
  return { child, ended };
}

/** Streams the output of a command whose output is binary or large. */
export async function* streamGit(
  ctx: Context,
  target: GitTarget,
  args: string[],
  options: GitOptions = {},
): AsyncGenerator<Buffer> {
  const { child, ended } = startGit(ctx, target, args, options);
  child.stdin.end(options.input);
  try {
    yield* child.stdout as Readable as AsyncIterable<Buffer>;
    await ended();
  } finally {
    child.kill();
  }
}

/** A short answer, for a caller that cannot wait. Null if git has none. */
export function askGitNow(ctx: Context, target: GitTarget, args: string[]): string | null {
  const env = environment(ctx, target) as NodeJS.ProcessEnv;
  const { status, stdout } = spawnSync('git', inRoot(target, args), {
    cwd: ctx.dataDir,
    env,
    windowsHide: true,
    encoding: 'utf8',
  });
  return status === 0 ? stdout.replace(/\n$/, '') : null;
}

export async function readGitBytes(
  ctx: Context,
  target: GitTarget,
  args: string[],
  options?: GitOptions,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(ctx, target, args, options)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The whole output of a command that takes input or often prints nothing. */
export async function readGit(ctx: Context, target: GitTarget, args: string[], options?: GitOptions): Promise<string> {
  return (await readGitBytes(ctx, target, args, options)).toString();
}

/** The answer of a command that prints one line. */
export async function askGit(ctx: Context, target: GitTarget, args: string[], options?: GitOptions): Promise<string> {
  return (await readGit(ctx, target, args, options)).trim();
}

export function joinNul(fields: string[]): string {
  return fields.map((field) => `${field}\0`).join('');
}

export function splitNul(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** A pathspec that means exactly this path, whatever characters it holds. */
export function literal(file: string): string {
  return file === '' ? '.' : `:(literal)${file}`;
}
