import type { Reply } from '../plan/outcome.js';
import { groupedBy } from '../support/grouped.js';
import { type FileView, renderEntries, renderHeader } from './file.js';
import { printable, sanitized } from './sanitize.js';
import { counted, type Style, wrapped } from './style.js';
import { shortList } from './summary.js';

export interface DraftSummary {
  /** How many of the model's changes are part of the write. */
  readonly applied: number;
  /** The descriptions of those that stay in the draft, and of those that no longer fit. */
  readonly waiting: readonly string[];
  readonly dropped: readonly string[];
  readonly replies: readonly Reply[];
}

const MOST_LISTED = 10;

/** What the model did, and what it asks. */
export function renderDraft(
  { applied, waiting, dropped, replies }: DraftSummary,
  isWritten: boolean,
  style: Style,
): string[] {
  const listed = (title: string, lines: readonly string[], most = lines.length): string[] =>
    shortList(
      title,
      lines.map((line) => wrapped(sanitized(line), '  ', style)),
      most,
      style,
    );
  const questions = groupedBy(
    replies.filter(({ kind }) => kind === 'ask'),
    ({ text }) => text,
  );
  const made = applied + waiting.length;
  const counts = `The model made ${counted(made, 'change')}: ${applied} ${isWritten ? 'written' : 'to write'}, ${waiting.length} waiting for your yes.`;
  return [
    ...listed('Dropped, as their lines were edited since', dropped),
    ...listed('Waiting in the draft', isWritten ? waiting : [], MOST_LISTED),
    ...listed(
      'Questions for the author',
      questions.map(([{ path, line, text }]) => `${printable(path)}:${line}: ${text}`),
    ),
    made > 0 ? wrapped(counts, '', style) : '',
  ];
}

/** One change in all its files. Its reason comes last, next to the question. */
export function renderChange(views: readonly FileView[], position: string, description: string, style: Style): string {
  const layout = { style, said: new Set<string>(), context: 2 };
  const files = views.map(
    (view) =>
      renderHeader(view.original.path, style, position) +
      renderEntries(view, layout)
        .map((entry) => `\n${entry}`)
        .join(''),
  );
  return ['', ...files, '', style.cyan(wrapped(sanitized(description), '', style))].join('\n');
}
