import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { pulseStream } from '@/app/_server/pulse';
import { CHECKOUT, scratch } from '../support/scratch';
import { PASSWORD } from '../support/team';
import { workspace } from '../support/workspace';
import { ACTIONS, dashboard } from './dashboard';

// What Next's own server does around a route's handler, and Backstep must therefore do itself.

const TEAM = 'https://backstep.example.com';
const UNKNOWN_UNDO = { kind: 'undo', operation: 'none' };

const hasIPv6 = await new Promise((resolve) => {
  const probe = createServer().on('error', () => resolve(false));
  probe.listen(0, '::1', () => probe.close(() => resolve(true)));
});

/** A shared dashboard, reached by its own address as a proxy reaches it. */
async function shared(host, env = {}) {
  const space = scratch();
  const args = ['serve', '.', '--team', '--url', TEAM, '--host', host, '--port', '0', '--json'];
  const options = { cwd: space.root, env: { ...space.env, ...env } };
  const child = spawn(process.execPath, [`${CHECKOUT}/bin/backstep.js`, ...args], options);
  const closed = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL') && closed);
  const { port, setup } = JSON.parse((await once(child.stdout, 'data'))[0]);
  return { child, token: setup.split('#')[1], address: `http://${host.includes(':') ? `[${host}]` : host}:${port}` };
}

describe.runIf(fs.existsSync(ACTIONS))('the built dashboard', () => {
  it('takes a route’s parameters from the path alone', async () => {
    const { view } = await dashboard(scratch());
    const plain = await view('skills');
    expect(plain.value.skills).toEqual([]);
    for (const prefix of ['nxtP', 'nxtI', '%6ExtP'])
      expect(await view(`skills?${prefix}project=other&${prefix}view=rules`)).toEqual(plain);
  });

  it('runs an action that arrives after its page was left for one that lacks it', async () => {
    const { act } = await dashboard(scratch());
    for (const from of ['/join', '/nowhere'])
      expect((await act('previewAction', UNKNOWN_UNDO, from)).error.code).toBe('operation-not-found');
  });

  it.runIf(hasIPv6)('answers on an IPv6 address', async () => {
    const { address } = await shared('::1');
    expect(await (await fetch(`${address}/api/health`)).text()).toBe('{"ok":true}');
  });

  it('runs an action behind a proxy that does not pass the host on, and only for the team’s origin', async () => {
    const { address, token } = await shared('127.0.0.1');
    const joined = await fetch(`${address}/api/account/join`, {
      method: 'POST',
      headers: { origin: TEAM },
      body: JSON.stringify({ token, name: 'Root', email: 'root@example.com', password: PASSWORD }),
    });
    const cookie = joined.headers.getSetCookie()[0].split(';')[0];
    const page = (await fetch(address, { headers: { cookie } })).url;
    const actions = Object.entries(JSON.parse(fs.readFileSync(ACTIONS, 'utf8')).node);
    const [id] = actions.find(([, { exportedName }]) => exportedName === 'previewAction');
    const body = JSON.stringify([page.split('/')[4], UNKNOWN_UNDO]);
    const act = (origin) => fetch(page, { method: 'POST', headers: { origin, cookie, 'next-action': id }, body });
    expect(await (await act(TEAM)).text()).toContain('operation-not-found');
    expect((await act('https://other.example.com')).status).toBe(403);
  });

  it.each(['throw new Error("stray")', 'Promise.reject(new Error("stray"))'])(
    'reports and outlives %s',
    async (stray) => {
      const space = scratch({ git: false });
      space.write({ 'stray.cjs': `process.on('SIGUSR2', () => { ${stray}; });` });
      const { address, child } = await shared('127.0.0.1', { NODE_OPTIONS: `--require "${space.at('stray.cjs')}"` });
      child.kill('SIGUSR2');
      expect(String(await once(child.stderr, 'data'))).toContain('stray');
      expect((await fetch(`${address}/api/health`)).status).toBe(200);
    },
  );

  it('has no external ES module, whose import() code from the cache could not run', () => {
    const folder = `${CHECKOUT}/dist/web/.next/server/chunks`;
    const chunks = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.js'));
    // Turbopack loads an external with `x` if it is CommonJS, and with `y` if not.
    const loads = chunks.flatMap((name) => fs.readFileSync(`${folder}/${name}`, 'utf8').match(/\.[xy]\("/g) ?? []);
    expect([...new Set(loads)]).toEqual(['.x("']);
  });
});

it('looks for events only while they are read, as Next drops a stream uncancelled after HEAD', async () => {
  const { ctx, project } = await workspace();
  let checks = 0;
  const open = () => pulseStream(ctx, project, () => ++checks);
  const reader = open().body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toMatch(/^data: /);
  const waiting = reader.read();
  await Promise.all([reader.cancel(), waiting]);
  open();
  const before = checks;
  await sleep(1500);
  expect(checks).toBe(before);
});
