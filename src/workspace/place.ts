import { basename, dirname, join } from 'node:path';
import type { Definition } from '../model/document.js';
import { pluginsListedIn } from './manifests.js';

/**
 * What a folder's name says of its files, where nothing shows that Claude Code loads them.
 * - `past`: plans, reports and logs. `tests`: tests and evals.
 * - `sealed`: archives and test data, in which even a `.claude` folder is only a copy.
 * - `hidden`: a dot folder, whose Markdown is some other tool's. `foreign`: another agent's folder.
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
  /** Below `docs`, where a folder named `skills` holds pages about skills. */
  readonly inManual: boolean;
  readonly standing: Standing;
  /** What this very folder is. */
  readonly own?: 'claude' | 'user' | 'plugin' | 'manifest';
  /** The folders that a marketplace above names as plugins. They need no manifest. */
  readonly plugins: readonly string[];
}

export const DEFINITION_FOLDER = /^(?:commands|agents|rules|skills)$/;
const PLUGIN_PART = /^(?:commands|agents|skills|hooks|rules|scripts|bin|workflows|output-styles|references)$/;
const LOADS_AS = new Map<string, Definition>([
  ['agents', 'agent'],
  ['commands', 'command'],
]);
export const OTHER_AGENTS =
  'cursor|opencode|codex|windsurf|cline|roo|qoder|codebuddy|kiro|copilot|antigravity|gemini|qwen';
const BY_NAME: readonly [Standing, RegExp][] = [
  ['foreign', new RegExp(`^\\.?(?:${OTHER_AGENTS})(?:[-_](?:cli|plugin|rules|skills))?$|^\\.factory$`, 'i')],
  [
    'sealed',
    /^[._]*(?:archived?|archives|backups?|fixtures?|testdata|test-data|snapshots)_*$|^old-|(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)|^(?:iteration|eval|run)-\d+/i,
  ],
  ['tests', /^[._]*(?:tests?|e2e|evals?|bench(?:marks?)?)_*$/i],
  [
    'past',
    /^[._]?(?:\d+[-_])?(?:plans?|planning|specs?|reports?|research|adrs?|decisions|changelogs?|changesets?|history|releases|release-notes|retros?(?:pectives)?|post-?mortems?|deprecated|legacy|blog|posts|logs|(?:known-)?(?:issues|bugs)|incidents|findings|investigations?|repros?|outputs?|results|transcripts|audits)$/i,
  ],
  ['hidden', /^\.(?!claude(?:-plugin)?$)/],
];

export const startingPlace = (folder: string): Place => ({
  folder,
  homes: [],
  loaded: false,
  runs: false,
  inSkill: false,
  inManual: false,
  standing: 'current',
  plugins: [],
});

/** Ownership comes before names: `commands/backup/` and `apps/reports/.claude/` load like any other. */
function standingOf(parent: Place, name: string, isHome: boolean, isSkill: boolean): Standing {
  const { standing, definitions, inSkill } = parent;
  if (standing === 'foreign' || standing === 'sealed')
    return isHome && name === '.claude' && standing === 'foreign' ? 'current' : standing;
  // A project below a folder of tests is their data.
  if (standing === 'tests')
    return name === '.claude' && BY_NAME[2]?.[1].test(basename(parent.folder)) ? 'current' : standing;
  const named = BY_NAME.find(([, pattern]) => pattern.test(name))?.[0];
  if (isHome || name === 'claude') return named === 'foreign' && name[0] === '.' ? named : 'current';
  if (standing === 'hidden') return named === 'sealed' || named === 'foreign' ? named : standing;
  if (isSkill || (definitions && definitions !== 'skills' && !inSkill && (parent.loaded || named !== 'foreign')))
    return standing === 'past' && !isSkill ? standing : 'current';
  if (inSkill && named === 'past') return /^outputs?$/.test(name) ? named : standing;
  return named && !(named === 'foreign' && parent.loaded) ? named : standing;
}

/** The place of `folder`, a child of `parent`, given what it holds. */
export function enter(parent: Place, folder: string, holds: (name: string) => boolean, isUserFolder: boolean): Place {
  const name = basename(folder);
  const isSkill = holds('SKILL.md');
  const hasManifest = holds('.claude-plugin');
  const isPlugin = hasManifest || parent.plugins.includes(folder);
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
    definitions:
      isDefinitions && !parent.loadsAs && (parent.loaded || parent.own || !parent.inManual || name === 'rules')
        ? name
        : parent.definitions,
    inManual: parent.inManual || /^(?:docs?|documentation|website|site)$/.test(name),
    loadsAs: isSkill ? undefined : (parent.loadsAs ?? (parent.own ? LOADS_AS.get(name) : undefined)),
    runs: parent.runs || name === 'hooks' || (name === 'bin' && parent.own === 'plugin'),
    inSkill: parent.inSkill || isSkill,
    standing: standingOf(parent, name, isClaude || isPlugin, isSkill),
    own: isClaude ? claudeOwn : isPlugin ? 'plugin' : pluginOwn,
    plugins: hasManifest ? [...parent.plugins, ...pluginsListedIn(folder).map(({ home }) => home)] : parent.plugins,
  };
}
