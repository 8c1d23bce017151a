import type { Finding } from '../model/finding.js';
import type { Reply } from '../plan/outcome.js';
import { groupedBy } from '../support/grouped.js';
import { printable, sanitized } from './sanitize.js';
import { counted, type Style, wrapped } from './style.js';
import { shortList } from './summary.js';

type Sent = { path: string; text: string; quotes: readonly string[] };
type Answered = { edits: readonly Finding[]; replies: readonly Reply[]; tasks: number; unanswered: readonly Sent[] };

/** A token is about three and a half bytes, in English and in Japanese. */
export const tokensIn = (tasks: readonly Sent[]): number =>
  Number((tasks.reduce((bytes, { text }) => bytes + Buffer.byteLength(text), 0) / 3.5).toPrecision(2));

/** What would be sent, and to whom. */
export function renderConsent(
  tasks: readonly Sent[],
  model: string | undefined,
  budget: number | undefined,
  style: Style,
): string {
  const edited = new Set(tasks.map(({ path }) => path));
  const quoted = new Set(tasks.flatMap(({ quotes }) => quotes).filter((path) => !edited.has(path)));
  const to = model ? `the model ${sanitized(model)}` : 'your default model';
  const terms = `That is about ${tokensIn(tasks).toLocaleString('en')} tokens, sent to ${to} through your own \`claude\` and its login${budget === undefined ? '' : `, for at most about $${budget}`}. A file may be sent twice. Values that look secret are hidden, and settings are never sent.`;
  return [
    style.bold(`finish sends ${counted(edited.size + quoted.size, 'file')} to a model:`),
    ...[...edited].map((path) => `  ${printable(path)}`),
    ...[...quoted].map((path) => `  ${printable(path)} ${style.dim('(its start, for reading only)')}`),
    wrapped(terms, '', style),
  ].join('\n');
}

const BAR = 20;

export function renderProgress(done: number, of: number, costUsd: number): string {
  const filled = Math.round((BAR * done) / of);
  return `[${'#'.repeat(filled).padEnd(BAR, '-')}] ${done}/${of}, $${costUsd.toFixed(2)} so far`;
}

export interface Source {
  /** What this run's calls cost. */
  readonly costUsd?: number;
  /** The folder of the tasks that wait for an answer. */
  readonly exchange?: string;
}

/** What the model did, what it asks, and what still waits for it. */
export function renderFinished(
  { edits, replies, tasks, unanswered }: Answered,
  { costUsd, exchange }: Source,
  isBrief: boolean,
  style: Style,
): string[] {
  const listed = (title: string, items: readonly { path: string; line: number; text: string }[]): string[] =>
    shortList(
      title,
      groupedBy(items, ({ path, text }) => path + text).map(([{ path, line, text }]) =>
        wrapped(`${printable(path)}:${line}: ${sanitized(text)}`, '  ', style),
      ),
      isBrief ? 2 : items.length,
      style,
    );
  const graded = (grade: string) => edits.filter(({ fix }) => fix === grade);
  const counts = `${graded('safe').length} passed the guard, ${graded('review').length} to review, ${graded('manual').length} refused`;
  const cost = costUsd === undefined ? '' : ` It cost $${costUsd.toFixed(2)}.`;
  const waiting = `${counted(unanswered.length, 'task waits', 'tasks wait')} in ${printable(exchange ?? '')}, about ${tokensIn(unanswered).toLocaleString('en')} tokens. Put the answer to each <id>.md into <id>.json, then run this again.`;
  return [
    ...listed(
      'Edits that the guard refused',
      graded('manual').map((edit) => ({ ...edit, text: edit.message })),
    ),
    ...listed(
      'Questions for the author',
      replies.filter(({ kind }) => kind === 'ask'),
    ),
    tasks === 0 ? 'No finding is left that a model could mend, so nothing was sent.' : '',
    edits.length > 0 || costUsd
      ? wrapped(`The model made ${counted(edits.length, 'edit')}: ${counts}.${cost}`, '', style)
      : '',
    exchange && unanswered.length > 0 ? wrapped(waiting, '', style) : '',
  ];
}
