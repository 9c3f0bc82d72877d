import type { RequestListener } from 'node:http';
import { noticeOf } from '@/lib/errors';
import { MB } from '@/lib/limits';
import { warn } from '../output';
import type { Gate } from './gate';
import type { Handler } from './pages';

const HEADERS = new Map([
  [
    'Content-Security-Policy',
    "connect-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
  ],
  ['Referrer-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
]);

/** The largest body is a file of rules to import, in base64. */
const LARGEST_BODY = 70 * MB;

/** Null unless it is a path, with escapes that can be read. */
function addressOf(target = ''): URL | null {
  try {
    const url = new URL(`http://host${target}`);
    decodeURIComponent(url.pathname);
    return target.startsWith('/') && !url.pathname.startsWith('//') ? url : null;
  } catch {
    return null;
  }
}

/** Gives `pages` the requests that `gate` lets in. */
export function guard(gate: Gate, pages: Handler): RequestListener {
  return async (request, response) => {
    try {
      response.setHeaders(HEADERS);
      const url = addressOf(request.url);
      if (!url) return void response.writeHead(400).end();
      const headers = new Headers(request.headers as Record<string, string>);
      const isWrite = !['GET', 'HEAD'].includes(request.method ?? '');
      const answer = await gate({ url, headers, isWrite });
      if (answer) return void response.writeHead(answer.status, answer.headers).end(answer.body);
      if (headers.has('transfer-encoding')) return void response.writeHead(411).end();
      if (Number(headers.get('content-length')) > LARGEST_BODY) return void response.writeHead(413).end();
      // What is served is the address that was judged, whatever `..` it was sent with.
      request.url = url.pathname + url.search;
      // The gate has judged the origin. Next would compare it again, with a host that a proxy may have changed.
      if (isWrite) request.headers['x-forwarded-host'] = new URL(request.headers.origin ?? '').host;
      await pages(request, response);
    } catch (error) {
      warn([noticeOf(error)]);
      if (response.headersSent) response.destroy();
      else response.writeHead(500).end();
    }
  };
}
