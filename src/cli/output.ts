import { fstatSync, writeSync } from 'node:fs';
import { failsCheck } from '../model/finding.js';
import type { Accepts } from '../plan/outcome.js';
import { renderGithub } from '../report/github.js';
import { renderJson } from '../report/json.js';
import type { Described, Report } from '../report/report.js';
import { renderSarif } from '../report/sarif.js';
import { type Style, styleFor } from '../report/style.js';
import { causeOf, errorCode, UsageError } from '../support/errors.js';
import { sleep } from '../support/sleep.js';

export type Format = 'text' | 'json' | 'sarif' | 'github';

const STDOUT = 1;
const STDERR = 2;

/** The stream, if it is a terminal. A pipe or a file is written without one, which spares loading Node's streams. */
function terminalAt(descriptor: number): NodeJS.WriteStream | undefined {
  if (!fstatSync(descriptor).isCharacterDevice()) return undefined;
  const stream = descriptor === STDOUT ? process.stdout : process.stderr;
  return stream.isTTY ? stream : undefined;
}

export const outputTerminal = (): NodeJS.WriteStream | undefined => terminalAt(STDOUT);
export const errorTerminal = (): NodeJS.WriteStream | undefined => terminalAt(STDERR);

export const reportStyle = (): Style => styleFor(outputTerminal() ?? {});
export const questionStyle = (): Style => styleFor(errorTerminal() ?? {});

function write(descriptor: number, text: string): void {
  const terminal = terminalAt(descriptor);
  if (terminal) terminal.write(text);
  else writeAll(descriptor, Buffer.from(text));
}

function writeAll(descriptor: number, bytes: Buffer): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      // A reader such as `head` may stop early; the exit code still tells the result.
      if (errorCode(error) === 'EPIPE' || (descriptor === STDERR && errorCode(error) !== 'EAGAIN')) return;
      if (errorCode(error) !== 'EAGAIN') throw new UsageError(`Cannot write to standard output: ${causeOf(error)}.`);
      sleep(1);
    }
  }
}

const joined = (sections: readonly string[]): string => {
  const text = sections.filter(Boolean).join('\n\n');
  return text && `${text}\n`;
};

/** The report. */
export const print = (sections: string | readonly string[]): void => write(STDOUT, joined([sections].flat()));

/** Progress, questions and errors. */
export const tell = (sections: string | readonly string[]): void => write(STDERR, joined([sections].flat()));

/** Without a line end. */
export const prompt = (text: string): void => write(STDERR, text);

export function printMachine(format: Exclude<Format, 'text'>, report: Report, rules: readonly Described[]): void {
  if (format === 'json') print(renderJson(report));
  else if (format === 'github') print(renderGithub(report));
  else print(renderSarif(report, rules));
}

/** A file that could not be checked outranks findings, so that CI can tell the two apart. */
export function exitCodeOf(
  report: Pick<Report, 'skipped' | 'findings'>,
  isCheck: boolean,
  fails: Accepts = failsCheck,
): number {
  if (report.skipped.some((file) => file.loaded)) return 2;
  return isCheck && report.findings.some(fails) ? 1 : 0;
}
