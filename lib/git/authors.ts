import type { Context } from '../context';
import { type GitTarget, readGit } from './run';

export interface Author {
  name: string;
  /** In lower case. The first is the one that the mailmap prefers. */
  emails: string[];
  /** When their newest commit was made. */
  time: number;
}

const MOST_COMMITS = 20_000;

/** Who has commits on any branch since then, the latest first. */
export async function authorsSince(ctx: Context, git: GitTarget, since: number): Promise<Author[]> {
  const range = ['--branches', '--remotes', `--since=${new Date(since).toISOString()}`, `-${MOST_COMMITS}`];
  const log = await readGit(ctx, git, ['log', '--format=%ct%x00%aN%x00%aE%x00%ae', '--encoding=UTF-8', ...range, '--']);
  const authors = new Map<string, Author>();
  for (const line of log.split('\n').filter(Boolean)) {
    const [seconds, name = '', ...spelled] = line.split('\0');
    const emails = spelled.map((email) => email.toLowerCase());
    const author = authors.get(emails[0] || name) ?? { name, emails: [], time: 0 };
    author.emails = [...new Set([...author.emails, ...emails])];
    author.time = Math.max(author.time, Number(seconds) * 1000);
    authors.set(emails[0] || name, author);
  }
  return [...authors.values()].sort((a, b) => b.time - a.time);
}
