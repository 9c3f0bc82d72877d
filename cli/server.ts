import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { BackstepError, causeOf, errnoOf } from '@/lib/errors';
import { t } from '@/messages';
import { accessToken, newToken } from '@/runtime/access';
import { openContext } from '@/runtime/context';
import { dataDirOf, installRootOf } from '@/runtime/env';
import { announceServer, LOOPBACK, originAt } from '@/runtime/servers';
import { currentTeam } from '@/runtime/team';
import { guard } from './dashboard/front';
import { openGate } from './dashboard/gate';
import { loadPages } from './dashboard/pages';
import { keepSyncing } from './dashboard/sync-timer';
import { endWarmUpSoon } from './dashboard/warm-up';
import { keepWatching } from './dashboard/watcher';
import type { Flags } from './flags';
import { print, printJson } from './output';
import { exitBetweenOperations } from './signals';
import { keepDelivering } from './webhook-timer';

export interface ServerOptions {
  port?: number;
  open: boolean;
}

export interface ServeOptions extends ServerOptions {
  team?: boolean;
  url?: string;
  host?: string;
  clientHeader?: string;
}

export const FIRST_PORT = 4747;

/** The port that was named, or else the first free one. */
export async function choosePort(
  named: number | undefined,
  host = LOOPBACK,
  port = named ?? FIRST_PORT,
): Promise<number> {
  const probe = createServer().listen(port, host);
  try {
    await once(probe, 'listening');
  } catch (error) {
    if (named === undefined && errnoOf(error) === 'EADDRINUSE') return choosePort(named, host, port + 1);
    throw new BackstepError('port-busy', { port: String(port), cause: causeOf(error) });
  }
  const free = (probe.address() as AddressInfo).port;
  await once(probe.close(), 'close');
  return free;
}

/** Starts the built dashboard in this process, with all that runs beside it. `/` leads to `page`. */
export async function listen(host: string, port: number, page: string, launchToken?: string): Promise<void> {
  // Loading the pages changes the working folder.
  Object.assign(process.env, {
    BACKSTEP_HOME: dataDirOf(process.env),
    BACKSTEP_START_DIR: process.cwd(),
    BACKSTEP_START_PAGE: page,
  });
  exitBetweenOperations();
  const ctx = openContext(process.env, 'browser');
  keepWatching();
  const shared = currentTeam() !== undefined;
  const pages = loadPages(path.join(installRootOf(process.env), 'dist', 'web'), host, port);
  const listener = guard(openGate(page, launchToken), pages);
  const server = createServer(shared ? (await import('./dashboard/compressed')).compressed(listener) : listener);
  server.once('request', () => endWarmUpSoon(shared));
  await once(server.listen(port, host), 'listening');
  await announceServer(ctx, port, shared);
  void keepSyncing();
  void keepDelivering(ctx);
}

/** Starts the dashboard for this machine's user, and prints the link to `page`. */
export async function startServer(
  flags: Flags,
  { port, open }: Required<ServerOptions>,
  page: string,
  headline: string,
): Promise<void> {
  const launchToken = open && process.stdout.isTTY ? newToken() : '';
  const link = (token: string): string => `${originAt(port)}/?token=${token}`;
  const url = link(accessToken(process.env));
  await listen(LOOPBACK, port, page, launchToken);

  if (flags.json) printJson({ url, port });
  else print(headline, '', `  ${t('cli.openLink', { url })}`, '', t('cli.stop'));
  // Other users can read a browser's command line, so it gets a token that works once.
  if (launchToken)
    await (await import('open')).default(link(launchToken)).then(
      (child) => child.on('error', () => undefined),
      () => undefined,
    );
}
