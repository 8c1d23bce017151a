import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { causeOf, errorCode } from '../support/errors.js';
import { baseRulesOf, type IgnoreRules, NO_RULES, trackedIn, withGitignore } from './ignored.js';
import { ancestorsWithin, isWithin, projectRootOf, realUserFolder, USER_CONFIG_ENTRIES } from './locations.js';
import { DEFINITION_FOLDER, enter, OUTSIDE, type Place } from './place.js';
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
  /** Gets the nested checkouts, which are not entered. */
  readonly checkouts: string[];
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

/** The place that a walk from the project's root would give `folder`. History is judged below it only. */
export function placeOf(folder: string): Place {
  const folders = ancestorsWithin(projectRootOf(folder), folder);
  return folders.reduceRight((parent: Place, path): Place => {
    const holds = (name: string): boolean => existsSync(join(path, name));
    return { ...enter(parent, path, holds, path === realUserFolder()), standing: 'current' };
  }, OUTSIDE);
}

export function walk(start: string, visitor: Visitor): void {
  const userFolder = realUserFolder();
  const followed = new Set<string>();
  const root = projectRootOf(start);
  const isTracked = trackedIn(root);

  function entriesOf({ path, real, parent }: Folder): Dirent[] {
    try {
      return readdirSync(real, { withFileTypes: true }).filter(
        ({ name }) => real !== userFolder || USER_CONFIG_ENTRIES.includes(name),
      );
    } catch (error) {
      visitor.problem(path, `this folder cannot be read: ${causeOf(error)}`, parent.standing === 'current');
      return [];
    }
  }

  function visitFolder(folder: Folder): void {
    const { path, real, parent } = folder;
    const entries = entriesOf(folder);
    const isStart = path === start;
    const names = entries.map((entry) => entry.name);
    const place = isStart ? placeOf(start) : enter(parent, path, (name) => names.includes(name), real === userFolder);
    if (place.standing === 'sealed' || names.includes('pyvenv.cfg')) return;
    if (!isStart && names.includes('.git') && parent.own !== 'user' && place.own !== 'claude') {
      visitor.checkouts.push(real);
      return;
    }
    const git = names.includes('.gitignore') ? withGitignore(folder.git, path) : folder.git;
    const inside = { ...folder, parent: place, git };
    const looseFolder = isStart && isLooseFolder(path, names);
    for (const entry of entries) visitEntry(entry, inside, looseFolder);
  }

  function visitEntry(entry: Dirent, inside: Folder, looseFolder: boolean): void {
    const { name } = entry;
    const { parent: place, git, gitIgnored } = inside;
    const path = inside.path + sep + name;
    const file = entry.isSymbolicLink() ? resolveLink(path, name, place) : inside.real + sep + name;
    if (!file) return;
    const stats = entry.isSymbolicLink() ? statSync(file) : entry;
    if (visitor.excluded(path, stats.isDirectory())) return;
    const isGitIgnored = (): boolean => (gitIgnored || git(path, false) === true) && !isTracked(path);
    if (stats.isFile()) visitor.file({ name, path, file, place, looseFolder, isGitIgnored });
    else if (stats.isDirectory()) visitIfWanted({ ...inside, path, real: file }, name);
    else if (place.loaded && /\.(?:md|json)$/.test(name)) visitor.problem(path, 'it is not a regular file', false);
  }

  function visitIfWanted(folder: Folder, name: string): void {
    const { path, parent, git, gitIgnored } = folder;
    if (NEVER_ENTERED.test(name) || CLAUDE_STATE.test(path)) return;
    const ignored = gitIgnored || git(path, true) === true;
    const isClaudes = name === '.claude' || (parent.inSkill ? gitIgnored : parent.loaded);
    if (isClaudes || !ignored || isTracked(path)) visitFolder({ ...folder, gitIgnored: ignored });
  }

  /** Links matter only where Claude Code would follow them. */
  function resolveLink(link: string, name: string, place: Place): string | undefined {
    const isClaudes =
      place.loaded || place.definitions || name === '.claude' || DEFINITION_FOLDER.test(name) || MEMORY_FILE.test(name);
    if (!isClaudes) return undefined;
    try {
      const file = realpathSync.native(link);
      if (isWithin(file, link) || followed.has(file)) return undefined;
      if (statSync(file).isDirectory()) followed.add(file);
      return file;
    } catch (error) {
      visitor.problem(link, `it is a broken link: ${causeOf(error)}`, errorCode(error) === 'EACCES');
      return undefined;
    }
  }

  const above = ancestorsWithin(root, start).slice(1).reduceRight(withGitignore, baseRulesOf(root));
  // Whoever names an ignored folder wants it scanned.
  visitFolder({
    path: start,
    real: start,
    parent: OUTSIDE,
    git: above(start, true) ? NO_RULES : above,
    gitIgnored: false,
  });
}
