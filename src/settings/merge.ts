import { isOff, isOn, variableNamed } from '../catalogue/variables.js';
import { type Revision, revise, unrevised } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import { type Edit, replace } from '../model/edit.js';
import { UsageError } from '../support/errors.js';
import { addProperty, type JsonNode, jsonAt, nodeRange } from '../syntax/json.js';
import { type Entry, pathOf } from './choices.js';

/** For a flag, "1" and "true" do. An empty value is not off, but unset. */
export function meansTheSame({ key, isVariable, value }: Entry, other: unknown): boolean {
  if (String(other) === value) return true;
  if (!isVariable || variableNamed(key)?.takes !== 'flag' || other === null || other === '') return false;
  return (isOn(value) && isOn(other)) || (isOff(value) && isOff(other));
}

function editFor(doc: Document, entry: Entry): Edit | undefined {
  const present = jsonAt(doc, pathOf(entry));
  if (present)
    return meansTheSame(entry, present.value) ? undefined : replace(nodeRange(present), JSON.stringify(entry.value));
  const root = jsonAt(doc, []) as JsonNode;
  if (!entry.isVariable) return addProperty(doc, root, entry.key, entry.value);
  const env = jsonAt(doc, ['env']);
  if (!env) return addProperty(doc, root, 'env', { [entry.key]: entry.value });
  if (env.type === 'object') return addProperty(doc, env, entry.key, entry.value);
  throw new UsageError(`${doc.path}: "env" is not an object, so nothing can be added to it. Make it {} or remove it.`);
}

/** Sets the entries in a settings file and keeps every other byte. `replaced` are those that had another value. */
export function mergeEntries(doc: Document, entries: readonly Entry[]): { revision: Revision; replaced: Entry[] } {
  const revision = entries.reduce((sofar, entry) => {
    const edit = editFor(sofar.current, entry);
    return edit ? revise(sofar, [{ edits: [edit] }]) : sofar;
  }, unrevised(doc));
  return { revision, replaced: entries.filter((entry) => jsonAt(doc, pathOf(entry)) && editFor(doc, entry)) };
}
