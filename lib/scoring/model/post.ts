import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';

/**
 * Stands in for Node's `fetch`, which gives up on an answer after five minutes whatever its signal allows, and takes
 * an `x-api-key` header along to wherever it is redirected.
 */
export async function post(address: RequestInfo | URL, { headers, body, signal }: RequestInit = {}): Promise<Response> {
  const url = new URL(String(address));
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method: 'POST',
    headers: Object.fromEntries(new Headers(headers)),
    signal: signal ?? undefined,
  });
  // Once the answer has begun, reading it reports a failure.
  request.on('error', () => undefined);
  const [answer] = (await once(request.end(body), 'response')) as [IncomingMessage];
  return new Response(new Uint8Array(await buffer(answer)), { status: answer.statusCode });
}
