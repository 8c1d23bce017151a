import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';

export const userConfigFolder = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));

/** The part of the user's folder that is configuration. The rest is transcripts, credentials and installed plugins. */
export const USER_CONFIG_ENTRIES: readonly string[] =
  'settings.json settings.local.json CLAUDE.md agents commands hooks output-styles rules skills workflows'.split(' ');

export const toSlashes = (path: string): string => (sep === '/' ? path : path.replaceAll(sep, '/'));

export const displayPath = (cwd: string, file: string): string =>
  toSlashes(file.startsWith(cwd + sep) ? file.slice(cwd.length + 1) : relative(cwd, file)) || '.';

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

export const realPathOf = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path);

export const realUserFolder = (): string => realPathOf(userConfigFolder());

export const workingFolder = (given?: string): string => realPathOf(resolve(given ?? '.'));

/** `folder` and each folder above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

export const ancestorsWithin = (top: string, folder: string): string[] =>
  ancestorsOf(folder).filter((path) => isWithin(top, path));

/** Where paths start from for the files of a home: the project for its `.claude`, and a plugin's own folder. */
export const baseOf = (home: string): string => (basename(home) === '.claude' ? dirname(home) : home);

/** The home folder has a `.claude`, and often a checkout of dotfiles, but is not the project of all below it. */
function possibleRootsOf(folder: string): string[] {
  const home = realPathOf(homedir());
  return ancestorsOf(folder).filter((path) => path === folder || !isWithin(path, home));
}

const holds = (folder: string, ...names: string[]): boolean => names.some((name) => existsSync(join(folder, name)));

export const gitRootOf = (folder: string): string | undefined =>
  possibleRootsOf(folder).find((path) => holds(path, '.git'));

/** The checkout that `folder` lies in; without git, the nearest folder with Claude Code files; else `folder`. */
export function projectRootOf(folder: string): string {
  const candidates = possibleRootsOf(folder);
  const definitions = candidates.slice(0, 3).find((path) => /^(?:commands|agents|skills)$/.test(basename(path)));
  return (
    gitRootOf(folder) ??
    candidates.find((path) => holds(path, '.claude', '.claude-plugin')) ??
    candidates.find((path) => basename(path) === '.claude') ??
    (definitions ? dirname(definitions) : candidates.find((path) => holds(path, 'SKILL.md'))) ??
    folder
  );
}

/** The folder that stands for a path: itself, or the one that holds it. */
export function folderOf(cwd: string, path: string): string {
  const real = realPathOf(resolve(cwd, path));
  return statSync(real, { throwIfNoEntry: false })?.isDirectory() ? real : dirname(real);
}
