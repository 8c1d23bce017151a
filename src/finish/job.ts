import type { Open, Progress } from '../engine/settle.js';
import { type Document, isScript } from '../model/document.js';
import { lineCount, lineIndexAt, lineRange, lineStart } from '../model/lines.js';
import { textOf } from '../model/range.js';
import { isForModel, mayBeSent } from '../plan/for-model.js';
import { baseFor, isSafe } from '../plan/outcome.js';
import type { PlannedFile, Run } from '../plan/run.js';
import { MASK } from '../report/sanitize.js';
import { markdownScreenFor } from '../report/secrets.js';
import { oncePer } from '../support/once.js';
import { outlineOf } from '../syntax/outline.js';

/** A file, or a section of a very long one, with the findings that a model is asked about. */
export interface Job {
  readonly file: PlannedFile;
  /** The file after its safe fixes. */
  readonly base: Progress;
  /** The first and last line, from 1. */
  readonly from: number;
  readonly to: number;
  readonly asked: readonly Open[];
}

/** Any constant of a script may be a secret: `DB_HOST="db.internal"`. */
const CONSTANT = /(\b(?!CLAUDE_)[A-Z][A-Z\d_]+["']?[ \t]?[=:][ \t]?["']?)(?![\d$(`{[=])[^\s"'`,;)]{4,}/g;

/** The lines of a file as a model sees them. */
export const shownLinesOf = oncePer((doc: Document): string[] => {
  const lines = Array.from({ length: lineCount(doc) - Number(doc.text.endsWith('\n')) }, (_, index) =>
    markdownScreenFor(doc)(textOf(doc, lineRange(doc, index))),
  );
  return isScript(doc) ? lines.map((line) => line.replace(CONSTANT, `$1${MASK}`)) : lines;
});

export const isMaskedLine = (doc: Document, line: number): boolean =>
  shownLinesOf(doc)[line - 1] !== textOf(doc, lineRange(doc, line - 1));

/** The longest file that goes whole, in characters. */
const MAX_SECTION = 60_000;

/** The first lines of a file's sections. Each starts at a heading where one is near. */
function sectionStarts(doc: Document): number[] {
  const blocks = doc.kind === 'markdown' && doc.text.length > MAX_SECTION ? outlineOf(doc) : [];
  const starts = [0];
  for (let from = 0; doc.text.length - from > MAX_SECTION; ) {
    const near = blocks.filter(
      ({ start, parent }) => !parent && start > from + MAX_SECTION / 2 && start < from + MAX_SECTION,
    );
    const cut = near.findLast(({ type }) => type === 'heading') ?? near.at(-1);
    const line = Math.max((starts.at(-1) as number) + 1, lineIndexAt(doc, cut?.start ?? from + MAX_SECTION));
    starts.push(line);
    from = lineStart(doc, line);
  }
  return starts.map((line) => line + 1);
}

export function jobsOf({ files, survey }: Run): Job[] {
  return files
    .filter(({ doc }) => mayBeSent(doc))
    .flatMap((file) => {
      const base = baseFor(file, isSafe, survey);
      const open = base.open.filter(
        ({ now }) => isForModel(base.current, now, survey) && !isMaskedLine(base.current, now.line),
      );
      const starts = open.length > 0 ? sectionStarts(base.current) : [];
      return starts
        .map((from, index) => ({ from, to: (starts[index + 1] ?? shownLinesOf(base.current).length + 1) - 1 }))
        .map(({ from, to }) => ({
          file,
          base,
          from,
          to,
          asked: open.filter(({ now }) => from <= now.line && now.line <= to),
        }))
        .filter(({ asked }) => asked.length > 0);
    });
}
