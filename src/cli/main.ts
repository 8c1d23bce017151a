#!/usr/bin/env node
import { causeOf, errorCode, UsageError } from '../errors.js';
import { sanitized } from '../report/sanitize.js';
import { run } from './commands.js';
import { tell } from './output.js';
import { NoAnswer } from './terminal.js';

// A reader such as `head` may stop early; the exit code still tells the result.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

// `process.exit()` would cut piped output short.
try {
  process.exitCode = await run(process.argv.slice(2));
} catch (error) {
  if (error instanceof NoAnswer) tell('\nNo answer, so nothing was written.');
  else {
    tell(`cc-migrate: ${error instanceof UsageError ? '' : 'failed: '}${sanitized(causeOf(error))}`);
    process.exitCode = 2;
  }
}
