import type { Revision } from '../engine/revision.js';
import type { Kind } from '../model/document.js';
import type { RuleHit } from '../model/finding.js';
import { lineIndexAt } from '../model/lines.js';
import { type Hunk, hunksOf, type Row } from './hunks.js';
import { masked, maskedMessage, printable } from './sanitize.js';
import { type Style, wrapped } from './style.js';

const MAX_CONTEXT = 160;
const MAX_CHANGED = 2000;

/** A changed line is shown whole, unless it is huge: then from shortly before its first difference. */
function clipped(text: string, row: Row, counterpart: string): string {
  if (row.sign === ' ') return text.length > MAX_CONTEXT ? `${text.slice(0, MAX_CONTEXT)}…` : text;
  if (text.length <= MAX_CHANGED) return text;
  let same = 0;
  while (same < text.length && text[same] === counterpart[same]) same++;
  const start = Math.max(0, same - MAX_CONTEXT);
  return `${start > 0 ? '…' : ''}${text.slice(start, start + MAX_CHANGED)}${start + MAX_CHANGED < text.length ? '…' : ''}`;
}

function renderRows({ rows }: Hunk, kind: Kind, style: Style): string[] {
  const texts = rows.map((row) => masked(row.text.replace(/\r?\n$/, ''), kind));
  return rows.map((row, index) => {
    const line =
      row.sign + printable(clipped(texts[index] as string, row, texts[row.sign === '-' ? index + 1 : index - 1] ?? ''));
    return row.sign === ' ' ? style.dim(line) : (row.sign === '-' ? style.red : style.green)(line);
  });
}

export const ruleLabel = ({ rule, release }: { rule: string; release?: string | null }): string =>
  release ? `${rule} (${release})` : rule;

function renderReason(found: RuleHit, style: Style): string {
  const grade = (found.fix.grade === 'safe' ? style.green : style.yellow)(`[${found.fix.grade}]`);
  const label = `${grade} ${ruleLabel(found)}${found.impact === 'stale' ? '' : `, ${style.red(found.impact)}`}`;
  const message = printable(maskedMessage(found.message));
  return Number.isFinite(style.width) ? `${label}\n${wrapped(message, '  ', style)}` : `${label}: ${message}`;
}

/**
 * A file's changes for people to read, each under its reasons. It has no patch headers,
 * because with secrets masked it would not apply.
 */
export function renderDiff(revision: Revision, reasons: readonly RuleHit[], style: Style, context = 1): string {
  const { original } = revision;
  const hunks = hunksOf(revision, context, context);
  const pending = reasons
    .map((found) => ({ found, line: lineIndexAt(original, found.start) }))
    .sort((a, b) => b.line - a.line);
  return hunks
    .map((hunk, index) => {
      const own = new Map<string, RuleHit>();
      // A finding may start above its edit, as a call does above an argument.
      while (
        (pending.at(-1)?.line ?? Number.POSITIVE_INFINITY) < (hunks[index + 1] ? hunk.end : Number.MAX_SAFE_INTEGER)
      ) {
        const { found } = pending.pop() as (typeof pending)[number];
        own.set(`${found.fix.grade} ${found.message}`, found);
      }
      const line = hunk.start + hunk.rows.findIndex((row) => row.sign !== ' ') + 1;
      const header = style.cyan(`@@ ${printable(original.path)}:${line}`);
      return [
        header,
        ...[...own.values()].map((found) => renderReason(found, style)),
        ...renderRows(hunk, original.kind, style),
      ].join('\n');
    })
    .join('\n\n');
}
