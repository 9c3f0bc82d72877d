import { reportFailure } from './failure';
import { flagsOf } from './flags';
import { buildProgram } from './program';

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', () => process.exit());

const program = buildProgram();
try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error, flagsOf(program).json);
}
