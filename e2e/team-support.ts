import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { CHECKOUT } from '../tests/support/scratch';
import { test as base } from './support';

export const PASSWORD = 'a long enough password';

export const built = (name) => JSON.parse(fs.readFileSync(path.join(CHECKOUT, 'dist/web/.next/server', name), 'utf8'));

/** Every server action in the build, by name: its id, and a page that has it. */
export function builtActions() {
  return Object.fromEntries(
    Object.entries(built('server-reference-manifest.json').node).map(([id, { exportedName, workers }]) => [
      exportedName,
      { id, page: Object.keys(workers).find((page) => page.includes('[project]')) },
    ]),
  );
}

/** The address of a page or a route of the build. */
export const addressOf = (file, values) =>
  file.replace(/^app|\/\(\w+\)|\/(page|route)$/g, '').replace(/\[(\w+)\]/g, (_, name) => values[name] ?? 'unknown') ||
  '/';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Someone's requests, with their cookie if they have one. */
function caller(origin, cookie = '') {
  const send = (address, { headers, ...init } = {}) =>
    fetch(origin + address, { redirect: 'manual', ...init, headers: { cookie, origin, ...headers } });
  const post = (address, body, headers) => send(address, { method: 'POST', body: JSON.stringify(body), headers });
  const callAction = (name, project, input) => {
    const { id, page } = builtActions()[name];
    return post(addressOf(page, { project }), [project, input], { 'next-action': id });
  };
  return {
    cookie,
    send,
    post,
    callAction,
    view: async (project, name) => (await send(`/api/p/${project}/${name}`)).json(),
    async act(...call) {
      const { value, error } = JSON.parse(/^1:(.*)$/m.exec(await (await callAction(...call)).text())[1]);
      if (error) throw new Error(error.code);
      return value;
    },
  };
}

export const test = base.extend({
  /** Starts a shared dashboard on the scratch project. */
  async serveTeam({ serve, space }, use) {
    await use(async (...more) => {
      const port = await freePort();
      const args = ['serve', space.root, '--team', '--url', `http://127.0.0.1:${port}`, '--port', `${port}`, ...more];
      const { origin, url } = await serve({ args, ready: /(http:\S+#\S+)\s/ });
      const nobody = caller(origin);
      const signedIn = (response) => {
        if (!response.ok) throw new Error(`Status ${response.status}`);
        return caller(origin, response.headers.getSetCookie()[0].split(';')[0]);
      };
      const redeem = async (link, name, password = PASSWORD) => {
        const answer = { token: new URL(link).hash.slice(1), name, email: `${name}@example.com`, password };
        return signedIn(await nobody.post('/api/account/join', answer));
      };
      return {
        origin,
        setup: url,
        nobody,
        redeem,
        signIn: (name, password = PASSWORD, headers = {}) =>
          nobody.post('/api/account/signIn', { email: `${name}@example.com`, password }, headers),
        /** Makes the server admin, and returns them with the project's id and a way to add people. */
        async setUp() {
          const root = await redeem(url, 'root');
          const [{ id: project }] = (await root.view('personal', 'shell')).value.projects;
          const add = async (name, role, to = project) =>
            redeem(await root.act('inviteAction', to, { email: `${name}@example.com`, role }), name);
          return { root, project, add };
        },
      };
    });
  },
});
