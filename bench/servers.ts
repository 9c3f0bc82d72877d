import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { choosePort } from '@/cli/server';
import { sha256 } from '@/lib/files/hash';
import { accessToken } from '@/runtime/access';
import type { Bench } from './bench';
import { median } from './measure';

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
  'app/commits/page.js': `import Link from 'next/link';\nexport default () => <Link href="/commit" prefetch={false}>ready</Link>;`,
  'app/commit/page.js': `import { execFileSync } from 'node:child_process';
    const patch = () => execFileSync('git', ['-C', process.env.REPOSITORY, 'show', 'HEAD~2'], { encoding: 'utf8' });
    export default () => <pre>{patch().split('\\n').map((line) => (line[0] === '+' ? <ins>{line}</ins> : <p>{line}</p>))}</pre>;`,
  'app/next/page.js': 'export default () => <h1>arrived</h1>;',
};

/** The floor for pages: an empty app on the same Next, built the same way. */
function buildFloor(): string {
  const built = path.join(FLOOR, '.next/standalone/.cache/floor');
  const stamp = path.join(built, sha256(JSON.stringify(FLOOR_FILES)));
  if (existsSync(stamp)) return built;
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
  writeFileSync(stamp, '');
  return built;
}

interface Launch {
  command: string[];
  env: NodeJS.ProcessEnv;
  port: number;
  page: string;
  headers?: Record<string, string>;
  cwd?: string;
  quiet?: boolean;
  /** What stops it. */
  signal?: 'KILL' | 'INT';
}

/** Resolves once the first page has been served whole. */
export async function start({
  command,
  env,
  port,
  page,
  headers = {},
  cwd,
  quiet,
  signal = 'KILL',
}: Launch): Promise<Server> {
  const [program = '', ...args] = command;
  const child = spawn(program, args, { env, cwd, stdio: ['ignore', 'ignore', quiet ? 'ignore' : 'inherit'] });
  const origin = `http://127.0.0.1:${port}`;
  const exited = once(child, 'exit');
  const stop = (): Promise<unknown> => {
    const ids = familyOf(child).map(({ id }) => String(id));
    spawnSync('kill', [`-${signal}`, ...ids]);
    return exited;
  };
  for (let tries = 0; tries < 12_000 && child.exitCode === null; tries++) {
    const response = await fetch(origin + page, { headers }).catch(() => sleep(10));
    if (!response) continue;
    if (!response.ok) break;
    await response.text();
    return { origin, child, stop };
  }
  await stop();
  throw new Error(`${command.join(' ')} did not serve ${page}`);
}

export function startTime(begin: () => Promise<Server>): Promise<number> {
  return median(async () => {
    const started = performance.now();
    const server = await begin();
    const time = performance.now() - started;
    await server.stop();
    return time;
  });
}

/** Its `/commits` leads to the bare patch of a commit in `repository`. */
export async function startFloor({ env }: Bench, repository = ''): Promise<Server> {
  const port = await choosePort(0);
  const command = [process.execPath, path.join(buildFloor(), 'server.js')];
  return start({
    command,
    env: { ...env, HOSTNAME: '127.0.0.1', PORT: String(port), REPOSITORY: repository },
    port,
    page: '/',
  });
}

export async function startTeam({ env }: Bench): Promise<Server> {
  const port = await choosePort(0);
  const args = ['serve', '--team', '--url', `http://127.0.0.1:${port}`, '--port', String(port)];
  return start({ command: [process.execPath, BIN, ...args], env, port, page: '/api/health' });
}

export async function startBackstep({ env, project }: Bench): Promise<Server> {
  const port = await choosePort(0);
  const command = [process.execPath, BIN, 'serve', project.root, '--port', String(port), '--no-open'];
  const headers = { authorization: `Bearer ${accessToken(env)}` };
  return start({ command, env, port, page: `/p/${project.id}/skills`, headers, signal: 'INT' });
}

export async function post(url: string, body: object): Promise<void> {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url}: ${response.status} ${text}`);
}

/** A server's process and all that it has started, since both peers fork. */
function familyOf({ pid }: ChildProcess): { id: number; kibibytes: number }[] {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const all = lines.map((line) => {
    const [id = 0, parent = 0, kibibytes = 0] = line.trim().split(/ +/).map(Number);
    return { id, parent, kibibytes };
  });
  const family = all.filter(({ id }) => id === pid);
  for (const { id } of family) family.push(...all.filter(({ parent }) => parent === id));
  return family;
}

export function residentMebibytes({ child }: Server): number {
  return familyOf(child).reduce((total, { kibibytes }) => total + kibibytes, 0) / 1024;
}
