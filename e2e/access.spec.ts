import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { expect, open, test } from './support';

/** `fetch` will not send a Host of our choosing. */
async function send(server, path, { method = 'GET', headers = {}, body } = {}) {
  const request = http.request({ host: '127.0.0.1', port: server.port, path, method, headers });
  const [response] = await once(request.end(body), 'response');
  return {
    status: response.statusCode,
    headers: response.headers,
    text: Buffer.concat(await response.toArray()).toString(),
  };
}

const signedIn = (server) => ({ authorization: `Bearer ${server.token}` });
const PATHS = ['/', '/p/personal/skills', '/api/p/personal/audit', '/api/p/personal/downloads/planPatch', '/icon.svg'];

for (const command of ['serve', 'demo']) {
  test(`${command} listens on loopback only, whatever HOSTNAME says`, async ({ serve }) => {
    test.skip(process.platform !== 'linux', 'reads /proc');
    const { port } = await serve({ args: [command, '--port', '0'], env: { HOSTNAME: '0.0.0.0' } });
    const hex = port.toString(16).toUpperCase().padStart(4, '0');
    const tables = ['tcp', 'tcp6']
      .filter((name) => fs.existsSync(`/proc/net/${name}`))
      .map((name) => fs.readFileSync(`/proc/net/${name}`, 'utf8'));
    const listening = [...tables.join('').matchAll(new RegExp(`(\\w+):${hex} \\w+:0000 0A`, 'g'))];
    expect(listening.map(([, address]) => address)).toEqual(['0100007F']);
  });
}

test('takes the next port when the usual one is busy, unless the port was named', async ({ serve }) => {
  const first = await serve({ args: [] });
  expect((await serve({ args: [] })).port).toBeGreaterThan(first.port);
  const blocker = net.createServer().listen(0, '127.0.0.1');
  await once(blocker, 'listening');
  await expect(serve({ args: ['--port', String(blocker.address().port)] })).rejects.toThrow(/Port \d+ cannot be used/);
  blocker.close();
});

test('lets nothing through without the token, and exchanges it for a cookie that scripts cannot read', async ({
  page,
  space,
  serve,
}) => {
  const server = await serve();
  for (const path of [...PATHS, '/?token=wrong']) expect((await send(server, path)).status, path).toBe(401);
  await page.goto(server.origin);
  await expect(page.getByText('Open the link that Backstep printed')).toBeVisible();
  await open(page, server.url);
  expect(page.url()).toMatch(new RegExp(`^${server.origin}/p/\\w+/skills$`));
  expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Lax' }]);
  expect(fs.statSync(`${space.home}/.backstep/token`).mode & 0o777).toBe(0o600);
});

test('refuses a malformed address and an unbounded body, and goes on answering', async ({ serve }) => {
  const server = await serve();
  const headers = { ...signedIn(server), origin: server.origin };
  for (const path of [`//other.example/?token=${server.token}`, '/\\other.example/', '/p/%E0/skills', '*'])
    expect((await send(server, path, { headers })).status, path).toBe(400);
  const post = (more) =>
    send(server, '/api/p/personal/tasks/upload', { method: 'POST', headers: { ...headers, ...more } });
  expect((await post({ 'content-length': String(2 ** 30), connection: 'close' })).status).toBe(413);
  expect((await post({ 'transfer-encoding': 'chunked' })).status).toBe(411);
  expect((await send(server, '/_next/static/../../package.json', { headers })).status).toBe(404);
  expect(await send(server, '/icon.svg', { headers })).toMatchObject({
    status: 200,
    headers: { 'x-content-type-options': 'nosniff' },
  });
});

test('refuses a foreign Host, with or without a matching Origin, and names the setting', async ({ serve }) => {
  const server = await serve();
  for (const path of [...PATHS, `/?token=${server.token}`]) {
    for (const origin of [{}, { origin: 'http://other.example' }, { 'x-forwarded-host': `127.0.0.1:${server.port}` }]) {
      const { status, text } = await send(server, path, {
        headers: { ...signedIn(server), ...origin, host: 'other.example' },
      });
      expect([status, text]).toEqual([403, expect.stringContaining('BACKSTEP_ALLOWED_HOSTS')]);
    }
  }
});

test('answers to one more host name once it is configured', async ({ serve }) => {
  const server = await serve({ env: { BACKSTEP_ALLOWED_HOSTS: 'Devbox.test' } });
  const as = async (host) =>
    (await send(server, '/p/personal/skills', { headers: { ...signedIn(server), host } })).status;
  expect([
    await as(`devbox.test:${server.port}`),
    await as('devbox.test.other.example'),
    await as(`localhost:${server.port}`),
  ]).toEqual([200, 403, 200]);
  const { headers } = await send(server, `/?token=${server.token}`, { headers: { host: 'devbox.test:8000' } });
  expect(new URL(headers.location, 'http://devbox.test:8000').host).toBe('devbox.test:8000');
});

test('refuses a write from any other origin, and changes nothing', async ({ page, space, serve }) => {
  const [old] = ['one', 'two'].map((text) => space.commit({ 'skills/a/SKILL.md': text }));
  const server = await serve();
  await open(page, server.url);
  await page.getByRole('link', { name: 'a', exact: true }).click();
  await page.getByRole('button', { name: `Roll back to ${old}` }).click();
  const reason = page.getByLabel('Reason');
  await reason.waitFor();
  // The page's own request is held back, and sent again from elsewhere.
  await page.route('**/skills/*', (route) => route.abort());
  const [request] = await Promise.all([page.waitForRequest((each) => each.method() === 'POST'), reason.press('Enter')]);
  const action = { 'next-action': request.headers()['next-action'], 'content-type': request.headers()['content-type'] };
  const replay = (headers) =>
    send(server, new URL(request.url()).pathname, {
      method: 'POST',
      body: request.postData(),
      headers: { ...action, ...headers },
    });

  for (const origin of ['http://other.example', 'null', `http://127.0.0.1:${server.port + 1}`, undefined]) {
    expect((await replay({ ...signedIn(server), ...(origin && { origin }) })).status).toBe(403);
  }
  expect((await replay({ origin: server.origin })).status).toBe(401);
  expect([space.read('skills/a/SKILL.md'), space.cli('audit', 'list').entries]).toEqual(['two', []]);
  await replay({ ...signedIn(server), origin: server.origin });
  expect(space.read('skills/a/SKILL.md')).toBe('one');
});
