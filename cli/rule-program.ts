import { type Command, Option } from 'commander';
import { messages } from '@/messages';
import type { Flags } from './flags';

const { help } = messages.cli.rule;

const changing = (): Promise<typeof import('./commands/rule-change')> => import('./commands/rule-change');
const reading = (): Promise<typeof import('./commands/rule-history')> => import('./commands/rule-history');

export function addRuleCommands(rule: Command, flags: () => Flags): void {
  const command = (usage: string, description: string): Command =>
    rule.command(usage).description(description).option('--store <STORE>', help.store);
  const withContent = (each: Command): Command =>
    each.option('--category <C>', help.category).option('--priority <N>', help.priority, Number);

  rule.description(help.rule);
  command('list', help.list).action(async (options) => (await reading()).list(flags(), options));
  command('history <SCOPE>', help.history)
    .addOption(new Option('--group <GROUP>', help.group).conflicts('at'))
    .option('--at <TIMESTAMP>', help.at)
    .action(async (scope, options) => (await reading()).history(flags(), scope, options));
  command('diff <SCOPE> <GROUP> <A> <B>', help.diff).action(async (scope, group, a, b, options) =>
    (await reading()).diff(flags(), { scope, group, a, b, ...options }),
  );
  withContent(command('add <SCOPE> <TEXT>', help.add)).action(async (scope, text, options) =>
    (await changing()).change(flags(), { kind: 'rule.add', scope, text, ...options }),
  );
  withContent(command('edit <SCOPE> <GROUP> [TEXT]', help.edit)).action(async (scope, group, text, options) =>
    (await changing()).edit(flags(), { kind: 'rule.edit', scope, group, text, ...options }),
  );
  command('remove <SCOPE> <GROUP>', help.remove).action(async (scope, group, options) =>
    (await changing()).change(flags(), { kind: 'rule.remove', scope, group, ...options }),
  );
  command('rollback <SCOPE> [VERSION|all:TIMESTAMP...]', help.rollback)
    .option('--group <GROUP>', help.group)
    .option('--was-active <GROUP...>', help.wasActive)
    .option('--was-removed <GROUP...>', help.wasRemoved)
    .action(async (scope, words, options) =>
      words.length === 0
        ? (await reading()).history(flags(), scope, options)
        : (await changing()).rollback(flags(), scope, words.join(' '), options),
    );
  command('export', help.export).action(async (options) => (await reading()).exportAll(flags(), options));
  rule
    .command('import <FILE>')
    .description(help.import)
    .action(async (file) => (await changing()).importFile(flags(), file));
}
