import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Document } from '../model/document.js';
import { filesBelow } from './documents.js';
import { kindOfName } from './kinds.js';
import { realPathOf } from './locations.js';
import { type Component, componentsOf } from './manifests.js';
import { isFollowed, pointersIn, scriptsRunBy } from './pointers.js';
import { FOR_PEOPLE } from './roles.js';

/** What a pointer tells about the file that it leads to. */
export type Known = Partial<Pick<Document, 'kind' | 'definition'>>;

/** A scan that has walked its folders. */
export interface Walked {
  readonly documents: ReadonlyMap<string, Document>;
  readonly bystanders: ReadonlyMap<string, Document>;
  /** Live Markdown that holds no trigger. It is read again only if there is a file that it could make live. */
  quietDocuments(): Document[];
  isQuiet(file: string): boolean;
  mayVisit(file: string): boolean;
  /** Adds a file as a live one. */
  visit(file: string, known: Known): Document | undefined;
}

function statsOf(path: string): { isFile(): boolean; isDirectory(): boolean } | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A path in a sentence may be anything.
    return undefined;
  }
}

function filesOf({ path, holds }: Component): [string, Known][] {
  if (holds === 'hooks') return [[path, { kind: 'hooks' }]];
  const files = statsOf(path)?.isDirectory() ? filesBelow(path) : [path];
  return holds === 'skill'
    ? []
    : files.filter((file) => /(?<!README)\.md$/.test(file)).map((file) => [file, { definition: holds }]);
}

/** Makes live what a manifest names, what a hook runs, and what a live file tells Claude to read or run. */
export function promote({ documents, bystanders, quietDocuments, isQuiet, mayVisit, visit }: Walked): void {
  const dormant = new Set(
    [...documents.values(), ...bystanders.values()]
      .filter((doc) => doc.kind === 'markdown' && doc.role !== 'live' && !FOR_PEOPLE.test(basename(doc.file)))
      .map((doc) => doc.file),
  );
  const dormantNames = new Set([...dormant].map((file) => basename(file)));
  const pending = [...documents.values(), ...(dormant.size > 0 ? quietDocuments() : [])].filter(
    (doc) => doc.role === 'live',
  );
  const loadedByPlace = new Set(pending);
  const tried = new Set<string>();
  const isNew = (file: string, known: Known = {}): boolean =>
    !tried.has(file) &&
    mayVisit(file) &&
    (documents.get(file)?.role !== 'live' ||
      documents.get(file)?.definition !== (known.definition ?? documents.get(file)?.definition)) &&
    (known.definition !== undefined || !isQuiet(file)) &&
    statsOf(file)?.isFile() === true;
  const makeLive = (file: string, known: Known = {}): void => {
    tried.add(file);
    const doc = visit(realPathOf(file), known);
    if (doc) pending.push(doc);
  };

  for (const doc of pending) {
    for (const [file, known] of doc.kind === 'hooks' ? componentsOf(doc).flatMap(filesOf) : [])
      if (isNew(file, known)) makeLive(file, known);
    for (const file of scriptsRunBy(doc))
      if (/^(?:shell|python|script|)$/.test(kindOfName(basename(file)) ?? '') && isNew(file)) makeLive(file);
    if (doc.kind !== 'markdown') continue;
    for (const pointer of pointersIn(doc, (name) => dormantNames.has(name))) {
      const isCertain = pointer.form === 'import' || pointer.form === 'rooted';
      // Links from doc to doc would make a whole manual live.
      if (!isCertain && !loadedByPlace.has(doc) && !doc.definition) continue;
      const file = pointer.files.find((one) => (isCertain || dormant.has(one)) && isNew(one));
      if (file && isFollowed(doc, pointer)) makeLive(file);
    }
  }
}
