import { type Command, Option } from 'commander';
import { messages } from '@/messages';
import { type Flags, parseCount } from './flags';

const { help } = messages.cli.audit;

const reading = (): Promise<typeof import('./commands/audit')> => import('./commands/audit');
const verifying = (): Promise<typeof import('./commands/audit-verify')> => import('./commands/audit-verify');
const sharing = (): Promise<typeof import('./commands/audit-share')> => import('./commands/audit-share');

function withFilters(command: Command): Command {
  return command
    .option('--all', help.all)
    .option('--since <DATE>', help.since)
    .option('--until <DATE>', help.until)
    .option('--kind <KIND>', help.kind)
    .option('--action <ACTION>', help.action)
    .option('--subject <NAME>', help.subject)
    .option('--actor <NAME>', help.actor)
    .option('--channel <CHANNEL>', help.channel)
    .option('--outcome <OUTCOME>', help.outcome)
    .option('--source <SOURCE>', help.source)
    .option('--search <WORDS>', help.search)
    .option('--commits', help.commits);
}

export function addAuditCommands(audit: Command, flags: () => Flags): void {
  audit.description(help.audit);
  withFilters(audit.command('list'))
    .description(help.list)
    .option('--limit <N>', help.limit, parseCount, 1000)
    .action(async (options) => (await reading()).list(flags(), options));
  withFilters(audit.command('export'))
    .description(help.export)
    .addOption(new Option('--format <FORMAT>', help.format).choices(['csv', 'jsonl']).makeOptionMandatory())
    .action(async (options) => (await reading()).exportEntries(flags(), options));
  audit
    .command('note <ENTRY> <TEXT>')
    .description(help.note)
    .action(async (entry, text) => (await reading()).remark(flags(), parseCount(entry), 'note', text));
  audit
    .command('review <ENTRY>')
    .description(help.review)
    .action(async (entry) => (await reading()).remark(flags(), parseCount(entry), 'review', flags().reason));
  audit
    .command('verify [FILE]')
    .description(help.verify)
    .option('--key <FINGERPRINT>', help.key)
    .action(async (file, options) => (await verifying()).verify(flags(), file, options));
  audit
    .command('acknowledge <CHAIN> <NOTE>')
    .description(help.acknowledge)
    .action(async (chain, note) => (await reading()).acknowledge(flags(), parseCount(chain), note));
  audit
    .command('share')
    .description(help.share)
    .option('--remote <NAME>', help.remote)
    .addOption(new Option('--off', help.shareOff).conflicts('remote'))
    .action(async (options) => (await sharing()).share(flags(), options));
  audit
    .command('sync')
    .description(help.sync)
    .option('--remote <NAME>', help.remote)
    .action(async (options) => (await sharing()).sync(flags(), options));
  audit
    .command('team')
    .description(help.team)
    .action(async () => (await sharing()).team(flags()));
  audit
    .command('confirm <FINGERPRINT...>')
    .description(help.confirm)
    .action(async (groups) => (await sharing()).confirm(flags(), groups.join('')));
}
