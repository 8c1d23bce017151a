import { sanitized } from '../report/sanitize.js';
import { causeOf, errorCode, UsageError } from '../support/errors.js';
import { run } from './commands.js';
import { tell } from './output.js';
import { NoAnswer } from './terminal.js';

// A reader such as `head` may stop early; the exit code still tells the result.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

function exitCodeAfter(error: unknown): number {
  if (error instanceof NoAnswer) {
    tell('\nNo answer, so nothing was written.');
    return 0;
  }
  tell(`cc-migrate: ${error instanceof UsageError ? '' : 'failed: '}${sanitized(causeOf(error))}`);
  return 2;
}

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((done) => stream.write('', done));

// Left to end by itself, Node would first collect garbage and finish optimising. Exiting too soon cuts piped output short.
run(process.argv.slice(2))
  .catch(exitCodeAfter)
  .then(async (code) => {
    await Promise.all([process.stdout, process.stderr].map(flushed));
    process.exit(code);
  });
