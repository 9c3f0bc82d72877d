import path from 'node:path';
import { addProject } from '@/lib/projects/registry';
import { t } from '@/messages';
import { openContext } from '@/runtime/context';
import { routes } from '@/runtime/routes';
import type { Flags } from '../flags';
import { invoke } from '../invocation';
import { choosePort, type ServerOptions, startServer } from '../server';

export async function serve(flags: Flags, folder: string | undefined, options: ServerOptions): Promise<void> {
  const port = await choosePort(options.port);
  const project =
    folder === undefined
      ? (await invoke(flags)).project
      : await addProject(openContext(process.env, 'cli'), path.resolve(flags.directory ?? '.', folder));
  const headline = t('cli.serving', { project: project.personal ? t('common.personal') : project.root });
  await startServer(flags, { ...options, port }, routes.skills(project.id), headline);
}
