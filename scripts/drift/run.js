// npm run drift [-- <release>]. See docs/new-release.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { differencesOf } from './differences.js';
import { fetchRelease, newestRelease } from './packages.js';
import { loadCatalogue, recordsOf } from './records.js';
import { surfaceOf } from './surface.js';

async function compare(scratch) {
  const catalogue = await loadCatalogue();
  const { NEWEST_RELEASE, isRelease } = catalogue;
  const release = process.argv[2] ?? newestRelease();
  if (!isRelease(release)) throw new Error(`"${release}" is no release such as ${NEWEST_RELEASE}`);
  const known = surfaceOf(fetchRelease(NEWEST_RELEASE, scratch));
  const newest = release === NEWEST_RELEASE ? known : surfaceOf(fetchRelease(release, scratch));
  const counts = Object.entries(newest).map(
    ([kind, entries]) => `${new Set(entries.map(({ name }) => name)).size} ${kind}`,
  );
  const differences = differencesOf(recordsOf(catalogue), known, newest);
  console.log(`Claude Code ${release} shows ${counts.join(', ')}. The catalogue describes ${NEWEST_RELEASE}.\n`);
  console.log(differences.length > 0 ? `${differences.join('\n')}\n\nSee docs/new-release.md.` : 'No difference.');
  return differences.length > 0 ? 1 : 0;
}

const scratch = mkdtempSync(join(tmpdir(), 'cc-migrate-drift-'));
try {
  process.exitCode = await compare(scratch);
} catch (error) {
  console.error(`The releases could not be compared: ${error.message}`);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
