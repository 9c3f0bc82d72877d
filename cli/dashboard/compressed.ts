import type { RequestListener } from 'node:http';
import compression from 'compression';

/** For a shared dashboard. On loopback, compressing takes longer than sending. */
export function compressed(listener: RequestListener): RequestListener {
  const compress = compression() as (...args: [...Parameters<RequestListener>, next: () => void]) => void;
  return (request, response) => compress(request, response, () => listener(request, response));
}
