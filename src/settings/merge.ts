import { isOff, isOn, variableNamed } from '../catalogue/variables.js';
import { type Revision, revise, unrevised } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import { type Edit, replace } from '../model/edit.js';

import { UsageError } from '../support/errors.js';
import { addProperty, type JsonNode, jsonAt, nodeRange } from '../syntax/json.js';
import { type Entry, pathOf } from './choices.js';

export function meansTheSame({ key, isVariable, value }: Entry, other: unknown): boolean {
  const isFlag = isVariable && variableNamed(key)?.takes === 'flag';
  return (
    String(other) === value ||
    (isFlag && ((isOn(value) && isOn(other)) || (isOff(value) && isOff(other) && other !== null && other !== '')))
  );
}

function editFor(doc: Document, entry: Entry): Edit | undefined {
  const present = jsonAt(doc, pathOf(entry));
  if (present)
    return meansTheSame(entry, present.value) ? undefined : replace(nodeRange(present), JSON.stringify(entry.value));
  const [root, env] = [jsonAt(doc, []) as JsonNode, jsonAt(doc, ['env'])];
  if (!entry.isVariable) return addProperty(doc, root, entry.key, entry.value);
  if (env && env.type !== 'object')
    throw new UsageError(
      `${doc.path}: "env" is not an object, so nothing can be added to it. Make it {} or remove it.`,
    );
  return env
    ? addProperty(doc, env, entry.key, entry.value)
    : addProperty(doc, root, 'env', { [entry.key]: entry.value });
}

/** Sets the entries in a settings file and keeps every other byte. `replaced` are those that had another value. */
export function mergeEntries(doc: Document, entries: readonly Entry[]): { revision: Revision; replaced: Entry[] } {
  const revision = entries.reduce((sofar, entry) => {
    const edit = editFor(sofar.current, entry);
    return edit ? revise(sofar, [{ edits: [edit] }]) : sofar;
  }, unrevised(doc));
  return { revision, replaced: entries.filter((entry) => jsonAt(doc, pathOf(entry)) && editFor(doc, entry)) };
}
