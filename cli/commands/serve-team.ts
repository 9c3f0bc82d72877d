import { validateHeaderName } from 'node:http';
import { isIPv6 } from 'node:net';
import path from 'node:path';
import { BackstepError } from '@/lib/errors';
import { addProject } from '@/lib/projects/registry';
import { issueSetupLink } from '@/lib/team/links';
import { t } from '@/messages';
import { LOOPBACK_NAMES } from '@/runtime/access';
import { openAccounts } from '@/runtime/accounts';
import { openContext } from '@/runtime/context';
import { routes } from '@/runtime/routes';
import { LOOPBACK } from '@/runtime/servers';
import { joinLink, serveTeam } from '@/runtime/team';
import type { Flags } from '../flags';
import { print, printJson } from '../output';
import { choosePort, FIRST_PORT, listen, type ServeOptions } from '../server';

/** Passwords and cookies may go unencrypted only where they do not leave the machine. */
function parseUrl(given = ''): URL {
  const url = URL.canParse(given) ? new URL(given) : null;
  const safe = url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK_NAMES.includes(url.hostname));
  if (!safe || url.href !== `${url.origin}/`) throw new BackstepError('bad-team-url');
  return url;
}

function parseHeader(header: string | undefined): string | undefined {
  try {
    if (header !== undefined) validateHeaderName(header);
    return header;
  } catch {
    throw new BackstepError('bad-client-header', { header: header ?? '' });
  }
}

/** A service starts in any folder, so only one that is named becomes a project. Its proxy expects one fixed port. */
export async function serveForTeam(flags: Flags, folder: string | undefined, options: ServeOptions): Promise<void> {
  const [url, clientHeader] = [parseUrl(options.url), parseHeader(options.clientHeader)];
  const host = options.host || LOOPBACK;
  const port = await choosePort(options.port ?? FIRST_PORT, host);
  const ctx = openContext(process.env, 'cli');
  const project = folder === undefined ? null : await addProject(ctx, path.resolve(flags.directory ?? '.', folder));
  serveTeam(openAccounts(ctx, url, clientHeader));
  const token = issueSetupLink(ctx);
  await listen(host, port, project ? routes.skills(project.id) : '/');
  const setup = token && joinLink(url.origin, token);
  if (flags.json) printJson({ url: url.origin, port, setup });
  else
    print(
      t('cli.team.serving', { url: url.origin, address: `${isIPv6(host) ? `[${host}]` : host}:${port}` }),
      setup ? ['', t('cli.team.setup'), '', `  ${setup}`] : [],
    );
}
