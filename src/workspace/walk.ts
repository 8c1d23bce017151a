import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { causeOf, errorCode } from '../support/errors.js';
import { baseRulesOf, type IgnoreRules, NO_RULES, trackedIn, withGitignore } from './ignored.js';
import { ancestorsOf, isWithin, projectRootOf, realUserFolder, USER_CONFIG_ENTRIES } from './locations.js';
import { DEFINITION_FOLDER, enter, type Place, startingPlace } from './place.js';
import { isLooseFolder, MEMORY_FILE } from './roles.js';

export interface Entry {
  readonly name: string;
  /** As reached, through any links. */
  readonly path: string;
  /** With links resolved. */
  readonly file: string;
  readonly place: Place;
  readonly looseFolder: boolean;
  /** Whether git ignores it, or the folder it is in. Costly, so asked only of files that matter. */
  readonly isGitIgnored: () => boolean;
}

export interface Visitor {
  /** The user's own exclusions. */
  readonly excluded: IgnoreRules;
  file(entry: Entry): void;
  /** `loaded`: Claude Code might load it, or something in it. */
  problem(path: string, reason: string, loaded: boolean): void;
}

interface Folder {
  readonly path: string;
  readonly real: string;
  readonly parent: Place;
  readonly git: IgnoreRules;
  readonly gitIgnored: boolean;
}

const NEVER_ENTERED = /^(?:node_modules|\.git|\.hg|\.svn|\.venv|__pycache__|site-packages)$/;
/** State that Claude Code keeps beside its configuration. */
const CLAUDE_STATE =
  /(?:^|[\\/])\.claude[\\/](?:worktrees|projects|file-history|plans|teams[\\/][^\\/]+|tasks|todos|backups|cache|debug|ide|sessions|session-env|shell-snapshots|statsig|paste-cache|agent-memory|plugins[\\/](?:cache|marketplaces|repos))$|[\\/]skills[\\/]synced$/;

/** The place and ignore rules that a walk from the project's root would reach `folder` with. History is judged below it only. */
function approach(folder: string): Pick<Folder, 'parent' | 'git'> {
  const root = projectRootOf(folder);
  const userFolder = realUserFolder();
  let parent = startingPlace(dirname(root));
  let git = baseRulesOf(root);
  for (const path of ancestorsOf(folder).slice(1).reverse()) {
    if (!isWithin(root, path)) continue;
    const holds = (name: string): boolean => existsSync(join(path, name));
    parent = { ...enter(parent, path, holds, path === userFolder), standing: 'current' };
    if (holds('.gitignore')) git = withGitignore(git, path);
  }
  // Whoever names an ignored folder wants it scanned.
  return { parent, git: git(folder, true) ? NO_RULES : git };
}

export function placeOf(folder: string): Place {
  const holds = (name: string): boolean => existsSync(join(folder, name));
  return { ...enter(approach(folder).parent, folder, holds, folder === realUserFolder()), standing: 'current' };
}

export function walk(start: string, visitor: Visitor): void {
  const userFolder = realUserFolder();
  const followed = new Set<string>();
  const isTracked = trackedIn(projectRootOf(start));

  function visitFolder({ path, real, parent, git: outerGit, gitIgnored }: Folder): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(real, { withFileTypes: true });
    } catch (error) {
      visitor.problem(path, `this folder cannot be read: ${causeOf(error)}`, parent.standing === 'current');
      return;
    }
    const isStart = path === start;
    const names = entries.map((entry) => entry.name);
    const holds = (name: string): boolean => names.includes(name);
    if (!isStart && holds('.git') && parent.own !== 'user' && basename(path) !== '.claude') return;
    const entered = enter(parent, path, holds, real === userFolder);
    const place: Place = isStart ? { ...entered, standing: 'current' } : entered;
    if (place.standing === 'sealed' || holds('pyvenv.cfg')) return;
    const git = entries[names.indexOf('.gitignore')]?.isFile() ? withGitignore(outerGit, path) : outerGit;
    const looseFolder = isStart && isLooseFolder(path, names);

    for (const entry of entries) {
      const { name } = entry;
      if (place.own === 'user' && !USER_CONFIG_ENTRIES.includes(name)) continue;
      const child = path + sep + name;
      const target = entry.isSymbolicLink()
        ? resolveLink(child, name, place)
        : { file: real + sep + name, stats: entry };
      if (!target || visitor.excluded(child, target.stats.isDirectory())) continue;
      const { file, stats } = target;
      if (stats.isFile()) {
        visitor.file({
          name,
          path: child,
          file,
          place,
          looseFolder,
          isGitIgnored: () => (gitIgnored || git(child, false) === true) && !isTracked(child),
        });
      } else if (stats.isDirectory() && !NEVER_ENTERED.test(name) && !CLAUDE_STATE.test(child)) {
        const ignored = gitIgnored || git(child, true) === true;
        const isClaudes = name === '.claude' || (place.loaded && !place.inSkill) || (gitIgnored && place.inSkill);
        if (isClaudes || !ignored || isTracked(child))
          visitFolder({ path: child, real: file, parent: place, git, gitIgnored: ignored });
      } else if (!stats.isDirectory() && place.loaded && /\.(?:md|json)$/.test(name))
        visitor.problem(child, 'it is not a regular file', false);
    }
  }

  /** Links matter only where Claude Code would follow them. */
  function resolveLink(
    link: string,
    name: string,
    place: Place,
  ): { file: string; stats: Pick<Dirent, 'isFile' | 'isDirectory'> } | undefined {
    const isClaudes =
      place.loaded || place.definitions || name === '.claude' || DEFINITION_FOLDER.test(name) || MEMORY_FILE.test(name);
    if (!isClaudes) return undefined;
    try {
      const file = realpathSync.native(link);
      const stats = statSync(file);
      if (stats.isDirectory() && (isWithin(file, link) || followed.size === followed.add(file).size)) return undefined;
      return { file, stats };
    } catch (error) {
      visitor.problem(link, `it is a broken link: ${causeOf(error)}`, errorCode(error) === 'EACCES');
      return undefined;
    }
  }

  visitFolder({ path: start, real: start, ...approach(start), gitIgnored: false });
}
