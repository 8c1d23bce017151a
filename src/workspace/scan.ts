import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Document, Kind } from '../model/document.js';
import { causeOf, UsageError } from '../support/errors.js';
import { describeJsonProblem } from '../syntax/json.js';
import type { TriggerSearch } from '../syntax/triggers.js';
import { isDocument, loadDocument, type Skipped } from './documents.js';
import type { IgnoreRules } from './ignored.js';
import { kindOfName, kindOfShebang } from './kinds.js';
import { displayPath, isWithin } from './locations.js';
import { markdownNamedIn, scriptsRunBy } from './pointers.js';
import { decode, MAX_FILE_BYTES, readBytes, unreadableBecause } from './read.js';
import { classify, isLoadedFile, isPastFile, MEMORY_FILE, scopeOf } from './roles.js';
import { type Entry, placeOf, walk } from './walk.js';

export interface ScanOptions {
  readonly cwd: string;
  readonly paths: readonly string[];
  readonly excluded: IgnoreRules;
  /** Tried on raw bytes: `own` for Claude Code's files and docs, `other` for the rest. No match, no document. */
  readonly triggers: { readonly own: TriggerSearch; readonly other: TriggerSearch; readonly path?: RegExp };
  /** Whether links may lead out of the paths and still be written, as dotfiles do. */
  readonly followLinks: boolean;
  readonly onProgress?: (scanned: number) => void;
}

export interface Scan {
  readonly documents: Document[];
  readonly skipped: Skipped[];
  readonly scanned: number;
  /** The files among the documents that git could not restore. */
  readonly gitIgnored: ReadonlySet<string>;
}

const NOT_OURS =
  /[\\/]plugins[\\/](?:cache|marketplaces)[\\/]|[\\/]skills[\\/]synced[\\/]|[\\/]managed-settings[^\\/]*(?:[\\/][^\\/]+)?$/;
const ROLE_RANK = { other: 0, doc: 1, live: 2 };

function resolveGiven(cwd: string, path: string): string {
  try {
    return realpathSync.native(resolve(cwd, path));
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${causeOf(error)}.`);
  }
}

/** Finds the files under the paths that may need a change, and gives each its kind and role. */
export function scan({ cwd, paths, excluded, triggers, followLinks, onProgress }: ScanOptions): Scan {
  const roots = [...new Set(paths.map((path) => resolveGiven(cwd, path)))];
  const documents = new Map<string, Document>();
  const skipped = new Map<string, Skipped>();
  const gitIgnored = new Set<string>();
  const pointedTo = new Map<string, boolean>();
  let scanned = 0;
  const isInside = (file: string): boolean => roots.some((root) => isWithin(root, file));
  const skip = (file: string, reason: string, loaded: boolean): void => {
    skipped.set(file, { path: displayPath(cwd, file), reason, loaded });
  };

  function lockOf(file: string): string | undefined {
    if (NOT_OURS.test(file)) return 'it is installed or managed from elsewhere; change it at its source';
    return followLinks || isInside(file)
      ? undefined
      : 'a link that leaves the scanned folder; name it on the command line to change it';
  }

  function add(entry: Entry, guess: Kind | undefined, bytes: Buffer, named: boolean): void {
    const { file, name, place } = entry;
    const content = decode(bytes);
    const kind = guess ?? kindOfShebang(content.text);
    const forced = { kind: kind === 'text' && name.endsWith('.json') ? 'settings' : kind, role: 'live' } as const;
    const { role, ...classified } = named ? forced : classify(place, name, kind, content.text, entry.looseFolder);
    if (role === 'past') return;
    const doc: Document = {
      path: displayPath(cwd, isInside(file) ? file : entry.path),
      file,
      ...content,
      ...classified,
      role,
      homes: place.homes,
      scope: scopeOf(place, name),
      locked: lockOf(file),
    };
    const problem = doc.kind === 'package' ? undefined : describeJsonProblem(doc);
    const known = documents.get(file);
    if (problem) skip(file, problem, named || isLoadedFile(place, name, kind));
    else if (!known || ROLE_RANK[doc.role] > ROLE_RANK[known.role]) documents.set(file, doc);
  }

  function visit(entry: Entry, named = false): void {
    const { file, name, place } = entry;
    const kind = kindOfName(name);
    if (!named && (!(kind || (place.hooks && !name.includes('.'))) || isPastFile(place, name))) return;
    const loaded = named || isLoadedFile(place, name, kind ?? 'shell');
    const isConfig = kind === 'settings' || kind === 'hooks';
    if (file === entry.path || !isInside(file)) scanned++;
    onProgress?.(scanned);
    try {
      const bytes = readBytes(file);
      const search = loaded || isConfig || kind === 'markdown' || place.hooks ? triggers.own : triggers.other;
      const isMemory = MEMORY_FILE.test(name);
      const triggered =
        isConfig || triggers.path?.test(entry.path) || (bytes.length <= MAX_FILE_BYTES && search(bytes, true).size > 0);
      const reason = triggered || loaded || kind === 'markdown' ? unreadableBecause(bytes) : undefined;
      if (!triggered && !reason && !isMemory) return;
      if (entry.isGitIgnored()) {
        if (!loaded) return;
        gitIgnored.add(file);
      }
      if (reason) skip(file, reason, loaded);
      else if (triggered) add(entry, kind, bytes, named);
      if (isMemory && !reason) follow(entry.path, bytes.toString(), false);
    } catch (error) {
      skip(file, causeOf(error), loaded);
    }
  }

  function follow(from: string, text: string, importsOnly: boolean): void {
    for (const { file, imported } of markdownNamedIn(from, text, importsOnly)) {
      if (pointedTo.get(file) || !isInside(file)) continue;
      pointedTo.set(file, imported);
      const next = imported ? loadDocument(cwd, file) : undefined;
      if (isDocument(next)) follow(file, next.text, true);
    }
  }

  function visitNamed(file: string): void {
    const entry = { name: basename(file), path: file, file, place: placeOf(dirname(file)), looseFolder: false };
    visit({ ...entry, isGitIgnored: () => false }, true);
  }

  for (const root of roots) {
    const stats = statSync(root);
    if (stats.isFile()) visitNamed(root);
    else if (!stats.isDirectory()) skip(root, 'not a regular file', true);
    else if (
      !roots.some((other) => other !== root && isWithin(other, root) && !/[\\/]\./.test(root.slice(other.length)))
    ) {
      walk(root, { excluded, file: visit, problem: (path, reason) => skip(path, reason, false) });
    }
  }
  for (const file of pointedTo.keys()) {
    const doc = documents.get(file);
    if (doc?.role === 'doc') documents.set(file, { ...doc, role: 'live' });
  }
  for (const file of new Set([...documents.values()].filter((doc) => doc.role === 'live').flatMap(scriptsRunBy))) {
    const isScript = ['shell', 'python', 'script', undefined].includes(kindOfName(basename(file)));
    const isNew = isScript && isInside(file) && documents.get(file)?.role !== 'live' && !excluded(file, false);
    if (isNew && existsSync(file) && statSync(file).isFile()) visitNamed(realpathSync.native(file));
  }
  const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);
  return {
    documents: [...documents.values()].sort(byPath),
    skipped: [...skipped.values()].sort(byPath),
    scanned,
    gitIgnored,
  };
}
