import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Document, documentWith, type Kind } from '../model/document.js';
import { causeOf, UsageError } from '../support/errors.js';
import { once, oncePerText } from '../support/once.js';
import type { TriggerSearch } from '../support/triggers.js';
import { describeJsonProblem } from '../syntax/json.js';
import type { Skipped } from './documents.js';
import { type IgnoreRules, isGitIgnored } from './ignored.js';
import { kindOfName, kindOfShebang, TEMPLATE } from './kinds.js';
import { displayPath, gitRootOf, isWithin, projectRootOf } from './locations.js';
import type { Known } from './manifests.js';
import { promote } from './promote.js';
import { checkIsText, decode, readBytes } from './read.js';
import { definitionOf, isAlwaysRead, isBystander, isHistory, isLoadedFile, roleOf, scopeOf } from './roles.js';
import { type Entry, placeOf, walk } from './walk.js';

export interface ScanOptions {
  readonly cwd: string;
  readonly paths: readonly string[];
  readonly excluded: IgnoreRules;
  /** `own` for Claude Code's files and docs, `quoted` for tests, `other` for the rest. */
  readonly triggers: Readonly<Record<'own' | 'other' | 'quoted', TriggerSearch>>;
  /** Whether links may lead out of the paths and still be written, as dotfiles do. */
  readonly followLinks: boolean;
  readonly onProgress?: (scanned: number) => void;
}

export interface Scan {
  readonly documents: readonly Document[];
  /** Tests and other agents' files. They get no findings, but may depend on what a fix changes. */
  readonly bystanders: readonly Document[];
  /** The live files that hold no trigger. They are read again on demand. */
  quiet(): readonly Document[];
  readonly skipped: readonly Skipped[];
  /** The nested checkouts that were passed over, as absolute folders. */
  readonly checkouts: readonly string[];
  readonly scanned: number;
}

const NOT_OURS =
  /[\\/]plugins[\\/](?:cache|marketplaces)[\\/]|[\\/]skills[\\/]synced[\\/]|[\\/]managed-settings[^\\/]*(?:[\\/][^\\/]+)?$/;

function resolveGiven(cwd: string, path: string): string {
  try {
    return realpathSync.native(resolve(cwd, path));
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

function kindAt({ name, place }: Entry): Kind | undefined {
  const kind = kindOfName(name);
  if (kind === 'text' && basename(place.folder) === 'managed-settings.d') return 'settings';
  return kind ?? (place.inSkill && TEMPLATE.test(name) ? 'text' : undefined);
}

function holdsTrigger(file: string, search: TriggerSearch): boolean {
  try {
    return search(readBytes(file), true).size > 0;
  } catch {
    // Nothing depends on a test that cannot be read.
    return false;
  }
}

const sorted = <T extends { path: string }>(byFile: Map<string, T>): T[] =>
  [...byFile.values()].sort((a, b) => (a.path < b.path ? -1 : 1));

/** Whether a walk from `outer` gets there anyway. */
const leadsTo = (outer: string, folder: string): boolean =>
  outer !== folder &&
  isWithin(outer, folder) &&
  !/[\\/]\./.test(folder.slice(outer.length)) &&
  isWithin(gitRootOf(folder) ?? outer, outer);

/** Finds the files under the paths that may need a change, and gives each its kind and role. */
export function scan({ cwd, paths, excluded, triggers, followLinks, onProgress }: ScanOptions): Scan {
  const roots = [...new Set(paths.map((path) => resolveGiven(cwd, path)))];
  const documents = new Map<string, Document>();
  const bystanders = new Map<string, Document>();
  const skipped = new Map<string, Skipped>();
  const quiet = new Map<string, () => Document>();
  const checkouts: string[] = [];
  const seen = new Set<string>();
  const isInside = (file: string): boolean => roots.some((root) => isWithin(root, file));

  function skip(file: string, reason: string, loaded: boolean): void {
    skipped.set(file, { path: displayPath(cwd, file), reason, loaded });
  }

  function lockOf(file: string): string | undefined {
    if (NOT_OURS.test(file)) return 'it is installed or managed from elsewhere; change it at its source';
    if (followLinks || isInside(file)) return undefined;
    return 'it is a link that leaves the scanned folder; name it on the command line to change it';
  }

  function documentOf({ file, path, name, place }: Entry, bytes: Buffer, kind?: Kind): Document {
    const content = decode(bytes);
    return {
      path: displayPath(cwd, isInside(file) ? file : path),
      file,
      ...content,
      kind: kind ?? kindOfShebang(content.text),
      role: 'live',
      homes: place.homes,
      scope: scopeOf(place, name),
      definition: definitionOf(place, name),
      locked: lockOf(file),
    };
  }

  function add(entry: Entry, read: Document, isLoaded: boolean, known?: Known): void {
    const role = known ? 'live' : roleOf(entry.place, entry.name, read, entry.looseFolder);
    const isGitIgnored = entry.isGitIgnored();
    if (!role || (isGitIgnored && !isLoaded) || (role !== 'live' && documents.has(read.file))) return;
    const kind = role === 'other' && /settings|hooks/.test(read.kind) ? 'text' : read.kind;
    const doc = documentWith(read, { role, kind, isGitIgnored, ...known });
    const problem = kind !== 'package' && describeJsonProblem(doc);
    if (problem) skip(doc.file, problem, isLoaded);
    documents.set(doc.file, doc);
    bystanders.delete(doc.file);
  }

  function readOwn(entry: Entry, kind: Kind | undefined, isLoaded: boolean, known?: Known): void {
    const { file, name, place } = entry;
    const bytes = readBytes(file);
    const isMarkdown = kind === 'markdown';
    const search = isLoaded || isMarkdown || place.runs ? triggers.own : triggers.other;
    const isKept = known || isAlwaysRead(place, name, kind) || search(bytes, true).size > 0;
    const mustBeText = isMarkdown || (isLoaded && (kind ?? 'text') !== 'text');
    if (isKept || mustBeText) checkIsText(bytes);
    if (isKept) add(entry, documentOf(entry, bytes, kind), isLoaded, known);
    else if (isLoaded && mustBeText)
      quiet.set(
        file,
        once(() => documentOf(entry, readBytes(file), kind)),
      );
  }

  /** With `known`, the file is live whatever its place says. */
  function visitOwn(entry: Entry, kind?: Kind, known?: Known): void {
    const isLoaded = known !== undefined || isLoadedFile(entry.place, entry.name, kind ?? 'shell');
    seen.add(entry.file);
    onProgress?.(seen.size);
    try {
      readOwn(entry, kind, isLoaded, known);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      if (isLoaded || !entry.isGitIgnored()) skip(entry.file, causeOf(error), isLoaded);
    }
  }

  function visit(entry: Entry): void {
    const { file, name, place } = entry;
    const kind = kindAt(entry);
    const isProgram = place.runs && !name.includes('.');
    if (!(kind || isProgram) || isHistory(place, name, kind)) return;
    if (!isBystander(place, name, kind)) visitOwn(entry, kind);
    else if (holdsTrigger(file, triggers.quoted) && !entry.isGitIgnored())
      bystanders.set(file, documentWith(documentOf(entry, readBytes(file), kind), { role: 'other' }));
  }

  const placeAt = oncePerText(placeOf);
  function visitNamed(file: string, known: Known): void {
    const place = placeAt(dirname(file));
    const isIgnored = (): boolean => isGitIgnored(projectRootOf(place.folder), file);
    const entry = { name: basename(file), path: file, file, place, looseFolder: false, isGitIgnored: isIgnored };
    visitOwn(entry, known.kind ?? kindAt(entry), known);
  }

  for (const root of roots) {
    const stats = statSync(root);
    const isData = root.endsWith('.json') && kindOfName(basename(root)) === 'text';
    if (stats.isFile()) visitNamed(root, isData ? { kind: 'settings' } : {});
    else if (!stats.isDirectory()) skip(root, 'it is not a regular file', true);
    else if (!roots.some((other) => leadsTo(other, root)))
      walk(root, { excluded, file: visit, problem: skip, checkouts });
  }
  const mayVisit = (file: string): boolean => isInside(file) && !excluded(file, false);
  promote({ documents, bystanders, quiet, mayVisit, visit: visitNamed });
  return {
    documents: sorted(documents),
    bystanders: sorted(bystanders),
    quiet: () => [...quiet.values()].map((read) => read()),
    skipped: sorted(skipped),
    checkouts: checkouts.filter((folder) => !roots.includes(folder)).sort(),
    scanned: seen.size,
  };
}
