import { createInterface } from 'node:readline';
import { BackstepError } from '@/lib/errors';
import { t } from '@/messages';
import { printAside, printable } from './output';

/** Asks until `read` accepts an answer. Ctrl+C and Ctrl+D cancel. */
export async function ask<T>(question: string, read: (answer: string) => T | undefined): Promise<T> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt: printable(question) });
  try {
    terminal.prompt();
    for await (const line of terminal) {
      const answer = read(line.normalize('NFKC').trim().toLowerCase());
      if (answer !== undefined) return answer;
      terminal.prompt();
    }
  } finally {
    terminal.close();
  }
  process.stderr.write('\n');
  throw new BackstepError('cancelled');
}

export function askYesOrNo(question: string): Promise<boolean> {
  return ask(question, (answer) =>
    ['y', 'yes', t('cli.yes'), t('cli.yes')[0]].some(
      (word) => word?.localeCompare(answer, 'en', { sensitivity: 'base' }) === 0,
    ),
  );
}

/** Offers numbered choices. The last is to stop, and is what a bare Enter takes. */
export function choose<K extends string>(choices: [key: K, label: string][]): Promise<K> {
  printAside(choices.map(([, label], at) => `  ${at + 1}. ${label}`));
  return ask(t('cli.askChoice', { count: choices.length }), (answer) =>
    /^\d*$/.test(answer) ? choices[Number(answer || choices.length) - 1]?.[0] : undefined,
  );
}
