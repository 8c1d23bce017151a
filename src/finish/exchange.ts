import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { causeOf, UsageError } from '../support/errors.js';
import { bytesIfThere, outputFile, writeAtomically } from '../write/atomic.js';
import { type Answer, asAnswer } from './answer.js';
import type { Task } from './task.js';

/** The answer in `<id>.json`, if someone has written one. */
export function answerIn(folder: string, { id }: Task): Answer | undefined {
  const path = join(folder, `${id}.json`);
  try {
    const bytes = bytesIfThere(path);
    return bytes && asAnswer(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : causeOf(error);
    throw new Error(`${path}: ${cause}. Correct that file, or remove it`);
  }
}

/** Writes each task as `<id>.md`. */
export function offerTasks(folder: string, tasks: readonly Task[], root: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const { id, text } of tasks)
      writeAtomically(outputFile(resolve(folder, `${id}.md`), root), text, { mode: 0o600 });
  } catch (error) {
    throw new UsageError(`Cannot write the tasks to ${folder}: ${causeOf(error)}.`);
  }
}
