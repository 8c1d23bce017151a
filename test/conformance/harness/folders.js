import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

/** Kept between runs. It holds programs that get run, so it is each user's own. */
export const CACHE = join(realpathSync(tmpdir()), `cc-migrate-conformance-${userInfo().uid}`);

// Short, because socket paths are made below it.
const scratch = mkdtempSync(join(realpathSync(tmpdir()), 'ccm-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
process.on('SIGINT', () => process.exit(130));

/** A new folder with these subfolders, removed when the run ends. */
export function scratchFolder(...subfolders) {
  const folder = mkdtempSync(`${scratch}/`);
  for (const name of subfolders) mkdirSync(join(folder, name), { mode: 0o700 });
  return folder;
}
