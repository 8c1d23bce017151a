import { basename, dirname, join } from 'node:path';
import type { Definition } from '../model/document.js';
import { oncePerText } from '../support/once.js';
import { pluginsListedIn } from './manifests.js';

/**
 * What a folder's name says of files that nothing loads. `past`: plans, reports and logs. `sealed`: archives and test
 * data, where even `.claude` is a copy. `hidden`: a dot folder. `foreign`: another agent's.
 */
export type Standing = 'current' | 'past' | 'tests' | 'sealed' | 'hidden' | 'foreign';

/** What a folder's position says about the files in it. */
export interface Place {
  readonly folder: string;
  /** Where agents, hooks and settings may be found for files here, nearest first. */
  readonly homes: readonly string[];
  /** Claude Code loads the files here, or is told to read them. */
  readonly loaded: boolean;
  /** The nearest folder above named `commands`, `agents`, `rules` or `skills`. Its subfolders are names and not categories. */
  readonly definitions?: string;
  /** What Claude Code loads the Markdown here as. */
  readonly loadsAs?: Definition;
  /** Below a folder named `hooks`, or a plugin's `bin`. */
  readonly runs: boolean;
  readonly inSkill: boolean;
  readonly inManual: boolean;
  readonly standing: Standing;
  /** What this very folder is. */
  readonly own?: 'claude' | 'user' | 'plugin' | 'manifest';
  /** The folders that a marketplace above names as plugins. They need no manifest. */
  readonly plugins: readonly string[];
}

export const DEFINITION_FOLDER = /^(?:commands|agents|rules|skills)$/;
const PLUGIN_PART = /^(?:commands|agents|skills|hooks|rules|scripts|bin|workflows|output-styles|references)$/;
const LOADS_AS = new Map<string, Definition>().set('agents', 'agent').set('commands', 'command');
export const OTHER_AGENTS =
  'cursor|opencode|codex|windsurf|cline|roo|qoder|codebuddy|kiro|copilot|antigravity|gemini|qwen';
/** "2026-03-01", "20260301" or "20260301090000". */
export const DATE = /(?<!\d)20\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\d(?:\d{4}|\d{6})?(?!\d)/;
const TESTS = /^[._]*(?:tests?|e2e|evals?|bench(?:marks?)?)_*$/i;
/** For names in lower case. */
const BY_NAME: readonly [Standing, RegExp][] = [
  ['foreign', new RegExp(`^\\.?(?:${OTHER_AGENTS})(?:[-_](?:cli|plugin|rules|skills))?$|^\\.factory$`)],
  ['sealed', /^[._]*(?:archive[ds]?|backups?|fixtures?|test-?data|snapshots)_*$|^old-|^(?:iteration|eval|run)-\d/],
  ['sealed', DATE],
  ['tests', TESTS],
  [
    'past',
    /^[._]?(?:\d+[-_])?(?:plans?|planning|specs?|reports?|research|adrs?|decisions|changelogs?|changesets?|history|releases|release-notes|retros?(?:pectives)?|post-?mortems?|deprecated|legacy|blog|posts|articles|talks|slides|presentations?|meetings|journal|logs|(?:known-)?(?:issues|bugs)|incidents|findings|investigations?|repros?|outputs?|results|transcripts|audits)$|^20\d\d-[01]\d(?!\d)/,
  ],
  ['hidden', /^\.(?!claude(?:-plugin)?$)/],
];

/** The parent of a project's root. */
export const OUTSIDE: Place = {
  folder: '',
  homes: [],
  loaded: false,
  runs: false,
  inSkill: false,
  inManual: false,
  standing: 'current',
  plugins: [],
};

const standingByName = oncePerText(
  (name): Standing | undefined => BY_NAME.find(([, pattern]) => pattern.test(name.toLowerCase()))?.[0],
);

/** Ownership comes before names: `commands/backup/` loads like any other folder. */
function standingBelowCurrent(parent: Place, name: string, isSkill: boolean): Standing {
  const { standing, definitions, inSkill, loaded } = parent;
  const named = standingByName(name);
  if (isSkill) return 'current';
  if (named === 'foreign') return loaded ? standing : named;
  if (definitions && definitions !== 'skills' && !inSkill) return standing;
  if (inSkill && named === 'past' && !/^outputs?$/.test(name)) return standing;
  return named ?? standing;
}

function standingOf(parent: Place, name: string, isHome: boolean, isSkill: boolean): Standing {
  const { standing } = parent;
  // A project further below a folder of tests is their data.
  const mayHoldProject = standing === 'foreign' || TESTS.test(basename(parent.folder));
  if (/foreign|sealed|tests/.test(standing)) return name === '.claude' && mayHoldProject ? 'current' : standing;
  const named = standingByName(name);
  if (isHome || name === 'claude') return named === 'foreign' && name[0] === '.' ? named : 'current';
  if (standing === 'hidden') return named === 'sealed' || named === 'foreign' ? named : standing;
  return standingBelowCurrent(parent, name, isSkill);
}

function ownOf(parent: Place, folder: string, hasManifest: boolean): Place['own'] {
  if (basename(folder) === '.claude') return 'claude';
  if (hasManifest || parent.plugins.includes(folder)) return 'plugin';
  return basename(folder) === '.claude-plugin' ? 'manifest' : undefined;
}

/** Below `docs`, a folder named `skills` holds pages about skills. */
const holdsDefinitions = (parent: Place, name: string): boolean =>
  DEFINITION_FOLDER.test(name) &&
  !parent.loadsAs &&
  (parent.loaded || parent.own !== undefined || !parent.inManual || name === 'rules');

function homesOf({ homes }: Place, folder: string, isHome: boolean, hasClaude: boolean): readonly string[] {
  const added = [
    hasClaude && join(folder, '.claude'),
    isHome && folder,
    DEFINITION_FOLDER.test(basename(folder)) && dirname(folder),
  ].filter((home): home is string => home !== false && !homes.includes(home));
  return added.length > 0 ? [...added, ...homes] : homes;
}

/** The place of `folder`, a child of `parent`, given what it holds. */
export function enter(parent: Place, folder: string, holds: (name: string) => boolean, isUserFolder: boolean): Place {
  const name = basename(folder);
  const isSkill = holds('SKILL.md');
  const hasManifest = holds('.claude-plugin');
  const own = isUserFolder ? 'user' : ownOf(parent, folder, hasManifest);
  const isHome = own !== undefined && own !== 'manifest';
  const isPart = parent.own === 'plugin' && PLUGIN_PART.test(name);
  return {
    folder,
    homes: homesOf(parent, folder, isHome, holds('.claude')),
    loaded: parent.loaded || own === 'claude' || isUserFolder || isSkill || isPart,
    definitions: holdsDefinitions(parent, name) ? name : parent.definitions,
    inManual: parent.inManual || /^(?:docs?|documentation|website|site)$/.test(name),
    loadsAs: isSkill ? undefined : (parent.loadsAs ?? (parent.own && LOADS_AS.get(name))),
    runs: parent.runs || name === 'hooks' || (name === 'bin' && isPart),
    inSkill: parent.inSkill || isSkill,
    standing: standingOf(parent, name, isHome, isSkill),
    own,
    plugins: hasManifest ? [...parent.plugins, ...pluginsListedIn(folder).map(({ home }) => home)] : parent.plugins,
  };
}
