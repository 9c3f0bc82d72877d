import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildWorkspace } from '@/demo/workspace';
import { t } from '@/messages';
import { openContext } from '@/runtime/context';
import { routes } from '@/runtime/routes';
import type { Flags } from '../flags';
import { choosePort, type ServerOptions, startServer } from '../server';

export async function demo(flags: Flags, options: ServerOptions): Promise<void> {
  const port = await choosePort(options.port);
  const home = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'backstep-demo-')));
  process.on('exit', () => rmSync(home, { recursive: true, force: true }));
  // HOME itself stays, for the browser that is opened; Backstep and its git see only the scratch home.
  Object.assign(process.env, { BACKSTEP_USER_HOME: home, BACKSTEP_HOME: path.join(home, '.backstep') });
  const { project, skill } = await buildWorkspace(openContext(process.env, 'browser'));
  await startServer(flags, { ...options, port }, routes.skill(project, skill), t('cli.servingDemo'));
}
