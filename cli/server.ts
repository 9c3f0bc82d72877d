import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { watchProjects } from '@/lib/capture/watch';
import { BackstepError, causeOf, errnoOf, noticeOf } from '@/lib/errors';
import { t } from '@/messages';
import { accessToken, newToken } from '@/runtime/access';
import { openContext } from '@/runtime/context';
import { dataDirOf, installRootOf } from '@/runtime/env';
import { announceServer, LOOPBACK, originAt } from '@/runtime/servers';
import { currentTeam } from '@/runtime/team';
import type { Flags } from './flags';
import { print, printJson, warn } from './output';
import { exitBetweenOperations } from './signals';
import { keepSyncing } from './sync-timer';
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
export async function listen(host: string, port: number, page: string): Promise<void> {
  Object.assign(process.env, {
    // Next changes the working folder, and listens on every address unless told otherwise.
    BACKSTEP_HOME: dataDirOf(process.env),
    BACKSTEP_START_DIR: process.cwd(),
    HOSTNAME: host,
    PORT: String(port),
    BACKSTEP_START_PAGE: page,
    NEXT_TELEMETRY_DISABLED: '1',
    // Next's own handler waits for open connections. Ours waits only for the operation that is under way.
    NEXT_MANUAL_SIG_HANDLE: '1',
  });
  exitBetweenOperations();
  // Next's banner would offer a link without the token.
  console.log = (): void => undefined;
  await import(pathToFileURL(path.join(installRootOf(process.env), 'dist', 'web', 'server.js')).href);
  while (!(await isListening(host, port))) await sleep(10);
  void keepSyncing();

  const ctx = openContext(process.env, 'browser');
  await announceServer(ctx, port, !!currentTeam());
  watchProjects(ctx, (error) => warn([noticeOf(error)]));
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
  process.env.BACKSTEP_LAUNCH_TOKEN = launchToken;
  const link = (token: string): string => `${originAt(port)}/?token=${token}`;
  const url = link(accessToken(process.env));
  await listen(LOOPBACK, port, page);

  if (flags.json) printJson({ url, port });
  else print(headline, '', `  ${t('cli.openLink', { url })}`, '', t('cli.stop'));
  // Other users can read a browser's command line, so it gets a token that works once.
  if (launchToken)
    await (await import('open')).default(link(launchToken)).then(
      (child) => child.on('error', () => undefined),
      () => undefined,
    );
}

async function isListening(host: string, port: number): Promise<boolean> {
  const socket = connect(port, host);
  const connected = await once(socket, 'connect').then(
    () => true,
    () => false,
  );
  socket.destroy();
  return connected;
}
