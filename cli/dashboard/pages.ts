import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import sirv from 'sirv';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/**
 * Serves the built app in `folder`. Next's own front process would add to the start and to every
 * request, for rewrites and middleware that Backstep has no use for, so its renderer is called directly.
 */
export function loadPages(folder: string, hostname: string, port: number): Handler {
  const load = createRequire(path.join(folder, 'package.json'));
  const { config: conf } = load('./.next/required-server-files.json');
  Object.assign(process.env, { NODE_ENV: 'production', __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(conf) });
  process.chdir(folder);
  const { default: Renderer }: typeof import('next/dist/server/next-server') = load('next/dist/server/next-server');
  const { filterInternalHeaders }: typeof import('next/dist/server/lib/server-ipc/utils') = load(
    'next/dist/server/lib/server-ipc/utils',
  );
  const render = new Renderer({ dir: folder, conf, hostname, port, customServer: false }).getRequestHandler();
  const files = sirv(path.join(folder, 'public'), { gzip: true, immutable: true, maxAge: YEAR_SECONDS });
  return async (request, response) => {
    if (/^\/(_next\/static\/|icon\.svg)/.test(request.url ?? '')) return files(request, response);
    filterInternalHeaders(request.headers);
    return render(request, response);
  };
}
