import type { UndoResult } from '../write/undo.js';
import { printable } from './sanitize.js';
import { counted, type Style, wrapped } from './style.js';
import { renderSkipped } from './summary.js';

export function renderUndo(result: UndoResult | undefined, isDryRun: boolean, style: Style): string[] {
  if (!result) return ['There is no write to undo here.'];
  const [restore, remove] = isDryRun ? ['would restore', 'would remove'] : ['restored', 'removed'];
  const { restored, refused, writtenAt, record } = result;
  const write = `the write of ${writtenAt.toISOString().replace(/T(.{8}).*/, ' $1 UTC')}`;
  const advice = `Their originals stay in ${printable(record)}. Take your edits back and undo again, or remove that file to reach earlier writes.`;
  return [
    restored.map(({ path, isRemoved }) => `${style.green(isRemoved ? remove : restore)} ${printable(path)}`).join('\n'),
    ...renderSkipped(refused, style),
    refused.length > 0 ? wrapped(advice, '', style) : '',
    restored.length + refused.length === 0
      ? `Every file of ${write} already has its old text.`
      : `${isDryRun ? 'Would undo' : 'Undid'} ${write} in ${counted(restored.length, 'file')}.`,
  ];
}
