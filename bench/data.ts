import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';

/** The skill with the long history. */
export const BUSY_SKILL = 'busy-skill';

const SYLLABLES = 'ba de fi go hu ka le mi no pu ra se ti vo wen yor zal chi'.split(' ');

export interface Generator {
  /** A whole number below `limit`. */
  below: (limit: number) => number;
  line: () => string;
}

export function generator(seed: number): Generator {
  let state = seed;
  const below = (limit: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const word = (): string => Array.from({ length: 1 + below(3) }, () => SYLLABLES[below(SYLLABLES.length)]).join('');
  return { below, line: () => `${Array.from({ length: 6 + below(14) }, word).join(' ')}.` };
}

function bodyOf(random: Generator, bytes: number): string[] {
  const lines: string[] = [];
  for (let size = 0; size < bytes; size += (lines.at(-1)?.length ?? 0) + 1) {
    lines.push(lines.length % 12 === 0 ? `\n## ${random.line().slice(0, 24)}\n` : `- ${random.line()}`);
  }
  return lines;
}

/** A repository of 200 skills of about 5 KB with two files beside each, and one whose 50 versions grow from 5 to 28 KB. */
export function makeRepository(root: string, env: NodeJS.ProcessEnv, scale: number, random: Generator): void {
  const stream: string[] = [];
  let time = Date.UTC(2026, 0, 1) / 1000;
  const commit = (files: Record<string, string>): void => {
    time += 3600;
    const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
    stream.push(`commit refs/heads/main\ncommitter Bench <bench@example.com> ${time} +0000\n${data(random.line())}`);
    for (const [name, text] of Object.entries(files)) stream.push(`M 100644 inline ${name}\n${data(text)}`);
  };
  const skill = (name: string, description: string, body: string[]): Record<string, string> => ({
    [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n\n# ${name}\n${body.join('\n')}\n`,
  });

  for (let at = 1; at < 200 * scale; at++) {
    const folder = `.claude/skills/skill-${at}`;
    commit({
      ...skill(`skill-${at}`, `${random.line()} ${random.line()}`, bodyOf(random, 5000)),
      [`${folder}/references/notes.md`]: bodyOf(random, 2000).join('\n'),
      [`${folder}/scripts/run.sh`]: `#!/bin/sh\necho ${at}\n`,
    });
  }
  const [description, whole, versions] = [random.line(), bodyOf(random, 28_000), 50 * scale];
  for (let at = 1; at <= versions; at++) {
    const body = whole.slice(0, Math.round((whole.length * (5 + (23 * at) / versions)) / 28));
    for (let edit = 0; edit < 3; edit++) body[random.below(body.length)] = `- ${random.line()}`;
    commit(skill(BUSY_SKILL, description, body));
  }

  mkdirSync(root, { recursive: true });
  const git = (args: string[], input = ''): unknown => execFileSync('git', args, { cwd: root, env, input });
  git(['init', '--quiet', '--initial-branch=main']);
  git(['fast-import', '--quiet'], stream.join(''));
  git(['checkout', '--quiet', 'main']);
}
