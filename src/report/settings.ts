import type { SettingsPlan } from '../settings/plan.js';
import { renderHeader } from './file.js';
import { hunksBetween } from './hunks.js';
import { rowsOfHunk } from './marks.js';
import { renderRow } from './rows.js';
import { screenFor } from './secrets.js';
import { type Style, wrapped } from './style.js';
import { renderRemarks } from './summary.js';

export function renderSettingsPlan({ changes, keys, notes, hiddenValues }: SettingsPlan, style: Style): string[] {
  const diffs = changes.map((change) => {
    const screen = screenFor(change, [], hiddenValues);
    const rows = hunksBetween(change.original.text, change.current.text, 0).flatMap((hunk) =>
      rowsOfHunk(hunk, screen, style),
    );
    return [renderHeader(change.original.path, style), ...rows.map((row) => renderRow(row, style))].join('\n');
  });
  return [
    ...diffs,
    keys.map(({ key, does }) => wrapped(`${key}: ${does}`, '  ', style)).join('\n'),
    ...renderRemarks(notes, style),
  ];
}
