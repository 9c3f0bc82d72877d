import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { phaseTag } from '@/lib/checkpoints/names';
import type { Generator } from './data';

export type Git = (...args: string[]) => string;

const TAGS = 20;

export function gitIn(root: string, env: NodeJS.ProcessEnv, input = ''): Git {
  return (...args) =>
    execFileSync('git', args, { cwd: root, env, input, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' }).trim();
}

/** Files of 40 lines, then commits that each edit three of them, with 20 phase checkpoints spread among the commits. */
export async function makeCheckpointRepository(
  root: string,
  env: NodeJS.ProcessEnv,
  random: Generator,
  { files = 2000, commits = 1000, lines = 40 } = {},
): Promise<string> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const texts = Array.from({ length: files }, () => Array.from({ length: lines }, random.line));
  const file = (at: number): string =>
    `M 100644 inline src/part-${at % 40}/file-${at}.txt\n${data(`${texts[at]?.join('\n')}\n`)}`;
  const edited = (): string => {
    const at = random.below(files);
    texts[at]?.splice(random.below(lines), 1, random.line());
    return file(at);
  };
  const stream: string[] = [];
  for (let at = 0; at <= commits; at++) {
    const who = `Bench <bench@example.com> ${Date.UTC(2026, 0, 1) / 1000 + at * 60} +0000`;
    stream.push(`commit refs/heads/main\nmark :${at + 1}\ncommitter ${who}\n${data(`commit ${at}`)}`);
    stream.push(at === 0 ? texts.map((_, each) => file(each)).join('') : edited() + edited() + edited());
    const phase = (at * TAGS) / commits + 1;
    if (Number.isInteger(phase) && phase <= TAGS)
      stream.push(
        `tag ${phaseTag(phase)}\nfrom :${at + 1}\ntagger ${who}\n${data(`Phase ${phase} complete\n\nTasks completed: 8\nCost: $0.85\n`)}`,
      );
  }
  mkdirSync(root, { recursive: true });
  const git = gitIn(root, env);
  git('init', '--quiet', '--initial-branch=main');
  for (const [key, value] of Object.entries({
    'user.name': 'Bench',
    'user.email': 'bench@example.com',
    'gc.auto': '0',
  }))
    git('config', key, value);
  gitIn(root, env, stream.join(''))('fast-import', '--quiet');
  git('checkout', '--quiet', 'main');
  await settled(git);
  return root;
}

/** Git rereads every file that is as new as its index, which a repository in use seldom has. */
async function settled(git: Git): Promise<void> {
  await sleep(1100);
  git('update-index', '--refresh', '--force-write-index');
}

/** Runs one way of going back to `target`, checks its result, and returns to where the branch was. */
export async function fromTip(git: Git, target: string, sample: () => Promise<number>): Promise<number> {
  const tip = git('rev-parse', 'HEAD');
  const time = await sample();
  if (git('diff', '--name-only', target) !== '') throw new Error('The rollback did not give the target’s files.');
  git('reset', '--quiet', '--hard', tip);
  await settled(git);
  return time;
}
