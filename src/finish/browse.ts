import { basename, resolve } from 'node:path';
import { type Document, isJson } from '../model/document.js';
import { errorCode, UsageError } from '../support/errors.js';
import { displayPath } from '../workspace/locations.js';
import { digestOf, rowOf } from './digest.js';
import type { OpenDraft } from './draft.js';
import { atMost, bounded, everyFileOf, placesIn, titleOf } from './excerpts.js';

/** A longer file is first given as its digest. */
const MAX_WHOLE = 2000;
const MAX_FOUND = 5000;
const MAX_LINES_PER_FILE = 8;
const SEARCH_MS = 5000;

/** The file that a model means by a path. Of identical copies it is the first. */
export function fileAt(draft: OpenDraft, path: string, mayBeNew = false): Document {
  const { cwd, root } = draft.survey;
  const named = path.includes('\0') ? undefined : draft.files.at(displayPath(root, resolve(cwd, path)));
  if (named && (mayBeNew || !draft.files.isNew(named) || draft.texts.has(named))) return draft.files.firstCopyOf(named);
  const name = `/${basename(path)}`;
  const alike = draft.visible.flatMap((doc) => (`/${doc.path}`.endsWith(name) ? [doc.path] : []));
  const hint = alike.length > 0 ? ` Did you mean ${atMost(3, alike).join(', ')}?` : '';
  throw new UsageError(
    `That is not a file that you may ${mayBeNew ? 'make' : 'see'}. Those are Claude Code's files in this project, its Markdown docs, and the tests and installers that concern them.${hint}`,
  );
}

export function read(draft: OpenDraft, { path, from, to }: { path: string; from?: number; to?: number }): string {
  const doc = fileAt(draft, path);
  const text = draft.textOf(doc);
  const lines = text.replace(/\n$/, '').split('\n');
  const isDigest = text.length > MAX_WHOLE && !isJson(doc) && from === undefined && to === undefined;
  const rows = isDigest ? digestOf(doc, lines, draft) : lines.map(rowOf).slice(Math.max(0, (from ?? 1) - 1), to);
  return bounded([`${titleOf(doc, draft)}, ${lines.length} lines`, ...rows].join('\n'), 'Read on with `from`.');
}

function patternOf(source: string): RegExp {
  try {
    return new RegExp(source.replace(/^\(\?i\)/, ''), 'im');
  } catch {
    throw new UsageError('`pattern` is not a valid regular expression. Escape ( [ { with a backslash.');
  }
}

export function search(draft: OpenDraft, args: { pattern: string; path?: string }): string {
  const pattern = patternOf(args.pattern);
  const isAsked = (doc: Document): boolean =>
    draft.files.copiesOf(doc).some(({ path }) => path.includes(args.path ?? ''));
  const found: string[] = [];
  const work = (): void => {
    for (const doc of everyFileOf(draft).filter(isAsked)) {
      const rows = placesIn(doc, pattern, draft).map(({ line, text }) => `${line}|${text}`);
      if (rows.length > 0) found.push(doc.path, ...(args.path ? rows : atMost(MAX_LINES_PER_FILE, rows)));
      if (found.length > MAX_FOUND / 10) return;
    }
  };
  try {
    // Only this can stop a pattern that backtracks without end.
    process.getBuiltinModule('node:vm').runInNewContext('work()', { work }, { timeout: SEARCH_MS });
  } catch (error) {
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new UsageError('The search took too long. Use a simpler `pattern`, or give a `path`.');
  }
  return bounded(found.join('\n') || 'No line matches.', 'Narrow the `pattern`, or give a `path`.', MAX_FOUND);
}
