import { sanitized } from '../report/sanitize.js';
import { causeOf, UsageError } from '../support/errors.js';
import { tell } from './output.js';
import { run } from './run.js';
import { NoAnswer } from './terminal.js';

function exitCodeAfter(error: unknown): number {
  if (error instanceof NoAnswer) {
    tell('\nNo answer, so nothing was written.');
    return 0;
  }
  const { path } = error as NodeJS.ErrnoException;
  const message = error instanceof UsageError ? error.withFlags : `${path ?? 'failed'}: ${causeOf(error)}.`;
  tell(`cc-migrate: ${sanitized(message)}`);
  return 2;
}

// Output is written synchronously, so nothing is cut short. Left to end by itself, Node would first finish optimising.
run(process.argv.slice(2))
  .catch(exitCodeAfter)
  .then((code) => process.exit(code));
