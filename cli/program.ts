import { Command, Option } from 'commander';
import { type Messages, messages } from '@/messages';
import { version } from '../package.json';
import { addAuditCommands } from './audit-program';
import { addFileCommands, addHookCommands, addMarkCommand } from './capture-program';
import { addCheckpointCommands, withConflictOptions } from './checkpoint-program';
import { type Flags, flagsOf, parseLanguage, parsePort } from './flags';
import { helpLayout } from './help-layout';
import { addReviewCommands } from './review-program';
import { addRuleCommands } from './rule-program';
import { addTeamCommands } from './team-program';

const help: Messages['cli']['help'] = messages.cli.help;

/** Each command's code is loaded when it runs, so that none pays for another's imports. */
export function buildProgram(): Command {
  const program = new Command('backstep')
    .description(help.program)
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .configureHelp(helpLayout)
    .helpOption('-h, --help', help.help)
    .helpCommand(false)
    .version(version, '-V, --version', help.version)
    .option('-C <DIR>', help.directory)
    .option('--reason <TEXT>', help.reason)
    .option('--dry-run', help.dryRun)
    .option('-y, --yes', help.yes)
    .option('--json', help.json)
    .option('--ci', help.ci)
    .option('--internal', help.ci)
    .option('--lang <LANGUAGE>', help.lang, parseLanguage);
  const flags = (): Flags => flagsOf(program);
  addServerCommands(program, flags);
  const skill = program.command('skill').description(help.skill);
  addSkillCommands(skill, flags);
  addReviewCommands(skill, flags);
  addMarkCommand(skill, 'skill', flags);
  addFileCommands(program.command('file'), flags);
  addRuleCommands(program.command('rule'), flags);
  addCheckpointCommands(program.command('checkpoint'), flags);
  addAuditCommands(program.command('audit'), flags);
  addOperationCommands(program, flags);
  addHookCommands(program.command('hook'), flags);
  addTeamCommands(program, flags);
  return program;
}

function addServerCommands(program: Command, flags: () => Flags): void {
  const withServerOptions = (command: Command): Command =>
    command.option('--port <N>', help.port, parsePort).option('--no-open', help.noOpen);
  withServerOptions(program.command('serve [DIR]', { isDefault: true }))
    .description(help.serve)
    .option('--team', help.team)
    .option('--url <URL>', help.url)
    .option('--host <ADDRESS>', help.host)
    .option('--client-header <NAME>', help.clientHeader)
    .action(async (folder, options) => (await import('./commands/serve')).serve(flags(), folder, options));
  withServerOptions(program.command('demo'))
    .description(help.demo)
    .action(async (options) => (await import('./commands/demo')).demo(flags(), options));
  program
    .command('mcp')
    .description(messages.cli.mcp.help)
    .option('--allow-confirm', messages.cli.mcp.allowConfirm)
    .action(async (options) => (await import('./mcp/server')).serveAgents(flags(), options));
}

function addSkillCommands(skill: Command, flags: () => Flags): void {
  skill
    .command('list')
    .description(help.skillList)
    .option('--deleted', help.deleted)
    .option('--worst-first', help.worstFirst)
    .action(async (options) => (await import('./commands/skill-list')).list(flags(), options));
  skill
    .command('history <NAME>')
    .description(help.history)
    .action(async (name) => (await import('./commands/skill-history')).history(flags(), name));
  skill
    .command('snapshot <NAME>')
    .description(help.snapshot)
    .action(async (name) => (await import('./commands/skill-change')).snapshot(flags(), name));
  skill
    .command('rollback <NAME>')
    .description(help.rollback)
    .option('--to <VERSION>', help.to)
    .action(async (name, options) => (await import('./commands/skill-change')).rollback(flags(), name, options));
  skill
    .command('follow <LINK>')
    .description(help.follow)
    .action(async (link) => (await import('./commands/skill-decide')).follow(flags(), link));
  skill
    .command('claim <NAME>')
    .description(help.claim)
    .action(async (name) => (await import('./commands/skill-decide')).claim(flags(), name));
}

function addOperationCommands(program: Command, flags: () => Flags): void {
  withConflictOptions(program.command('undo [OPERATION]'))
    .description(help.undo)
    .action(async (id, options) => (await import('./commands/undo')).undo(flags(), id, options));
  program
    .command('recover')
    .description(help.recover)
    .addOption(new Option('--finish', help.finish).conflicts('back'))
    .option('--back', help.back)
    .action(async (options) => (await import('./commands/recover')).recover(flags(), options));
}
