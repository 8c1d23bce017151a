import { type Document, documentWith } from '../model/document.js';
import { lineIndexAt } from '../model/lines.js';
import { outlineOf } from '../syntax/outline.js';
import type { OpenDraft } from './draft.js';

/** A line that starts, addresses, waits for or stops an agent, or speaks of the team or its tasks. */
const ON_AGENTS =
  /[Tt]eam|TEAM|SendMessage|\b(?:Agent|Task)(?:[A-Z(:]|`? tool)|subagent_type|[Ss]pawn|[Ss]hut ?down|[Bb]roadcast|recipient|[Mm]essage to|チーム|팀|团队|團隊/;
/** A fold costs a line itself, so a shorter run stays. */
const MIN_FOLD = 3;

/** The lines, from 0, that a model needs: the headings, the findings, and the lines on agents with their neighbours. */
function neededLines(doc: Document, lines: readonly string[], draft: OpenDraft): Set<number> {
  const shown = documentWith(doc, { text: draft.textOf(doc) });
  const headings = doc.kind === 'markdown' ? outlineOf(shown).filter(({ type }) => type === 'heading') : [];
  const needed = new Set(headings.map(({ start }) => lineIndexAt(shown, start)));
  const keep = (first: number, last: number): void => {
    for (let index = first; index <= last; index++) needed.add(index);
  };
  for (const { line, endLine } of draft.findingsIn(doc)) keep(line - 3, endLine + 1);
  for (const [index, line] of lines.entries()) if (ON_AGENTS.test(line)) keep(index - 1, index + 1);
  return needed;
}

export const rowOf = (line: string, index: number): string => `${index + 1}|${line}`;

/** A file's numbered lines, with each run of the others folded into one row such as `12-40 …`. */
export function digestOf(doc: Document, lines: readonly string[], draft: OpenDraft): string[] {
  const needed = neededLines(doc, lines, draft);
  const rows: string[] = [];
  for (let start = 0; start < lines.length; ) {
    let end = start;
    while (end < lines.length && !needed.has(end)) end += 1;
    const isFolded = end - start >= MIN_FOLD;
    rows.push(isFolded ? `${start + 1}-${end} …` : rowOf(lines[start] as string, start));
    start = isFolded ? end : start + 1;
  }
  return rows;
}
