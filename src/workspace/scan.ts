import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Document, documentWith, type Kind } from '../model/document.js';
import { causeOf, UsageError } from '../support/errors.js';
import { oncePerText } from '../support/once.js';
import type { TriggerSearch } from '../support/triggers.js';
import { describeJsonProblem } from '../syntax/json.js';
import type { Skipped } from './documents.js';
import { type IgnoreRules, isGitIgnored } from './ignored.js';
import { kindOfName, kindOfShebang, TEMPLATE } from './kinds.js';
import { displayPath, isWithin, projectRootOf } from './locations.js';
import { type Known, promote } from './promote.js';
import { decode, MAX_FILE_BYTES, readBytes, unreadableBecause } from './read.js';
import { classify, definitionOf, exclusionOf, isLoadedFile, isTeamConfig, MEMORY_FILE, scopeOf } from './roles.js';
import { type Entry, placeOf, walk } from './walk.js';

export interface ScanOptions {
  readonly cwd: string;
  readonly paths: readonly string[];
  readonly excluded: IgnoreRules;
  /** Tried on raw bytes: `own` for Claude Code's files and docs, `quoted` for tests, `other` for the rest. */
  readonly triggers: Readonly<Record<'own' | 'other' | 'quoted', TriggerSearch>>;
  /** Whether links may lead out of the paths and still be written, as dotfiles do. */
  readonly followLinks: boolean;
  readonly onProgress?: (scanned: number) => void;
}

export interface Scan {
  readonly documents: readonly Document[];
  /** Tests and other agents' files. They get no findings, but may depend on what a fix changes. */
  readonly bystanders: readonly Document[];
  readonly skipped: readonly Skipped[];
  readonly scanned: number;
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

function kindAt({ name, place }: Entry): Kind | undefined {
  const kind = kindOfName(name);
  if (kind === 'text' && basename(place.folder) === 'managed-settings.d') return 'settings';
  return kind ?? (place.inSkill && TEMPLATE.test(name) ? 'text' : undefined);
}

const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : 1);

/** Finds the files under the paths that may need a change, and gives each its kind and role. */
export function scan({ cwd, paths, excluded, triggers, followLinks, onProgress }: ScanOptions): Scan {
  const roots = [...new Set(paths.map((path) => resolveGiven(cwd, path)))];
  const documents = new Map<string, Document>();
  const bystanders = new Map<string, Document>();
  const skipped = new Map<string, Skipped>();
  const quiet = new Map<string, Entry>();
  const seen = new Set<string>();
  const isInside = (file: string): boolean => roots.some((root) => isWithin(root, file));
  const skip = (file: string, reason: string, loaded: boolean): void =>
    void skipped.set(file, { path: displayPath(cwd, file), reason, loaded });
  let scanned = 0;

  function lockOf(file: string): string | undefined {
    if (NOT_OURS.test(file)) return 'it is installed or managed from elsewhere; change it at its source';
    return followLinks || isInside(file)
      ? undefined
      : 'it is a link that leaves the scanned folder; name it on the command line to change it';
  }

  function documentOf({ file, path, name, place }: Entry, bytes: Buffer, guess: Kind | undefined): Document {
    const { text, bom } = decode(bytes);
    return {
      path: displayPath(cwd, isInside(file) ? file : path),
      file,
      text,
      bom,
      kind: guess ?? kindOfShebang(text),
      role: 'live',
      homes: place.homes,
      scope: scopeOf(place, name),
      definition: definitionOf(place, name),
      locked: lockOf(file),
      isGitIgnored: false,
    };
  }

  function add(doc: Document, isLoaded: boolean): void {
    const problem = doc.kind === 'package' ? undefined : describeJsonProblem(doc);
    const known = documents.get(doc.file);
    if (problem) skip(doc.file, problem, isLoaded);
    if (!known || ROLE_RANK[doc.role] >= ROLE_RANK[known.role]) documents.set(doc.file, doc);
    bystanders.delete(doc.file);
  }

  /** With `known`, the file is live whatever its place says. */
  function visit(entry: Entry, known?: Known): Document | undefined {
    const { file, name, place } = entry;
    const kind = known?.kind ?? kindAt(entry);
    if (!known && !kind && !(place.runs && !name.includes('.'))) return undefined;
    const exclusion = known ? undefined : exclusionOf(place, name, kind);
    if (exclusion === 'past') return undefined;
    const loaded = known !== undefined || (!exclusion && isLoadedFile(place, name, kind ?? 'shell'));
    const isOwn = loaded || kind === 'markdown' || kind === 'settings' || kind === 'hooks' || place.runs;
    // Only Claude Code's own files can be reached twice, and a set of all would be large.
    if (!exclusion && !seen.has(file)) scanned++;
    if (isOwn && !exclusion) seen.add(file);
    onProgress?.(scanned);
    try {
      const bytes = readBytes(file);
      const isAlwaysKept =
        !exclusion &&
        (known ||
          kind === 'settings' ||
          kind === 'hooks' ||
          place.loadsAs === 'agent' ||
          MEMORY_FILE.test(name) ||
          isTeamConfig(place, name));
      const search = exclusion ? triggers.quoted : isOwn ? triggers.own : triggers.other;
      const isKept = isAlwaysKept || (bytes.length <= MAX_FILE_BYTES && search(bytes, true).size > 0);
      const mustBeText = kind === 'markdown' ? !exclusion : loaded && kind !== 'text' && kind !== undefined;
      const reason = isKept || mustBeText ? unreadableBecause(bytes) : undefined;
      if (!isKept && loaded && kind === 'markdown') quiet.set(file, entry);
      const ignored = (isKept || reason) && entry.isGitIgnored();
      if ((!isKept && !reason) || (ignored && !loaded) || (reason && exclusion)) return undefined;
      if (reason) return void skip(file, reason, loaded);
      const doc = documentWith(documentOf(entry, bytes, kind), { isGitIgnored: Boolean(ignored), ...known });
      if (exclusion) return void bystanders.set(file, documentWith(doc, { role: 'other' }));
      const { role, kind: refined } = known ? doc : classify(place, name, doc.kind, doc.text, entry.looseFolder);
      if (role !== 'past') add(documentWith(doc, { role, kind: refined }), loaded);
      return doc;
    } catch (error) {
      if (error instanceof UsageError) throw error;
      return exclusion ? undefined : void skip(file, causeOf(error), loaded);
    }
  }

  const placeAt = oncePerText(placeOf);
  const visitNamed = (file: string, known: Known): Document | undefined => {
    const [name, place] = [basename(file), placeAt(dirname(file))];
    const isIgnored = (): boolean => isGitIgnored(projectRootOf(place.folder), file);
    return visit({ name, path: file, file, place, looseFolder: false, isGitIgnored: isIgnored }, known);
  };

  for (const root of roots) {
    const stats = statSync(root);
    const isData = root.endsWith('.json') && kindOfName(basename(root)) === 'text';
    if (stats.isFile()) visitNamed(root, isData ? { kind: 'settings' } : {});
    else if (!stats.isDirectory()) skip(root, 'it is not a regular file', true);
    else if (
      !roots.some((other) => other !== root && isWithin(other, root) && !/[\\/]\./.test(root.slice(other.length)))
    )
      walk(root, { excluded, file: visit, problem: skip });
  }
  promote({
    documents,
    bystanders,
    quietDocuments: () => [...quiet.values()].map((entry) => documentOf(entry, readBytes(entry.file), 'markdown')),
    isQuiet: (file) => quiet.has(file),
    mayVisit: (file) => isInside(file) && !excluded(file, false),
    visit: visitNamed,
  });
  return {
    documents: [...documents.values()].sort(byPath),
    bystanders: [...bystanders.values()].sort(byPath),
    skipped: [...skipped.values()].sort(byPath),
    scanned,
  };
}
