import { type Command, Option } from 'commander';
import { messages } from '@/messages';
import type { Flags } from './flags';

const { help } = messages.cli.checkpoint;

const changing = (): Promise<typeof import('./commands/checkpoint-change')> => import('./commands/checkpoint-change');
const reading = (): Promise<typeof import('./commands/checkpoint-list')> => import('./commands/checkpoint-list');

export function withConflictOptions(command: Command): Command {
  return command
    .option('--keep <FILE...>', help.keep)
    .option('--take <FILE...>', help.take)
    .option('--merged <FILE=MERGED_FILE...>', help.merged);
}

function withChoices(command: Command): Command {
  return withConflictOptions(command.option('--save-work', help.saveWork));
}

export function addCheckpointCommands(checkpoint: Command, flags: () => Flags): void {
  checkpoint.description(help.checkpoint);
  checkpoint
    .command('list')
    .description(help.list)
    .option('--all-tags', help.allTags)
    .action(async (options) => (await reading()).list(flags(), options));
  checkpoint
    .command('create')
    .description(help.create)
    .addOption(new Option('--phase <N>', help.phase).conflicts('build'))
    .option('--build [VERSION]', help.build)
    .option('--at <COMMIT>', help.at)
    .option('--include <FILE...>', help.include)
    .option('--exclude <FILE...>', help.exclude)
    .option('--no-verify', help.noVerify)
    .option('--replace-remote-tag', help.replaceRemoteTag)
    .action(async (options) => (await changing()).create(flags(), options));
  checkpoint
    .command('rollback <PHASE|TAG|COMMIT>')
    .description(help.rollback)
    .option('--hard', help.hard)
    .option('--save-work', help.saveWork)
    .option('--allow-unpushed', help.allowUnpushed)
    .option('--insights <TEXT>', help.insights)
    .action(async (target, options) =>
      (await changing()).change(flags(), { kind: 'checkpoint.rollback', target, ...options }),
    );
  withChoices(checkpoint.command('revert <COMMIT|TASK>'))
    .description(help.revert)
    .action(async (target, options) =>
      (await changing()).merge(flags(), { kind: 'checkpoint.revert', target }, options),
    );
  checkpoint
    .command('diff <FROM> [TO]')
    .description(help.diff)
    .action(async (from, to) => (await reading()).diff(flags(), from, to));
  addRecoveryCommands(checkpoint, flags);
}

function addRecoveryCommands(checkpoint: Command, flags: () => Flags): void {
  checkpoint
    .command('backups [BACKUP]')
    .description(help.backups)
    .action(async (name) => (await reading()).backups(flags(), name));
  withChoices(checkpoint.command('restore <BACKUP>'))
    .description(help.restore)
    .option('--commits <COMMIT...>', help.commits)
    .action(async (backup, options) => (await changing()).restore(flags(), backup, options));
  checkpoint
    .command('work-tree <NAME> [FILE...]')
    .description(messages.cli.capture.help.workTree)
    .action(async (name, files) => (await import('./commands/work-tree')).restoreWorkTree(flags(), name, files));
  checkpoint
    .command('save [FILE...]')
    .description(help.save)
    .action(async (files) => (await changing()).save(flags(), files));
  withChoices(checkpoint.command('return <OPERATION>'))
    .description(help.return)
    .action(async (operation, options) =>
      (await changing()).merge(flags(), { kind: 'work.return', operation }, options),
    );
  checkpoint
    .command('branch [NAME]')
    .description(help.branch)
    .action(async (name) => (await changing()).change(flags(), { kind: 'checkpoint.branch', name }));
}
