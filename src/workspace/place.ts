import { basename, dirname, join } from 'node:path';

/** What a folder's position says about the files in it. */
export interface Place {
  readonly folder: string;
  /** Where agents, hooks and settings may be found for files here, nearest first. */
  readonly homes: readonly string[];
  /** Claude Code loads the files here, or is told to read them. */
  readonly loaded: boolean;
  /** Below a folder named `commands`, `agents`, `rules` or `skills`, whose subfolders are names and not categories. */
  readonly definitions: boolean;
  /** Below a folder named `hooks`. */
  readonly hooks: boolean;
  readonly inSkill: boolean;
  /** History or test data. */
  readonly past: boolean;
  /** What this very folder is. */
  readonly own?: 'claude' | 'user' | 'plugin' | 'manifest';
}

export const DEFINITION_FOLDER = /^(?:commands|agents|rules|skills)$/;
const PLUGIN_PART = /^(?:commands|agents|skills|hooks|rules|scripts|output-styles|references)$/;
const ALWAYS_PAST =
  /^[._]*(?:archived?|archives|backups?|fixtures?|testdata|test-data|snapshots)_*$|^old-|(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)/i;
const TEST_FOLDER = /^[._]*(?:tests?|e2e|evals?)_*$/i;
const HISTORY_FOLDER =
  /^[._]?(?:\d+[-_])?(?:plans?|planning|specs?|reports?|research|adrs?|decisions|changelogs?|changesets?|history|releases|release-notes|retros?(?:pectives)?|postmortems?|deprecated|legacy|blog|posts|logs)$/i;

export const startingPlace = (folder: string): Place => ({
  folder,
  homes: [],
  loaded: false,
  definitions: false,
  hooks: false,
  inSkill: false,
  past: false,
});

function isPast(parent: Place, name: string, isUnit: boolean): boolean {
  if (parent.past) return true;
  if (isUnit) return false;
  if (ALWAYS_PAST.test(name)) return true;
  if (parent.inSkill) return TEST_FOLDER.test(name);
  return !parent.definitions && (TEST_FOLDER.test(name) || HISTORY_FOLDER.test(name));
}

/** The place of `folder`, a child of `parent`, given what it holds. */
export function enter(parent: Place, folder: string, holds: (name: string) => boolean, isUserFolder: boolean): Place {
  const name = basename(folder);
  const isSkill = holds('SKILL.md');
  const isPlugin = holds('.claude-plugin');
  const isClaude = name === '.claude' || isUserFolder;
  const isDefinitions = DEFINITION_FOLDER.test(name);
  const newHomes = [
    ...(holds('.claude') ? [join(folder, '.claude')] : []),
    ...(isPlugin || isClaude ? [folder] : []),
    ...(isDefinitions ? [dirname(folder)] : []),
  ].filter((home) => !parent.homes.includes(home));
  const claudeOwn = isUserFolder ? 'user' : 'claude';
  const pluginOwn = name === '.claude-plugin' ? 'manifest' : undefined;
  return {
    folder,
    homes: newHomes.length > 0 ? [...new Set(newHomes), ...parent.homes] : parent.homes,
    loaded: parent.loaded || isClaude || isSkill || (parent.own === 'plugin' && PLUGIN_PART.test(name)),
    definitions: parent.definitions || isDefinitions,
    hooks: parent.hooks || name === 'hooks',
    inSkill: parent.inSkill || isSkill,
    past: isPast(parent, name, isSkill || isPlugin),
    own: isClaude ? claudeOwn : isPlugin ? 'plugin' : pluginOwn,
  };
}
