import { type Command, Option } from 'commander';
import { DIMENSIONS } from '@/lib/scoring/dimensions';
import { messages } from '@/messages';
import type { Flags } from './flags';

const { help } = messages.cli;

const formatOption = (): Option => new Option('--format <FORMAT>', help.format).choices(['text', 'markdown']);

/** The `skill` commands that score. */
export function addReviewCommands(skill: Command, flags: () => Flags): void {
  skill
    .command('eval <NAME|PATH>')
    .description(help.eval)
    .option('--no-model', help.noModel)
    .action(async (ref, options) => (await import('./commands/skill-eval')).evaluate(flags(), ref, options));
  skill
    .command('compare <A> <B>')
    .description(help.compare)
    .option('--no-model', help.noModel)
    .addOption(formatOption())
    .action(async (a, b, options) => (await import('./commands/skill-compare')).compare(flags(), a, b, options));
  skill
    .command('improve <NAME>')
    .description(help.improve)
    .option('--no-model', help.noModel)
    .addOption(new Option('--dimension <DIMENSION>', help.dimension).choices(DIMENSIONS))
    .option('--from <FILE>', help.from)
    .action(async (ref, options) => (await import('./commands/skill-improve')).improve(flags(), ref, options));
  skill
    .command('check')
    .description(help.check)
    .requiredOption('--base <REF>', help.base)
    .addOption(formatOption())
    .action(async (options) => (await import('./commands/skill-check')).check(flags(), options));
}
