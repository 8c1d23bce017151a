import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../support/sha256.js';
import { writeAtomically } from '../write/atomic.js';
import { createStateFolder, stateFolder } from '../write/state.js';
import { type Answer, asAnswer } from './answer.js';
import type { Task } from './task.js';

const FORMAT_VERSION = 1;
const KEPT_DAYS = 30;

const isExpired = (file: string): boolean =>
  Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_DAYS * 86_400_000;

/** Another model's answer does not stand in for that of the one asked for. */
const nameOf = ({ id }: Task, model = ''): string => `${id}${model && `-${sha256(model).slice(0, 8)}`}.json`;

/** An answer that cannot be read is asked for again. */
export function storedAnswer(task: Task, model?: string): Answer | undefined {
  const file = join(stateFolder('answers'), nameOf(task, model));
  try {
    const { formatVersion, answer } = JSON.parse(readFileSync(file, 'utf8'));
    return formatVersion === FORMAT_VERSION && !isExpired(file) ? asAnswer(answer) : undefined;
  } catch {
    return undefined;
  }
}

/** Makes the folder and removes the expired answers. Returns the function that stores one. */
export function openStore(model?: string): (task: Task, answer: Answer) => void {
  const folder = createStateFolder('answers');
  for (const file of readdirSync(folder)
    .map((name) => join(folder, name))
    .filter(isExpired))
    rmSync(file, { force: true });
  return (task, answer) => {
    // The second name lets a later run without `--model` apply what was shown.
    for (const name of new Set([nameOf(task, model), nameOf(task)]))
      writeAtomically(join(folder, name), JSON.stringify({ formatVersion: FORMAT_VERSION, answer }), { mode: 0o600 });
  };
}
