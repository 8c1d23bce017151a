import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import packageJson from '../../package.json' with { type: 'json' };
import { NEWEST_RELEASE, reaches } from '../catalogue/releases.js';
import { allFindingsOf } from '../plan/run.js';
import { counted } from '../support/counted.js';
import { sha256 } from '../support/sha256.js';
import { filesBelow } from '../workspace/documents.js';
import { layersAt } from '../workspace/layers.js';
import { projectRootOf, realPathOf, realUserFolder, USER_CONFIG_ENTRIES } from '../workspace/locations.js';
import { writeAtomically } from '../write/atomic.js';
import { createStateFolder } from '../write/state.js';
import { stateIn } from './machine.js';
import { changelogFile, liveFilesOf, newerChanges } from './newer.js';
import { failingRun } from './plugins.js';

const entriesOf = (folder: string): string[] => USER_CONFIG_ENTRIES.map((name) => join(folder, name));

/** Only what a session loads, so that the size of the application does not count. */
function loadedIn(folder: string): string[] {
  const own = ['CLAUDE.md', '.mcp.json'].map((name) => join(folder, name));
  const isPlugin = existsSync(join(folder, '.claude-plugin'));
  const isHome = realPathOf(join(folder, '.claude')) === realUserFolder();
  return [...(isPlugin ? entriesOf(folder) : own), ...(isHome ? [] : entriesOf(join(folder, '.claude')))];
}

function stampOf(paths: readonly string[]): string {
  const stamps = paths
    .flatMap((path) => [path, ...filesBelow(path)])
    .map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.ctimeMs}`);
  return sha256(packageJson.version + stamps.join());
}

function troubleIn(cwd: string, paths: readonly string[], release: string): string | undefined {
  const to = reaches(release, NEWEST_RELEASE) ? undefined : release;
  const run = failingRun({ cwd, paths, to, isWhole: true }, layersAt(cwd, cwd));
  const failing = allFindingsOf(run);
  const [first] = failing;
  const [change, ...more] = newerChanges(
    () => release,
    () => liveFilesOf(run.survey.context.project),
  );
  const others = more.length > 0 ? ` (and ${counted(more.length, 'more entry', 'more entries')})` : '';
  const parts = [
    first &&
      `${counted(failing.length, 'place fails', 'places fail')} on ${release}, such as ${first.path}:${first.line}`,
    change && `${change.places[0]?.path} uses what ${change.release} changed: "${change.text.slice(0, 100)}"${others}`,
  ];
  return parts.filter(Boolean).join('; ') || undefined;
}

/** What fails in these files, once for each release. They are scanned only if they or the release have changed. */
function untoldTrouble(cwd: string, candidates: readonly string[], release: string): string | undefined {
  const paths = [...new Set(candidates)].filter((path) => existsSync(path));
  if (paths.length === 0) return undefined;
  // Nobody sees what `claude -p` is told, so that must not count for a person.
  const isHeadless = /^sdk/.test(process.env.CLAUDE_CODE_ENTRYPOINT ?? '');
  const file = join(createStateFolder('sessions'), `${sha256(`${candidates[0]} ${isHeadless}`)}.json`);
  const last = stateIn(file);
  if (last.release === release && last.isTold) return undefined;
  const stamp = stampOf(reaches(NEWEST_RELEASE, release) ? paths : [...paths, changelogFile()]);
  if (last.release === release && last.stamp === stamp) return undefined;
  // Stored first, so that a scan which runs into the hook's time limit is not repeated at every start.
  writeAtomically(file, JSON.stringify({ release, stamp }));
  const trouble = troubleIn(cwd, paths, release);
  if (trouble) writeAtomically(file, JSON.stringify({ release, isTold: true }));
  return trouble;
}

/** The line for a session that starts in `folder`; mostly none. */
export function sessionNotice(folder: string, release: string): string | undefined {
  const inProject = untoldTrouble(folder, [folder, projectRootOf(folder)].flatMap(loadedIn), release);
  const inOwn = untoldTrouble(realUserFolder(), entriesOf(realUserFolder()), release);
  const parts = [inProject && `In this project, ${inProject}.`, inOwn && `In ~/.claude, ${inOwn}.`].filter(Boolean);
  return parts.length > 0 ? `cc-migrate: ${parts.join(' ')} Type /cc-migrate to mend that.` : undefined;
}
