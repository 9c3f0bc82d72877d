import { reportFailure } from './failure';
import { flagsOf } from './flags';
import { buildProgram } from './program';

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', () => process.exit());

const program = buildProgram();
try {
  await program.parseAsync();
} catch (error) {
  const flags = flagsOf(program);
  const code = reportFailure(error, flags.json);
  process.exitCode = code && flags.ci && program.args.slice(0, 2).join(' ') === 'skill eval' ? 3 : code;
}
