import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../support/errors.js';
import { sha256 } from '../support/sha256.js';
import { bytesIfThere, writeAtomically } from '../write/atomic.js';
import { createStateFolder, stateFolder } from '../write/state.js';
import type { DraftChange } from './change.js';

const FORMAT_VERSION = 1;
const KEPT_DAYS = 30;

/** What a model said in place of an edit. */
export interface Note {
  /** `keep`: the line is right as it is. `ask`: a question for the author. */
  readonly kind: 'keep' | 'ask';
  /** From the project's root. */
  readonly path: string;
  readonly line: number;
  /** That line's masked text, by which it is found again. */
  readonly quote: string;
  readonly text: string;
}

export interface StoredDraft {
  readonly changes: readonly DraftChange[];
  readonly notes: readonly Note[];
  /** The workflows that a model has been through, each with the number of failing findings that it left. */
  readonly done: Readonly<Record<string, number>>;
}

export const EMPTY_DRAFT: StoredDraft = { changes: [], notes: [], done: {} };

export const draftFileOf = (root: string): string => join(stateFolder('drafts'), `${sha256(root).slice(0, 16)}.json`);

const areTexts = (...values: unknown[]): boolean => values.every((value) => typeof value === 'string');

const isWhole = ({ changes, notes, done }: StoredDraft): boolean =>
  typeof done === 'object' &&
  notes.every(({ kind, path, quote, text }) => areTexts(kind, path, quote, text)) &&
  changes.every(
    ({ why, flags, replacements }) =>
      areTexts(why, ...flags) && replacements.every(({ path, before, after }) => areTexts(path, before, after)),
  );

export function readDraft(root: string): StoredDraft {
  const file = draftFileOf(root);
  const bytes = bytesIfThere(file);
  if (!bytes) return EMPTY_DRAFT;
  let isNewer = false;
  try {
    const { formatVersion, changes, notes, done } = JSON.parse(bytes.toString());
    isNewer = formatVersion > FORMAT_VERSION;
    if (formatVersion === FORMAT_VERSION && isWhole({ changes, notes, done })) return { changes, notes, done };
  } catch {
    // It is refused below, without quoting it.
  }
  const fault = isNewer ? 'is from a newer cc-migrate. Update cc-migrate' : 'is damaged. Repair it';
  throw new UsageError(`The draft ${file} ${fault}, or throw it away with \`cc-migrate finish --fresh\`.`);
}

/** Also removes the drafts that have expired. Call it under the lock. */
export function saveDraft(root: string, draft: StoredDraft): void {
  const folder = createStateFolder('drafts');
  const content = JSON.stringify({ formatVersion: FORMAT_VERSION, root, ...draft });
  writeAtomically(draftFileOf(root), content, { mode: 0o600 });
  for (const file of readdirSync(folder).map((name) => join(folder, name)))
    if (Date.now() - statSync(file).mtimeMs > KEPT_DAYS * 86_400_000) rmSync(file);
}

export const discardDraft = (root: string): void => rmSync(draftFileOf(root), { force: true });
