import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkChains } from '@/lib/audit/chains';
import { historyByName } from '@/lib/skills/find';
import { invite } from '@/lib/team/people';
import type { Bench } from './bench';
import { BUSY_SKILL } from './data';
import { timed } from './measure';
import { startTeam } from './servers';
import type { Row } from './table';

const ACCOUNTS = 50;
const RUN_MS = 60_000;
/** Each person opens something about as often as an open page reads its view again. */
const PAUSE_MS = 5000;
const ROLLBACK_PAUSE_MS = 2000;

const percentile = (samples: number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ?? Number.NaN;

function actionId(name: string): string {
  const manifest = readFileSync('dist/web/.next/server/server-reference-manifest.json', 'utf8');
  const actions: Record<string, { exportedName: string }> = JSON.parse(manifest).node;
  return Object.keys(actions).find((id) => actions[id]?.exportedName === name) ?? '';
}

/** Any error, a stream that misses the rollbacks, or a break in the chain ends the run. */
export async function* teamRows(bench: Bench): AsyncGenerator<Row> {
  const { ctx, project } = bench;
  const { origin, stop } = await startTeam(bench);
  const send = async (cookie: string, address: string, body?: unknown, more = {}): Promise<Response> => {
    const write = body ? { method: 'POST', body: JSON.stringify(body) } : {};
    const response = await fetch(origin + address, {
      ...write,
      redirect: 'error',
      headers: { cookie, origin, ...more },
    });
    if (!response.ok) throw new Error(`${address}: ${response.status} ${await response.text()}`);
    return response;
  };
  try {
    const cookies: string[] = [];
    for (let at = 0; at < ACCOUNTS; at++) {
      const email = `person${at}@example.com`;
      const token = await invite(ctx, project, email, at === 0 ? 'operator' : 'auditor');
      const joined = await send('', '/api/account/join', { token, email, name: email, password: token });
      cookies.push(joined.headers.getSetCookie()[0]?.split(';')[0] ?? '');
    }
    const [operator = ''] = cookies;
    const { skill, rows } = await historyByName(ctx, project, BUSY_SKILL, project.root);
    const [pages, api] = [`/p/${project.id}`, `/api/p/${project.id}`];
    const addresses = [
      ...['skills', `skills/${skill.id}`, 'audit'].map((page) => `${pages}/${page}`),
      ...['skills', `skill?skill=${skill.id}`, 'audit', 'overview', 'repository'].map((view) => `${api}/${view}`),
    ];
    const read = (cookie: string, address: string): Promise<number> =>
      timed(async () => (await send(cookie, address)).text());
    const alone: number[] = [];
    for (let round = 0; round < 4; round++) for (const address of addresses) alone.push(await read(operator, address));

    const act = async (name: string, input: object): Promise<{ id: string }> => {
      const response = await send(operator, `${pages}/skills`, [project.id, input], { 'next-action': actionId(name) });
      const text = await response.text();
      const { value } = JSON.parse(/^1:(.*)$/m.exec(text)?.[1] ?? '{}');
      if (!value) throw new Error(`${name}: ${text}`);
      return value;
    };
    const countOf = async (): Promise<number> => {
      const own = (await checkChains(ctx, [project.id], { whole: true })).find(({ source }) => source === 'own');
      if (!own || own.breaks.length > 0) throw new Error('The chain is broken');
      return own.count;
    };
    const [before, end] = [await countOf(), Date.now() + RUN_MS];
    const [reads, rollbacks]: [number[], number[]] = [[], []];
    const browse = async (cookie: string, person: number): Promise<void> => {
      const events = (await send(cookie, `${api}/events`)).body?.getReader();
      await sleep((person * PAUSE_MS) / ACCOUNTS);
      for (let at = person; Date.now() < end; at++) {
        const both = [addresses[at % addresses.length] ?? '', `${api}/shell`];
        reads.push(...(await Promise.all(both.map((address) => read(cookie, address)))));
        await sleep(PAUSE_MS);
      }
      for (let heard = ''; heard.split('data:').length < 3;) {
        const part = await Promise.race([events?.read(), sleep(1000)]);
        if (!part?.value) throw new Error('A stream missed the rollbacks');
        heard += Buffer.from(part.value);
      }
      await events?.cancel();
    };
    const rollBack = async (): Promise<void> => {
      while (Date.now() < end) {
        const to = rows.at(-12 - (rollbacks.length % 2))?.version.id;
        const { id } = await act('previewAction', { kind: 'skill.rollback', skill: skill.id, to });
        rollbacks.push(await timed(() => act('confirmAction', { plan: id, reason: 'benchmark', typed: '' })));
        await sleep(ROLLBACK_PAUSE_MS);
      }
    };
    await Promise.all([rollBack(), ...cookies.map(browse)]);
    if ((await countOf()) !== before + rollbacks.length) throw new Error('The chain lacks a rollback');

    const idle = alone.slice(addresses.length);
    const work = `${ACCOUNTS} accounts for a minute, ${reads.length} requests, no error`;
    yield { work: `${work}: median (floor: one account)`, ours: percentile(reads, 0.5), floor: percentile(idle, 0.5) };
    yield { work: 'The same: 95th percentile', ours: percentile(reads, 0.95), floor: percentile(idle, 0.95) };
    yield {
      work: `${rollbacks.length} rollbacks meanwhile, chain valid: 95th percentile`,
      ours: percentile(rollbacks, 0.95),
    };
  } finally {
    await stop();
  }
}
