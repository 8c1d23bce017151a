import { isSerious } from '../model/finding.js';
import { namedFilesOf } from './checkouts.js';
import type { Run } from './run.js';

/** Whether the fixes leave a failing finding in one of Claude Code's own files, which is what `finish` takes. */
export const modelCanHelp = (run: Run): boolean =>
  namedFilesOf(run).some(({ doc, outcome }) => doc.role === 'live' && !doc.locked && outcome.left.some(isSerious));
