import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { MB } from '@/lib/limits';
import { scratch, skillText } from '../support/scratch';
import { CLI } from '../support/workspace';

export const BIG = '.claude/skills/big';
export const MAIN = `${BIG}/SKILL.md`;
export const FAR = 1900 * MB;
/** V8 reserves this at its start and hardly touches it, but the system's limit counts it. */
const CODE_RANGE_MB = 512;

/** A project with the skills `big` and `small`, whose command line has little memory and a minute to answer. */
export function capped(megabytes = 400) {
  const space = scratch();
  const first = space.commit({
    [MAIN]: skillText('big', 'One'),
    '.claude/skills/small/SKILL.md': skillText('small', 'One'),
  });
  space.commit({ [MAIN]: skillText('big', 'Two') });

  // Node's own flag caps the heap. Only the system's limit, which Linux enforces, covers buffers too.
  const run = (args, input) => {
    const node = [process.execPath, `--max-old-space-size=${megabytes}`, CLI];
    const limit = process.platform === 'linux' ? `ulimit -d ${(megabytes + CODE_RANGE_MB) * 1024} && ` : '';
    const options = { cwd: space.root, env: space.env, input, encoding: 'utf8', timeout: 60_000, maxBuffer: 100 * MB };
    const { status, stdout, stderr } = spawnSync('sh', ['-c', `${limit}exec "$@"`, 'sh', ...node, ...args], options);
    return { status, output: stdout + stderr, json: () => JSON.parse(stdout) };
  };

  return Object.assign(space, {
    first,
    cli: (...args) => run(args),
    hook: (file) =>
      run(['hook'], JSON.stringify({ hook_event_name: 'PostToolUse', tool_input: { file_path: space.at(file) } })),
    names: () =>
      run(['skill', 'list', '--json'])
        .json()
        .skills.map(({ name }) => name)
        .sort(),
    /** The file takes no room on disk. */
    grow(file, size) {
      if (!space.exists(file)) space.write({ [file]: '' });
      fs.truncateSync(space.at(file), size);
    },
  });
}
