import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { selectLinks, selectPeople } from '@/db/queries/people';
import { checkChains } from '@/lib/audit/chains';
import { personalProject } from '@/lib/projects/registry';
import { limitAttempts } from '@/lib/team/attempts';
import { offerOf } from '@/lib/team/join';
import { issueSetupLink } from '@/lib/team/links';
import {
  invite,
  issueReset,
  listPeople,
  removePerson,
  setRole,
  setServerAdmin,
  withdrawInvitation,
} from '@/lib/team/people';
import { team } from '../support/team';

const ANN = 'ann@example.com';
const DAY = 24 * 60 * 60 * 1000;
const refused = (work, code) => expect(work).rejects.toMatchObject({ code });

it('lets an invitation work once, however many try it at a time, and stores only its hash', async () => {
  const ws = await team();
  const token = await invite(ws.as('root'), ws.project, 'Ann@Example.com', 'operator');
  expect(JSON.stringify([selectLinks(ws.ctx.db), ws.entries()])).not.toContain(token);
  await refused(ws.redeem(token, { password: 'short' }), 'bad-password');
  await refused(ws.redeem(token, { name: 'Ann <root@example.com>' }), 'bad-person-name');
  const tries = await Promise.allSettled([1, 2, 3].map(() => ws.redeem(token, { email: 'other@example.com' })));
  expect(tries.map(({ reason }) => reason?.code).sort()).toEqual(['link-expired', 'link-expired', undefined]);
  expect(ws.as('ann').viewer).toMatchObject({ serverAdmin: false, roles: { [ws.project.id]: 'operator' } });
  expect(issueSetupLink(ws.ctx)).toBeNull();
});

it('ends a link when it expires, is replaced or withdrawn, or its issuer loses the role', async () => {
  const ws = await team();
  const lead = await ws.join('lead', 'admin');
  const issue = () => invite(lead, ws.project, ANN, 'admin');
  const [replaced, token] = [await issue(), await issue()];
  await refused(ws.redeem(replaced), 'link-expired');
  expect(offerOf({ ...ws.ctx, now: () => Date.now() + 6 * DAY }, token).kind).toBe('invitation');
  expect(() => offerOf({ ...ws.ctx, now: () => Date.now() + 7 * DAY }, token)).toThrow('link-expired');
  await withdrawInvitation(lead, ws.project, ANN);
  await refused(ws.redeem(token), 'link-expired');
  const orphan = await issue();
  await setRole(ws.as('root'), ws.project, 'lead@example.com', 'operator');
  await refused(ws.redeem(orphan), 'link-expired');
});

it('gives a project’s admin no way into an account, nor a sight of those in other projects', async () => {
  const ws = await team();
  const [lead] = [await ws.join('lead', 'admin'), await ws.join('ann', 'admin', ws.other)];
  expect(listPeople(lead, ws.project).people.map(({ name }) => name)).toEqual(['lead']);
  await refused(setRole(lead, ws.project, ANN, 'auditor'), 'account-not-found');
  await refused(ws.redeem(await issueReset(lead, ANN)), 'link-expired');
  const token = await invite(lead, ws.project, ANN, 'auditor');
  await expect(ws.redeem(token, { password: 'the inviter’s own choice' })).rejects.toThrow('wrong password');
  await ws.redeem(token);
  expect(ws.as('ann').viewer.roles).toEqual({ [ws.project.id]: 'auditor', [ws.other.id]: 'admin' });
  expect(JSON.stringify(listPeople(lead, ws.project))).not.toContain(ws.other.id);
  await refused(invite(ws.as('root'), personalProject(ws.ctx), ANN, 'auditor'), 'personal-closed');
});

it('keeps one server admin, and audits each change of role under the name of who made it', async () => {
  const ws = await team();
  await ws.join('ann', 'auditor');
  await refused(removePerson(ws.as('root'), 'root@example.com'), 'last-admin');
  await refused(setServerAdmin(ws.as('root'), 'root@example.com', false), 'last-admin');
  await setRole(ws.as('root'), ws.project, ANN, 'operator');
  const pending = await invite(ws.as('root'), ws.other, ANN, 'auditor');
  await removePerson(ws.as('root'), ANN);
  await refused(ws.redeem(pending), 'link-expired');
  expect(selectPeople(ws.ctx.db)).toMatchObject([{ name: 'Root', serverAdmin: true }]);
  expect(ws.entries().map(({ action, actor, from, to }) => [action, actor.name, actor.source, from, to])).toEqual([
    ['person.remove', 'Root', 'account', 'operator', null],
    ['person.role', 'Root', 'account', 'auditor', 'operator'],
    ['person.join', 'ann', 'account', null, 'auditor'],
    ['person.invite', 'Root', 'account', null, 'auditor'],
  ]);
  expect(ws.entries('personal').map(({ action }) => action)).toEqual(['person.remove', 'person.join']);
  const chains = await checkChains(ws.ctx, [ws.project.id, 'personal']);
  expect(chains.map(({ count, breaks }) => [count, breaks])).toEqual([
    [4, []],
    [2, []],
  ]);
});

const admits = (attempts, ...who) => {
  try {
    return attempts.begin(...who);
  } catch (error) {
    expect(error.code).toBe('sign-in-limited');
    return null;
  }
};

it('allows ten guesses at an account in ten minutes, whichever clients they claim to be', async () => {
  const clients = fc.array(fc.option(fc.ipV4()), { minLength: 11, maxLength: 40 });
  const holds = (from) => {
    let now = 0;
    const attempts = limitAttempts(() => now);
    expect(from.filter((client) => admits(attempts, ANN, client))).toHaveLength(10);
    expect(admits(attempts, 'bob@example.com', from[0])).toBeTruthy();
    now = 10 * 60_000;
    expect(admits(attempts, ANN, from[0])).toBeTruthy();
  };
  await fc.assert(fc.property(clients, holds), { seed: 1, numRuns: 30 });
});

it('limits guesses across accounts, and counts no sign-in that succeeds', () => {
  const attempts = limitAttempts(() => 0);
  const sprayed = (client) => Array.from({ length: 200 }, (_, at) => admits(attempts, `${at}`, client)).filter(Boolean);
  for (let at = 0; at < 200; at++) attempts.begin(ANN, null)();
  expect([sprayed('one'), sprayed('two'), sprayed(null)].map(({ length }) => length)).toEqual([30, 30, 100]);
});

it.each([
  [['--host', '0.0.0.0'], 'bad-host'],
  [['--url', 'https://backstep.example.com'], 'bad-team-option'],
  [['--team'], 'bad-team-url'],
  [['--team', '--url', 'http://backstep.example.com'], 'bad-team-url'],
  [['--team', '--url', 'https://example.com/backstep'], 'bad-team-url'],
  [['--team', '--url', 'https://example.com', '--client-header', 'a b'], 'bad-client-header'],
])('refuses to serve with %j', async (args, code) => {
  const { status, json } = await (await team()).cli('serve', ...args, '--json');
  expect([status, json().error.code]).toEqual([2, code]);
});
