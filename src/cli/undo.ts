import { renderUndo } from '../report/undo.js';
import { undo as undoLastWrite } from '../write/undo.js';
import { print, reportStyle } from './output.js';
import { onWait } from './terminal.js';

export async function undo(args: { path?: string; user?: boolean; 'dry-run'?: boolean }): Promise<number> {
  const dryRun = Boolean(args['dry-run']);
  const result = undoLastWrite({ path: args.path, user: args.user, dryRun, onWait });
  print(renderUndo(result, dryRun, reportStyle()));
  return result?.refused.length ? 2 : 0;
}
