import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from '../support/workspace';

/** Runs the command line in a real pseudo-terminal, typing each answer once its prompt has appeared. */
export async function inTerminal(ws, args, answers) {
  const command = [process.execPath, CLI, ...args];
  const script =
    process.platform === 'darwin'
      ? ['-q', '/dev/null', ...command]
      : ['-qec', command.map((word) => `'${word}'`).join(' '), '/dev/null'];
  const child = spawn('script', script, { cwd: ws.root, env: ws.env });
  let [output, answered] = ['', 0];
  child.stdout.on('data', (chunk) => {
    output += chunk;
    if (output.match(/\(e\.g\. \d+\): |\[y\/N\] |from 1 to \d+: |as it is\] /g)?.length > answered)
      child.stdin.write(answers[answered++] ?? '');
  });
  const [status] = await once(child, 'close');
  return { status, output };
}
