import { basename, resolve } from 'node:path';
import { inspect } from '../engine/inspect.js';
import { type Progress, settle, startOf } from '../engine/settle.js';
import { type Document, documentWith, isJson } from '../model/document.js';
import { type Finding, isSerious } from '../model/finding.js';
import { textOf } from '../model/range.js';
import { isSafe } from '../plan/outcome.js';
import { type Run, runOf } from '../plan/run.js';
import type { Survey } from '../plan/survey.js';
import { groupedBy } from '../support/grouped.js';
import { oncePer } from '../support/once.js';
import { displayPath } from '../workspace/locations.js';
import { type Masked, maskedOf, unmasked, without } from './mask.js';
import { newDocument, visibleFiles } from './visible.js';

/** The old team calls tell a model what the author relied on, so their safe fixes come after its changes. */
export const isHeldBack = ({ rule }: Finding): boolean => /^team-(?:create|delete|name)$/.test(rule);

/** The files of a draft as they are before its first change. Each is known by its path from the project's root. */
export class DraftFiles {
  /** What the main command finds. */
  readonly run: Run;
  readonly visible: readonly Document[];
  readonly #byPath: Map<string, Document>;
  readonly #starts: ReadonlyMap<string, Progress>;
  readonly #copies = new Map<string, readonly Document[]>();

  constructor(readonly survey: Survey) {
    this.run = runOf(survey, { findOnly: true });
    this.visible = visibleFiles(survey);
    this.#byPath = new Map(this.visible.map((doc) => [this.pathOf(doc), doc]));
    this.#starts = new Map(this.run.files.map(({ doc, start }) => [doc.file, start]));
    // Two agents with one text still need two names, and two settings files are seldom meant to stay alike.
    const mayBeCopies = this.visible.filter((doc) => doc.text.trim() && !isJson(doc));
    const likeness = ({ file, kind, text }: Document): string =>
      `${/[\\/]agents[\\/]/.test(file) ? basename(file) : kind} ${text}`;
    for (const same of groupedBy(mayBeCopies, likeness)) for (const doc of same) this.#copies.set(doc.file, same);
  }

  pathOf = ({ file }: Document): string => displayPath(this.survey.root, file);

  /** The file and those identical to it. The first stands for all. */
  copiesOf = (doc: Document): readonly Document[] => this.#copies.get(doc.file) ?? [doc];

  firstCopyOf = (doc: Document): Document => this.copiesOf(doc)[0] as Document;

  /** A file that the model may see, or an empty one that it may make. */
  at(path: string): Document | undefined {
    const doc = this.#byPath.get(path) ?? newDocument(this.survey, resolve(this.survey.root, path));
    if (doc) this.#byPath.set(path, doc);
    return doc;
  }

  isNew = (doc: Document): boolean => doc.text === '' && !this.visible.includes(doc);

  /** The file after the safe fixes that are not held back. One outside the scanned paths gets none. */
  baseOf: (doc: Document) => Progress = oncePer((doc) => {
    const start = this.#starts.get(doc.file);
    if (!start) return startOf(doc, []);
    return settle(start, (finding) => isSafe(finding) && !isHeldBack(finding), this.survey);
  });

  /** A model sees and writes LF only. */
  maskedOf: (doc: Document) => Masked = oncePer((doc) => {
    const { current } = this.baseOf(doc);
    const hasCrlf = current.text.includes('\r\n');
    return maskedOf(hasCrlf ? documentWith(current, { text: current.text.replaceAll('\r\n', '\n') }) : current);
  });

  /** The real document for an edited, masked text. */
  withText = (doc: Document, text: string): Document =>
    documentWith(doc, { text: unmasked({ text, values: this.maskedOf(doc).values }) });

  /** The rules as they see the project once these masked texts stand in it. */
  surveyWith(texts: ReadonlyMap<Document, string>): Survey {
    const docs = [...texts].flatMap(([doc, text]) => this.copiesOf(doc).map((copy) => this.#revised(doc, copy, text)));
    const { context } = this.survey;
    return docs.length === 0
      ? this.survey
      : { ...this.survey, context: { ...context, project: context.project.revised(docs) } };
  }

  readonly #latest = new Map<Document, { text: string; doc: Document }>();

  /** The same object while the text stays, which keeps its parses. */
  #revised(first: Document, copy: Document, text: string): Document {
    const latest = this.#latest.get(copy);
    if (latest?.text === text) return latest.doc;
    const real = this.withText(first, text).text;
    const { current } = this.baseOf(copy);
    const doc = current.text === real ? current : documentWith(copy, { text: real });
    this.#latest.set(copy, { text, doc });
    return doc;
  }

  /** The findings of a file in the draft, placed in it. Those that a safe fix will close have the grade `safe`. */
  findingsIn(doc: Document, text: string, survey: Survey): Finding[] {
    const current = this.#revised(doc, doc, text);
    const { fixed, open } = settle(startOf(current, inspect(current, survey)), isSafe, survey);
    const closed = fixed.map((finding): Finding => ({ ...finding, fix: 'safe' }));
    const findings = [...closed, ...open.map(({ reported }) => reported)];
    return findings.filter((finding) => this.isForModel(current, finding, doc)).sort((a, b) => a.start - b.start);
  }

  /** Whether `finish` takes it: not if it is a harmless choice of the author's, or one that no fact explains. */
  isInScope = (finding: Finding): boolean =>
    isSerious(finding) ||
    this.survey.transforms.some(({ id, facts, isChoice }) => id === finding.rule && facts && !isChoice);

  isForModel(current: Document, finding: Finding, doc: Document): boolean {
    const isHidden =
      isJson(doc) && this.maskedOf(doc).values.includes(/([^"]*)"?$/.exec(textOf(current, finding))?.[1] ?? '');
    return this.survey.isShown(finding) && !isHidden && this.isInScope(finding);
  }

  /** The masked text after the safe fixes that wait for the write. */
  settledText(doc: Document, text: string, survey: Survey): string {
    const current = this.#revised(doc, doc, text);
    const settled = settle(startOf(current, inspect(current, survey)), isSafe, survey).current;
    return without(this.maskedOf(doc).values, maskedOf(settled).text);
  }
}
