import { speakAsAsked } from '@/messages';
import { reportFailure } from './failure';
import { flagsOf } from './flags';

/** Carries out the command that this process was given, and sets its exit code. */
export async function run(): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', () => process.exit());
  await speakAsAsked();
  const program = (await import('./program')).buildProgram();
  try {
    await program.parseAsync();
  } catch (error) {
    const flags = flagsOf(program);
    const code = reportFailure(error, flags.json);
    process.exitCode = code && flags.ci && program.args.slice(0, 2).join(' ') === 'skill eval' ? 3 : code;
  }
}
