import type { Edit } from '../model/edit.js';
import type { Fix } from '../model/fix.js';

const isSame = (a: Edit, b: Edit): boolean => a.start === b.start && a.end === b.end && a.text === b.text;

const conflicts = (a: Edit, b: Edit): boolean => a.start < b.end && b.start < a.end && !isSame(a, b);

/**
 * The fixes that can be applied at once, each whole. Of two that overlap, the one that starts first or is larger goes
 * ahead, and the next scan finds the other again if it is still needed.
 */
export function compatible<T extends Pick<Fix, 'edits'>>(fixes: readonly T[]): T[] {
  const edits = [...new Set(fixes.map((fix) => fix.edits))]
    .flatMap((fix) => fix.map((edit) => ({ edit, fix })))
    .sort((a, b) => a.edit.start - b.edit.start || b.edit.end - a.edit.end);
  const waiting = new Set<Fix['edits']>();
  let furthest: (typeof edits)[number] | undefined;
  for (const next of edits) {
    if (waiting.has(next.fix)) continue;
    if (furthest && waiting.has(furthest.fix)) furthest = undefined;
    if (furthest && next.fix !== furthest.fix && conflicts(furthest.edit, next.edit)) waiting.add(next.fix);
    else if (!furthest || next.edit.end >= furthest.edit.end) furthest = next;
  }
  return fixes.filter((fix) => !waiting.has(fix.edits));
}
