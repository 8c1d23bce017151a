import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Document } from '../model/document.js';
import { kindOfName } from './kinds.js';
import { realPathOf } from './locations.js';
import { componentsOf, type Known } from './manifests.js';
import { isFollowed, pointersIn, scriptsRunBy } from './pointers.js';
import { FOR_PEOPLE } from './roles.js';

/** A scan that has walked its folders. */
interface Walked {
  readonly documents: ReadonlyMap<string, Document>;
  readonly bystanders: ReadonlyMap<string, Document>;
  /** The live files that hold no trigger, each with a way to read it again. */
  readonly quiet: ReadonlyMap<string, () => Document>;
  mayVisit(file: string): boolean;
  /** Adds a file as a live one. */
  visit(file: string, known: Known): void;
}

const mayBeScript = (file: string): boolean => /^(?:shell|python|script|)$/.test(kindOfName(basename(file)) ?? '');

/** Makes live what a manifest names, what a hook runs, and what a live file tells Claude to read or run. */
export function promote({ documents, bystanders, quiet, mayVisit, visit }: Walked): void {
  const dormant = new Set(
    [...documents.values(), ...bystanders.values()]
      .filter((doc) => doc.kind === 'markdown' && doc.role !== 'live' && !FOR_PEOPLE.test(basename(doc.file)))
      .map((doc) => doc.file),
  );
  const dormantNames = new Set([...dormant].map((file) => basename(file)));
  const pending = [...documents.values()].filter((doc) => doc.role === 'live');
  if (dormant.size > 0) for (const read of quiet.values()) pending.push(read());
  const loadedByPlace = new Set(pending);
  const tried = new Set<string>();

  function isNew(file: string, { definition }: Known = {}): boolean {
    const doc = documents.get(file);
    const isDone = definition
      ? definition === doc?.definition
      : doc?.role === 'live' || (quiet.has(file) && !mayBeScript(file));
    return !isDone && !tried.has(file) && mayVisit(file) && existsSync(file) && statSync(file).isFile();
  }

  function makeLive(file: string, known: Known = {}): void {
    if (!isNew(file, known)) return;
    tried.add(file);
    visit(realPathOf(file), known);
    const doc = documents.get(realPathOf(file));
    if (doc) pending.push(doc);
  }

  function followPointers(doc: Document): void {
    // Links from doc to doc would make a whole manual live.
    const isFirstHand = loadedByPlace.has(doc) || doc.definition !== undefined;
    for (const pointer of pointersIn(doc, (name) => isFirstHand && dormantNames.has(name))) {
      const file = pointer.files.find((one) => (pointer.isCertain || dormant.has(one)) && isNew(one));
      if (file && isFollowed(doc, pointer)) makeLive(file);
    }
  }

  for (const doc of pending) {
    for (const [file, known] of componentsOf(doc)) makeLive(file, known);
    for (const file of scriptsRunBy(doc).filter(mayBeScript)) makeLive(file);
    if (doc.kind === 'markdown') followPointers(doc);
  }
}
