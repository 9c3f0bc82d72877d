import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { CHECKOUT } from '../support/scratch';

export const ACTIONS = `${CHECKOUT}/dist/web/.next/server/server-reference-manifest.json`;

/** Starts the built dashboard, and speaks to it over HTTP as its pages do. */
export async function dashboard(site) {
  const args = [`${CHECKOUT}/bin/backstep.js`, 'serve', '--port', '0', '--no-open', '--json'];
  const child = spawn(process.execPath, args, { cwd: site.root, env: site.env, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL') && closed);
  const { origin, searchParams } = new URL(JSON.parse((await once(child.stdout, 'data'))[0]).url);
  const headers = { origin, authorization: `Bearer ${searchParams.get('token')}` };
  const page = (await fetch(origin, { headers })).url;
  const project = page.split('/')[4];
  const actions = Object.entries(JSON.parse(fs.readFileSync(ACTIONS, 'utf8')).node);
  return {
    html: async () => (await fetch(page, { headers })).text(),
    view: async (name) => (await fetch(`${origin}/api/p/${project}/${name}`, { headers })).json(),
    async act(name, input, from = page) {
      const [id] = actions.find(([, { exportedName }]) => exportedName === name);
      const body = JSON.stringify([project, input]);
      const response = await fetch(new URL(from, origin), {
        method: 'POST',
        headers: { ...headers, 'next-action': id },
        body,
      });
      return JSON.parse(/(?:^|\n)1:(\{.*)/.exec(await response.text())[1]);
    },
  };
}
