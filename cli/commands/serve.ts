import path from 'node:path';
import { BackstepError } from '@/lib/errors';
import { addProject } from '@/lib/projects/registry';
import { t } from '@/messages';
import { openContext } from '@/runtime/context';
import { routes } from '@/runtime/routes';
import { LOOPBACK } from '@/runtime/servers';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { choosePort, type ServeOptions, startServer } from '../server';

export async function serve(flags: Flags, folder: string | undefined, options: ServeOptions): Promise<void> {
  if (options.team) return (await import('./serve-team')).serveForTeam(flags, folder, options);
  const { host, url, clientHeader } = options;
  if (host !== undefined && ![LOOPBACK, 'localhost'].includes(host)) throw new BackstepError('bad-host', { host });
  if (url ?? clientHeader) throw new BackstepError('bad-team-option', { option: url ? '--url' : '--client-header' });
  const port = await choosePort(options.port);
  const project =
    folder === undefined
      ? (await invoke(flags)).project
      : await addProject(openContext(process.env, 'cli'), path.resolve(flags.directory ?? '.', folder));
  const headline = t('cli.serving', { project: project.personal ? t('common.personal') : project.root });
  await startServer(flags, { ...options, port }, routes.skills(project.id), headline);
}
