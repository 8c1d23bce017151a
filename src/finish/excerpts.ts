import type { Document } from '../model/document.js';
import { type Finding, isSerious } from '../model/finding.js';
import { maskedMessage } from '../report/sanitize.js';
import { fewOf } from '../support/few.js';
import { groupedBy } from '../support/grouped.js';
import type { OpenDraft } from './draft.js';
import { without } from './mask.js';

/** Claude Code passes on 50,000 characters of a tool's result, and keeps a longer one from the model. */
const MAX_RESULT = 44_000;
const MAX_EXCERPT = 120;

export const section = (title: string, body: string): string[] => (body ? [`## ${title}\n\n${body}`] : []);

/** The first `most` items, and how many more there are. */
export const atMost = (most: number, items: readonly string[]): string[] =>
  items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : [...items];

/** A section with the first `most` items as a list; nothing if there are none. */
export function listed(title: string, items: readonly string[], most = items.length): string[] {
  const rows = atMost(most, items).map((item) => `- ${item}`);
  return section(title, rows.join('\n'));
}

/** Cuts a text at a line end, and says what to do about the rest. */
export function bounded(text: string, advice: string, most = MAX_RESULT): string {
  if (text.length <= most) return text;
  const end = text.lastIndexOf('\n', most);
  return `${text.slice(0, end > 0 ? end : most)}\n[Cut here. ${advice}]`;
}

/** The part of a line around a column. */
function excerptOf(line: string, column: number): string {
  const from = line.length > MAX_EXCERPT ? Math.max(0, column - MAX_EXCERPT / 2) : 0;
  const to = from + MAX_EXCERPT;
  return `${from > 0 ? '…' : ''}${line.slice(from, to).trim()}${to < line.length ? '…' : ''}`;
}

/** A file's path, with those of its identical copies. */
export function titleOf(doc: Document, { files }: OpenDraft): string {
  const [, ...copies] = files.copiesOf(doc).map(({ path }) => path);
  return copies.length === 0 ? doc.path : `${doc.path} (changes with its copy ${fewOf(copies, 2)})`;
}

/** A message may quote its file. */
const messageOf = ({ message }: Finding, doc: Document, { files }: OpenDraft): string =>
  without(files.maskedOf(doc).values, maskedMessage(message));

/** Findings with their lines, by file. Each message is given once, under a label such as `F1`. */
export function renderFindings(
  draft: OpenDraft,
  docs: readonly Document[],
  findingsOf: (doc: Document) => Finding[],
): string {
  const labels = new Map<string, string>();
  return docs
    .filter((doc) => findingsOf(doc).length > 0)
    .map((doc) => {
      const lines = draft.textOf(doc).split('\n');
      const legend: string[] = [];
      const labelOf = (finding: Finding): string => {
        const message = `${finding.impact}: ${messageOf(finding, doc, draft)}`;
        const label = labels.get(message) ?? `F${labels.size + 1}`;
        if (!labels.has(message)) legend.push(`${label} ${message}`);
        labels.set(message, label);
        return label;
      };
      const rows = groupedBy(findingsOf(doc), ({ line }) => String(line)).map((same) => {
        const { line, column } = same.find(isSerious) ?? same[0];
        return `${line} ${[...new Set(same.map(labelOf))].join(' ')}|${excerptOf(lines[line - 1] ?? '', column)}`;
      });
      return [`### ${titleOf(doc, draft)}`, ...legend, ...rows].join('\n');
    })
    .join('\n\n');
}

/** The lines of a file that match, each cut to the part around its match. */
export function placesIn(doc: Document, pattern: RegExp, draft: OpenDraft): { line: number; text: string }[] {
  // Masking a script takes a parse, which a file without a match is spared.
  if (!pattern.test(draft.texts.get(doc) ?? draft.files.baseOf(doc).current.text)) return [];
  return draft
    .textOf(doc)
    .split('\n')
    .flatMap((text, index) => {
      const column = text.search(pattern);
      return column < 0 ? [] : [{ line: index + 1, text: excerptOf(text, column) }];
    });
}

/** As `path:12`. */
export const placesNaming = (name: string, docs: readonly Document[], draft: OpenDraft): string[] =>
  docs.flatMap((doc) => placesIn(doc, anyOf([name]), draft).map(({ line }) => `${doc.path}:${line}`));

export const anyOf = (words: readonly string[]): RegExp =>
  new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|') || '(?!)');

/** The files that a model may see, with identical copies once, and those that it made. */
export const everyFileOf = ({ visible, texts, files }: OpenDraft): Document[] => [
  ...new Set([...visible.map(files.firstCopyOf), ...texts.keys()]),
];
