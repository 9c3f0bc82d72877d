import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { choosePort } from '@/cli/server';
import { accessToken } from '@/runtime/access';
import type { Bench } from './bench';

export interface Server {
  origin: string;
  child: ChildProcess;
  stop: () => Promise<unknown>;
}

export const BIN = 'bin/backstep.js';

const FLOOR = path.resolve('.cache/floor');

const FLOOR_FILES = {
  'next.config.js': `export default { output: 'standalone', turbopack: { root: ${JSON.stringify(path.resolve('.'))} } };`,
  'package.json': '{ "type": "module" }',
  'app/layout.js': `export const dynamic = 'force-dynamic';\nexport default ({ children }) => <html lang="en"><body>{children}</body></html>;`,
  'app/page.js': `import Link from 'next/link';\nexport default () => <Link href="/next" prefetch={false}>ready</Link>;`,
  'app/next/page.js': 'export default () => <h1>arrived</h1>;',
};

/** The floor for pages: an empty app on the same Next, built the same way. */
function buildFloor(): string {
  const built = path.join(FLOOR, '.next/standalone/.cache/floor');
  if (existsSync(path.join(built, '.next/static'))) return built;
  for (const [name, text] of Object.entries(FLOOR_FILES)) {
    mkdirSync(path.dirname(path.join(FLOOR, name)), { recursive: true });
    writeFileSync(path.join(FLOOR, name), text);
  }
  execFileSync(process.execPath, [path.resolve('node_modules/next/dist/bin/next'), 'build'], {
    cwd: FLOOR,
    stdio: 'pipe',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  });
  cpSync(path.join(FLOOR, '.next/static'), path.join(built, '.next/static'), { recursive: true });
  return built;
}

/** Resolves once the first page has been served whole. */
async function start(
  args: string[],
  env: NodeJS.ProcessEnv,
  port: number,
  page: string,
  headers = {},
): Promise<Server> {
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const origin = `http://127.0.0.1:${port}`;
  const exited = once(child, 'exit');
  const stop = (): Promise<unknown> => {
    child.kill('SIGKILL');
    return exited;
  };
  for (let tries = 0; tries < 6000 && child.exitCode === null; tries++) {
    const response = await fetch(origin + page, { headers }).catch(() => sleep(10));
    if (!response) continue;
    if (!response.ok) break;
    await response.text();
    return { origin, child, stop };
  }
  await stop();
  throw new Error(`${args[0]} did not serve ${page}`);
}

export async function startFloor({ env }: Bench): Promise<Server> {
  const port = await choosePort(0);
  return start(
    [path.join(buildFloor(), 'server.js')],
    { ...env, HOSTNAME: '127.0.0.1', PORT: String(port) },
    port,
    '/',
  );
}

export async function startTeam({ env }: Bench): Promise<Server> {
  const port = await choosePort(0);
  const args = ['bin/backstep.js', 'serve', '--team', '--url', `http://127.0.0.1:${port}`, '--port', String(port)];
  return start(args, env, port, '/api/health');
}

export async function startBackstep({ env, project }: Bench): Promise<Server> {
  const port = await choosePort(0);
  const args = [BIN, 'serve', project.root, '--port', String(port), '--no-open'];
  return start(args, env, port, `/p/${project.id}/skills`, { authorization: `Bearer ${accessToken(env)}` });
}

export function residentMebibytes({ child }: Server): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
}
