import { statSync } from 'node:fs';
import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import { type Survey, type SurveyOptions, survey } from '../plan/survey.js';
import { exclusively } from '../write/lock.js';
import { refuseStateIn } from '../write/state.js';
import { type DraftChange, replaced } from './change.js';
import { DraftFiles } from './files.js';
import { draftFileOf, EMPTY_DRAFT, type Note, readDraft, type StoredDraft, saveDraft } from './store.js';

/** The masked text of each file that some change has touched. Of identical copies it holds the first. */
export type Texts = ReadonlyMap<Document, string>;

/** The texts that a change gives, if all of it fits. */
export function textsAfter(change: DraftChange, texts: Texts, files: DraftFiles): Texts | undefined {
  const changed = new Map<Document, string>();
  for (const replacement of change.replacements) {
    const named = files.at(replacement.path);
    const doc = named && files.firstCopyOf(named);
    const text = doc && replaced(changed.get(doc) ?? texts.get(doc) ?? files.maskedOf(doc).text, replacement);
    if (!doc || text === undefined) return undefined;
    changed.set(doc, text);
  }
  return changed;
}

/** Applies the changes in order, and passes over each that does not fit. */
export function replay(changes: readonly DraftChange[], files: DraftFiles): { texts: Texts; applied: DraftChange[] } {
  const texts = new Map<Document, string>();
  const applied: DraftChange[] = [];
  for (const change of changes) {
    const changed = textsAfter(change, texts, files);
    if (changed) applied.push(change);
    for (const [doc, text] of changed ?? []) texts.set(doc, text);
  }
  return { texts, applied };
}

/** The line, from 1, that a note is about in a masked text: the nearest with its quote. 0 if that line is gone. */
export function lineOfNote({ line, quote }: Note, text: string): number {
  const places = text.split('\n').flatMap((one, index) => (one === quote ? [index + 1] : []));
  return places.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0] ?? 0;
}

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
}

/** A project's files with a model's changes on top. The changes are stored, and several processes may work on them. */
export class OpenDraft {
  files!: DraftFiles;
  stored: StoredDraft = EMPTY_DRAFT;
  /** The changes that fit the files as they are now. */
  changes: readonly DraftChange[] = [];
  texts: Texts = new Map();
  #filesStamp = '';
  #storeStamp = '';
  #rules?: Survey;
  readonly #findings = new Map<string, Finding[]>();

  constructor(readonly options: SurveyOptions) {
    this.#scan();
  }

  get survey(): Survey {
    return this.files.survey;
  }

  get visible(): readonly Document[] {
    return this.files.visible;
  }

  /** The rules as they see the project with the changes in it. */
  get rules(): Survey {
    this.#rules ??= this.files.surveyWith(this.texts);
    return this.#rules;
  }

  /** The changes whose text was edited after they were made. */
  get dropped(): DraftChange[] {
    const fitting = new Set(this.changes);
    return this.stored.changes.filter((change) => !change.isWritten && !fitting.has(change));
  }

  #stampFiles(): string {
    const made = [...this.texts.keys()].filter(this.files.isNew);
    const appeared = made.some(({ file }) => statSync(file, { throwIfNoEntry: false }));
    return appeared ? '' : this.visible.map(({ file }) => stampOf(file)).join();
  }

  #scan(): void {
    this.files = new DraftFiles(survey(this.options));
    this.texts = new Map();
    this.#findings.clear();
    this.#rules = undefined;
    this.#filesStamp = this.#stampFiles();
    this.#storeStamp = '';
  }

  #load(): void {
    const stamp = stampOf(draftFileOf(this.survey.root));
    if (stamp === this.#storeStamp) return;
    this.stored = readDraft(this.survey.root);
    this.#storeStamp = stamp;
    const { texts, applied } = replay(this.stored.changes, this.files);
    this.changes = applied;
    this.#setTexts(texts);
  }

  /** Forgets the findings of the changed files, and of the workflows that depend on those. */
  #setTexts(texts: Texts): void {
    const changed = [...texts.keys(), ...this.texts.keys()].filter((doc) => texts.get(doc) !== this.texts.get(doc));
    const files = new Set(changed.map(({ file }) => file));
    const affected = this.survey.context.project
      .workflows()
      .filter((one) => [one.files, one.config, one.setupDocs].some((docs) => docs.some(({ file }) => files.has(file))));
    for (const { file } of [...changed, ...affected.flatMap((one) => one.files)]) this.#findings.delete(file);
    if (changed.some(this.files.isNew)) this.#findings.clear();
    this.texts = texts;
    this.#rules = undefined;
  }

  /** Takes up what other processes stored, and what changed on disk. With `rescan`, also new files. */
  refresh(rescan = false): this {
    if (rescan || this.#filesStamp !== this.#stampFiles()) this.#scan();
    this.#load();
    return this;
  }

  /** Runs `work` on the newest draft, while no other process can change it. */
  locked<T>(work: () => T): T {
    refuseStateIn(this.survey.root);
    return exclusively(() => {
      this.#load();
      return work();
    });
  }

  /** Call it inside `locked`. */
  save(parts: Partial<StoredDraft>): void {
    const stored = { ...this.stored, ...parts };
    saveDraft(this.survey.root, stored);
    this.stored = stored;
    this.#storeStamp = stampOf(draftFileOf(this.survey.root));
  }

  /** Call it inside `locked`. `describe` sees the draft with the new texts. If anything fails, the next call loads it anew. */
  add(changed: Texts, describe: () => DraftChange): DraftChange {
    this.#storeStamp = '';
    this.#setTexts(new Map([...this.texts, ...changed]));
    const change = describe();
    this.save({ changes: [...this.stored.changes, change] });
    this.changes = [...this.changes, change];
    return change;
  }

  /** Masked. */
  textOf = (doc: Document): string => this.texts.get(doc) ?? this.files.maskedOf(doc).text;

  /** The findings that a model should know of. Those with the grade `safe` get their fix when the draft is written. */
  findingsIn(doc: Document): Finding[] {
    const known = this.#findings.get(doc.file);
    if (known) return known;
    const mayHaveAny = this.texts.has(doc) || this.files.baseOf(doc).open.length > 0;
    const findings = mayHaveAny ? this.files.findingsIn(doc, this.textOf(doc), this.rules) : [];
    this.#findings.set(doc.file, findings);
    return findings;
  }

  notedLinesOf = (doc: Document): number[] =>
    this.stored.notes
      .filter(({ path }) => path === this.files.pathOf(doc))
      .map((note) => lineOfNote(note, this.textOf(doc)));

  /** The findings that no safe fix closes and that a model has neither kept nor asked about. */
  openIn(doc: Document): Finding[] {
    const open = this.findingsIn(doc).filter(({ fix }) => fix !== 'safe');
    const noted = this.notedLinesOf(doc);
    return open.filter(({ line, endLine }) => !noted.some((at) => line <= at && at <= endLine));
  }
}

/** Scans the project and loads its stored draft. Writes nothing. */
export const openDraft = (options: SurveyOptions): OpenDraft => new OpenDraft(options).refresh();
