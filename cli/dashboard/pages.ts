import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import sirv from 'sirv';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface Entrypoint {
  handler: (request: IncomingMessage, response: ServerResponse, context: object) => Promise<void>;
}

type RoutesManifest = Record<'staticRoutes' | 'dynamicRoutes', { page: string; regex: string }[]>;

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const NOT_FOUND = '/_not-found/page';

/**
 * Serves the built app in `folder` by calling each route's handler, as a hosting adapter does. Next's own server would
 * add to the start and to every request, for rewrites and middleware that Backstep has no use for.
 */
export function loadPages(folder: string, hostname: string, port: number): Handler {
  const load = createRequire(path.join(folder, 'package.json'));
  Object.assign(process.env, { NODE_ENV: 'production' });
  process.chdir(folder);
  load('next/dist/build/adapter/setup-node-env.external');
  const { filterInternalHeaders }: typeof import('next/dist/server/lib/server-ipc/utils') = load(
    'next/dist/server/lib/server-ipc/utils',
  );
  const { staticRoutes, dynamicRoutes }: RoutesManifest = load('./.next/routes-manifest.json');
  const entries = Object.entries<string>(load('./.next/app-path-routes-manifest.json'));
  const routes = [...staticRoutes, ...dynamicRoutes]
    .filter(({ page }) => !page.startsWith('/_'))
    .map(({ page, regex }) => ({ pattern: new RegExp(regex), entry: entries.find(([, each]) => each === page)?.[0] }));
  const files = sirv(path.join(folder, 'public'), { gzip: true, immutable: true, maxAge: YEAR_SECONDS });
  return async (request, response) => {
    const [pathname = ''] = request.url?.split('?') ?? [];
    if (/^\/(_next\/static\/|icon\.svg)/.test(pathname)) return files(request, response);
    filterInternalHeaders(request.headers);
    const entry = routes.find(({ pattern }) => pattern.test(pathname))?.entry ?? NOT_FOUND;
    if (entry === NOT_FOUND) response.statusCode = 404;
    const { handler }: Entrypoint = await load(`./.next/server/app${entry}.js`);
    const initURL = `http://${hostname}:${port}${request.url}`;
    await handler(request, response, { requestMeta: { relativeProjectDir: '.', hostname, initURL } });
  };
}
