import type { Command } from 'commander';
import { type Messages, messages } from '@/messages';
import type { Flags } from './flags';

const help: Messages['cli']['help'] = messages.cli.help;

export function addTeamCommands(program: Command, flags: () => Flags): void {
  program
    .command('reset-password <EMAIL>')
    .description(help.resetPassword)
    .action(async (email) => (await import('./commands/reset-password')).resetPassword(flags(), email));
  program
    .command('backup <FILE>')
    .description(help.backup)
    .action(async (file) => (await import('./commands/backup')).backup(flags(), file));
  program
    .command('restore <FILE>')
    .description(help.restore)
    .action(async (file) => (await import('./commands/backup')).restoreBackup(flags(), file));
}
