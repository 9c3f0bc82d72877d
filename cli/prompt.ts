import { createInterface } from 'node:readline';
import { BackstepError } from '@/lib/errors';
import { printable } from './output';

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
