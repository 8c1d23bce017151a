import { renderSkipped } from '../report/findings.js';
import { printable } from '../report/sanitize.js';
import { counted, styleFor, wrapped } from '../report/style.js';
import { undo as undoLastWrite } from '../write/undo.js';
import { print } from './output.js';

export async function undo(args: { path?: string; user?: boolean; 'dry-run'?: boolean }): Promise<number> {
  const dryRun = Boolean(args['dry-run']);
  const result = undoLastWrite({ path: args.path, user: args.user, dryRun });
  if (!result) {
    print('There is no write to undo here.');
    return 0;
  }
  const style = styleFor(process.stdout);
  const [restore, remove] = dryRun ? ['would restore', 'would remove'] : ['restored', 'removed'];
  const { restored, refused, writtenAt, record } = result;
  const write = `the write of ${writtenAt.toISOString().replace(/T(.{8}).*/, ' $1 UTC')}`;
  print(
    restored.map(({ path, isRemoved }) => `${style.green(isRemoved ? remove : restore)} ${printable(path)}`).join('\n'),
    ...renderSkipped(refused, style),
    refused.length > 0
      ? wrapped(
          `Their originals stay in ${printable(record)}. Take your edits back and undo again, or remove that file to reach earlier writes.`,
          '',
          style,
        )
      : '',
    restored.length + refused.length === 0
      ? `Every file of ${write} already has its old text.`
      : `${dryRun ? 'Would undo' : 'Undid'} ${write} in ${counted(restored.length, 'file')}.`,
  );
  return refused.length > 0 ? 2 : 0;
}
