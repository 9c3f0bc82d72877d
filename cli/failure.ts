import { CommanderError } from 'commander';
import { type Code, type Notice, notice, noticeOf } from '@/lib/errors';
import { t } from '@/messages';
import { explain } from '@/messages/explain';
import { noticeLines, printAside, printJson } from './output';

const FROM_COMMANDER: Record<string, Code> = {
  'commander.unknownCommand': 'usage-unknown',
  'commander.unknownOption': 'usage-unknown',
  'commander.missingArgument': 'usage-missing',
  'commander.missingMandatoryOptionValue': 'usage-missing',
  'commander.optionMissingArgument': 'usage-no-value',
  'commander.excessArguments': 'usage-excess',
  'commander.conflictingOption': 'usage-conflict',
  'commander.help': 'usage-no-command',
};

const BAD_USAGE = /^(usage|bad-|version-required$|direction-required$)/;

function usageNotice({ code, message }: CommanderError): Notice {
  const quoted = [...message.matchAll(/'(.+?)'/g)].map(([, token]) => token).join(', ');
  return notice(FROM_COMMANDER[code] ?? 'usage', {
    what: (FROM_COMMANDER[code] && quoted) || message.replace(/^error: /, ''),
  });
}

/** Reports an error and returns the exit code: 1 for refused or failed, 2 for bad usage. */
export function reportFailure(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const failure = error instanceof CommanderError ? usageNotice(error) : noticeOf(error);
  if (json) printJson({ error: explain(t, failure) });
  else printAside(noticeLines('✗', failure));
  return BAD_USAGE.test(failure.code) ? 2 : 1;
}
