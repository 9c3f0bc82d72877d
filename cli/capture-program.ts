import type { Command } from 'commander';
import type { Kind } from '@/lib/skills/skill';
import { messages } from '@/messages';
import type { Flags } from './flags';

export function addFileCommands(file: Command, flags: () => Flags): void {
  const { help } = messages.cli.capture;
  file.description(help.file);
  file
    .command('list')
    .description(help.list)
    .option('--deleted', help.deleted)
    .action(async (options) => (await import('./commands/file-list')).list(flags(), options));
  file
    .command('history <PATH>')
    .description(help.history)
    .action(async (name) => (await import('./commands/skill-history')).history(flags(), name, 'file'));
  file
    .command('rollback <PATH>')
    .description(help.rollback)
    .option('--to <VERSION>', messages.cli.help.to)
    .action(async (name, options) =>
      (await import('./commands/skill-change')).rollback(flags(), name, options, 'file'),
    );
  addMarkCommand(file, 'file', flags);
}

export function addMarkCommand(parent: Command, kind: Kind, flags: () => Flags): void {
  const { help } = messages.cli.capture;
  parent
    .command(`good <${kind === 'file' ? 'PATH' : 'NAME'}> [VERSION]`)
    .description(help.good)
    .option('--remove', help.remove)
    .action(async (name, version, options) =>
      (await import('./commands/mark')).mark(flags(), kind, name, version ?? 'current', options),
    );
}

export function addHookCommands(hook: Command, flags: () => Flags): void {
  const { help } = messages.cli.capture;
  hook.description(help.hook).action(async () => (await import('./commands/hook-run')).runHook());
  for (const verb of ['install', 'uninstall'] as const)
    hook
      .command(verb)
      .description(help[verb])
      .option('--user', help.user)
      .action(async (options) => (await import('./commands/hook')).changeHook(flags(), `hook.${verb}`, options));
}
