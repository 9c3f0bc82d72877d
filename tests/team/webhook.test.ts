import { createHmac } from 'node:crypto';
import { expect, it, onTestFinished } from 'vitest';
import { deliverDue } from '@/lib/webhook/deliver';
import { removeWebhook, saveWebhook, webhookStatus } from '@/lib/webhook/settings';
import { t } from '@/messages';
import { announcementText } from '@/messages/webhook';
import { openContext } from '@/runtime/context';
import { receiver } from '../support/receiver';
import { team } from '../support/team';

const SECRET = 'a secret of some length';
const HOUR = 3_600_000;

async function hooked(format = 'json') {
  const [ws, end] = [await team(), await receiver()];
  onTestFinished(end.close);
  ws.ctx.onAnnounced = undefined;
  const first = ws.commit({ 'skills/a/SKILL.md': 'one' });
  ws.commit({ 'skills/a/SKILL.md': 'two' });
  await saveWebhook(ws.as('root'), ws.project, { url: end.url, secret: SECRET, format });
  // A connection of its own, as another process has.
  const later = (ms) => ({ ...openContext(ws.env, 'browser'), now: () => Date.now() + ms });
  const deliver = (ms = 0) => deliverDue(later(ms), (each) => announcementText(t, each));
  return { ws, end, first, deliver, status: () => webhookStatus(ws.ctx, ws.project) };
}

it('announces a rollback once, signed, and nothing else that is done', async () => {
  const { ws, end, first, deliver, status } = await hooked();
  await ws.snapshot('a');
  const plan = await ws.rollback('a', first, 'Too hasty');
  expect([end.received, status().waiting]).toEqual([[], 1]);
  await Promise.all([deliver(), deliver()]);
  expect(end.received).toHaveLength(1);
  const [{ headers, body }] = end.received;
  const signature = createHmac('sha256', SECRET).update(`${headers['backstep-timestamp']}.${body}`).digest('hex');
  expect(headers['backstep-signature']).toBe(`sha256=${signature}`);
  expect(JSON.parse(body)).toMatchObject({
    event: 'rollback',
    project: { name: 'project' },
    actor: { name: 'Test User', source: 'git' },
    to: first,
    reason: 'Too hasty',
    operation: plan.id,
  });
  expect(body).not.toContain(ws.base);
  expect(status()).toMatchObject({ waiting: 0, problem: null, deliveredAt: expect.any(Number) });
});

it('keeps users’ text from mentioning or linking in Slack', async () => {
  const { ws, end, first, deliver } = await hooked('slack');
  await ws.rollback('a', first, '<!channel> R&D');
  await deliver();
  const { text, mrkdwn } = JSON.parse(end.received[0].body);
  expect(text).toMatch(/^Test User rolled back a in project: .* → git:\w+\nReason: &lt;!channel&gt; R&amp;D$/);
  expect(mrkdwn).toBe(false);
});

it('follows no redirect, and tries again later under the same id', async () => {
  const { ws, end, first, deliver, status } = await hooked();
  end.answer = (response) => response.writeHead(307, { location: '/elsewhere' }).end();
  await ws.rollback('a', first);
  await deliver();
  await deliver(-1000);
  expect(status()).toMatchObject({ waiting: 1, problem: { code: 'webhook-failed', params: { cause: 'HTTP 307' } } });
  end.answer = (response) => response.end();
  await deliver(HOUR);
  expect(end.received.map(({ path }) => path)).toEqual(['/private-path', '/private-path']);
  expect(new Set(end.received.map(({ headers }) => headers['backstep-delivery'])).size).toBe(1);
  expect(status()).toMatchObject({ waiting: 0, problem: null });
});

it('gives up after nine tries, and shows its address and secret nowhere', async () => {
  const { ws, end, first, deliver, status } = await hooked();
  end.answer = (response) => response.destroy();
  await ws.rollback('a', first);
  for (let day = 0; day < 11; day++) await deliver(day * 24 * HOUR);
  expect([end.received.length, status().waiting, status().problem.code]).toEqual([9, 0, 'webhook-dropped']);
  const shown = [status(), ws.ctx.db.connection.prepare('select record, details from audit_entries').all()];
  expect(JSON.stringify(shown)).toContain('settings.webhook');
  expect(JSON.stringify(shown)).not.toMatch(/127\.0\.0\.1|private-path|a secret/);
});

it('refuses a bad address or a short secret, and drops what waits when it is turned off', async () => {
  const { ws, end, first, deliver, status } = await hooked();
  const save = (given) => saveWebhook(ws.ctx, ws.project, { url: '', secret: '', format: 'json', ...given });
  for (const url of ['nonsense', end.url.replace('http', 'ftp'), end.url.replace('//', '//me:word@')])
    await expect(save({ url })).rejects.toMatchObject({ code: 'webhook-url' });
  await expect(save({ secret: 'short' })).rejects.toMatchObject({ code: 'webhook-secret' });
  await ws.rollback('a', first);
  await removeWebhook(ws.ctx, ws.project);
  await deliver();
  expect([status(), end.received]).toEqual([null, []]);
});
