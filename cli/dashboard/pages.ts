import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { isIPv6 } from 'node:net';
import path from 'node:path';
import sirv from 'sirv';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

interface Entrypoint {
  handler: (request: IncomingMessage, response: ServerResponse, context: object) => Promise<void>;
}

type RoutesManifest = Record<'staticRoutes' | 'dynamicRoutes', { page: string; regex: string }[]>;

type ActionsManifest = { node: Record<string, { workers: object }> };

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const NOT_FOUND = '/_not-found/page';

/** A handler takes these for its host's word on a route's parameters, over the path. */
function withoutRouteParameters(target: string): string {
  const url = new URL(`http://host${target}`);
  for (const name of [...url.searchParams.keys()]) if (/^nxt[PI]/.test(name)) url.searchParams.delete(name);
  return url.pathname + url.search;
}

/**
 * An action can arrive after its page was left for one that lacks it. Next would pass it on in a request to this server,
 * which has no length and is refused. Returns an entry that has the action, if `entry` does not.
 */
function entryForAction({ node }: ActionsManifest, request: IncomingMessage, entry: string): string | undefined {
  const workers = request.method === 'POST' && node[String(request.headers['next-action'])]?.workers;
  return workers && !(`app${entry}` in workers) ? Object.keys(workers)[0]?.slice('app'.length) : undefined;
}

/**
 * Serves the built app in `folder` by calling each route's handler, as a hosting adapter does. Next's own server would
 * add to the start and to every request, for rewrites and middleware that Backstep has no use for.
 */
export function loadPages(folder: string, host: string, port: number): Handler {
  const hostname = isIPv6(host) ? `[${host}]` : host;
  const load = createRequire(path.join(folder, 'package.json'));
  Object.assign(process.env, { NODE_ENV: 'production' });
  process.chdir(folder);
  load('next/dist/build/adapter/setup-node-env.external');
  // As under Next's server, one request's stray error is logged and ends no other.
  load('next/dist/server/node-environment-extensions/process-error-handlers').installProcessErrorHandlers(false);
  const { filterInternalHeaders }: typeof import('next/dist/server/lib/server-ipc/utils') = load(
    'next/dist/server/lib/server-ipc/utils',
  );
  const { staticRoutes, dynamicRoutes }: RoutesManifest = load('./.next/routes-manifest.json');
  const actions: ActionsManifest = load('./.next/server/server-reference-manifest.json');
  const pages: Record<string, string> = load('./.next/app-path-routes-manifest.json');
  const entries = Object.entries(pages);
  const routes = [...staticRoutes, ...dynamicRoutes]
    .filter(({ page }) => !page.startsWith('/_'))
    .map(({ page, regex }) => ({ pattern: new RegExp(regex), entry: entries.find(([, each]) => each === page)?.[0] }));
  const files = sirv(path.join(folder, 'public'), { gzip: true, immutable: true, maxAge: YEAR_SECONDS });
  return async (request, response) => {
    const [pathname = ''] = request.url?.split('?') ?? [];
    if (/^\/(_next\/static\/|icon\.svg)/.test(pathname)) return files(request, response);
    filterInternalHeaders(request.headers);
    const matched = routes.find(({ pattern }) => pattern.test(pathname))?.entry ?? NOT_FOUND;
    const other = entryForAction(actions, request, matched);
    if (other) request.headers['x-action-forwarded'] = '1';
    request.url = other ? pages[other] : withoutRouteParameters(request.url ?? '');
    const entry = other ?? matched;
    if (entry === NOT_FOUND) response.statusCode = 404;
    const { handler }: Entrypoint = await load(`./.next/server/app${entry}.js`);
    const initURL = `http://${hostname}:${port}${request.url}`;
    await handler(request, response, { requestMeta: { relativeProjectDir: '.', hostname, initURL } });
  };
}
