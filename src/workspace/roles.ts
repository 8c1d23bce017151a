import { basename } from 'node:path';
import { FORMER_AGENT_PARAMETERS, FORMER_TOOLS } from '../catalogue/tools.js';
import type { Definition, Document, Kind, Role, Scope } from '../model/document.js';
import { anyWordOf } from '../prose/language.js';
import { oncePerText } from '../support/once.js';
import { DATE, OTHER_AGENTS, type Place } from './place.js';

export const MEMORY_FILE = /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/;
export const FOR_PEOPLE = /(?:^|[-_])(?:readme|contributing|license)\b/i;
const LOG_FILE = /^(?:change-?log|changes|history|release[-_]?notes|releases|news)(?:[._-][\w-]+)?\.\w+$/i;
const NUMBERED_RECORD = /^adr-\d|^v?\d+\.\d+\.\d+\.md$|\.report\./i;
const RECORD_NAME =
  /(?:^|[-_])(?:comparison|evaluation|retrospective|post-?mortem|findings|research|incidents?|investigation|repro|report|results|summary|log|journal|(?:migration|implementation|execution)[-_]plan)(?:[-_.])/i;
const ABOUT_OTHER_AGENT = new RegExp(`^(?:${OTHER_AGENTS})[-_.]`, 'i');
const TEST_FILE = /\.(?:test|spec)\.(?!md$)\w+$|^test[-_].*\.(?:py|sh|json)$|^evals?\.json$|_test\.(?!md$)\w+$/;
const CLAUDE_CONTENT =
  /Claude Code|CLAUDE_CODE_|\.claude\/|subagent_type|SendMessage|teammate(?:Mode|-mode|DefaultModel)|allowed-tools:|Subagent spawn limit/;
const FORMER_NAMES = Object.keys(FORMER_TOOLS);
/** Only names that cannot be plain words. */
const FORMER_NAME = new RegExp(FORMER_NAMES.filter((name) => /.[A-Z][a-z]/.test(name)).join('|'), 'g');
const FORMER_CALL = new RegExp(
  `\\b(?:Agent|${FORMER_NAMES.join('|')})\\([^)]{0,200}(?:operation|${FORMER_AGENT_PARAMETERS.filter((name) => name.includes('_')).join('|')})`,
);
/** The head of a page that was saved from the web. A skill's own summary may name its source too. */
const SAVED_PAGE = /^.{0,600}(?:Skip to (?:main )?content|documentation index at)/is;
const NAMES_SOURCE = /^.{0,600}\b(?:source|url|original|from)\W{1,8}https:\/\/\w+\.(?:claude|anthropic)\.com/is;
const COMMAND_SHAPE = /^---\r?\n(?:.*\r?\n){0,30}?(?:allowed-tools|argument-hint|tools):|\$ARGUMENTS/;
const CLAUDE_SETTINGS =
  /CLAUDE_CODE_|claude-code-settings|"teammate[A-Z]|"(?:Pre|Post)ToolUse"|"permissions"\s*:\s*\{\s*"(?:allow|deny|ask|defaultMode)"/;
const HOOK_SCRIPT = /tool_name|tool_input|hook_event_name|teammate_name/;

/** A pattern around the words of a class, in every language: `CLASS` stands for them. */
const around = oncePerText(
  (pattern) =>
    new RegExp(
      pattern.replace(/[A-Z]{4,}/g, (name) => `(?:${anyWordOf(name).source})`),
      'im',
    ),
);

function hasClaudeContent(text: string): boolean {
  if (CLAUDE_CONTENT.test(text) || FORMER_CALL.test(text)) return true;
  if (/\b(?:Task|Agent)\b/.test(text) && around('\\b(?:Task|Agent)[`*]{0,2} ?TOOL(?![a-z]{2})').test(text)) return true;
  // One such name may be the application's own class.
  const formerNames = new Set(text.match(FORMER_NAME)).size;
  if (formerNames > 1 && around('\\bagents\\b|SPAWN').test(text)) return true;
  return (formerNames > 0 || /\b200\b|２００/.test(text)) && anyWordOf('SUBAGENT').test(text);
}

/** A dated head, dated entries, the steps that reproduce a fault, a slide deck or a published article. */
const isRecord = (name: string, text: string): boolean =>
  RECORD_NAME.test(name) ||
  NAMES_SOURCE.test(text) ||
  around('^\\W*DATE\\W{1,6}20\\d\\d|^#+ \\W*(?:20\\d\\d-\\d\\d-\\d\\d|REPRO\\s*$)|^(?:marp|published): true').test(
    text,
  );

/** Any name loads below `agents/`, `commands/` and `rules/`; only a README or a CHANGELOG there is meant for people. */
const isDefinition = (place: Place, name: string): boolean =>
  place.definitions !== undefined && !place.inSkill && !/^(?:README|CHANGELOG|CONTRIBUTING|LICENSE)\b/.test(name);

/** Tests and other agents' files get no findings, unless something loads them. */
export function isBystander({ standing, folder }: Place, name: string, kind?: Kind): boolean {
  if (standing === 'hidden' && kind === 'markdown') return name !== 'CLAUDE.md';
  if (standing === 'tests') return !(MEMORY_FILE.test(name) && /^(?:tests?|e2e)$/.test(basename(folder)));
  return standing === 'foreign' || TEST_FILE.test(name);
}

export function isHistory(place: Place, name: string, kind?: Kind): boolean {
  // A skill's `news.md` or `history.md` is its subject, not its log.
  if (MEMORY_FILE.test(name) || (place.inSkill && /^(?:news|history|changes)\.md$/.test(name))) return false;
  if (place.standing === 'past') return kind === 'markdown' || place.loaded;
  return !isDefinition(place, name) && [DATE, NUMBERED_RECORD, LOG_FILE].some((form) => form.test(name));
}

export function scopeOf(place: Place, name: string): Scope | undefined {
  if (name === 'managed-settings.json' || basename(place.folder) === 'managed-settings.d') return 'managed';
  if (name !== 'settings.json' && name !== 'settings.local.json') return undefined;
  if (place.own === 'claude') return name === 'settings.json' ? 'project' : 'local';
  if (place.own === 'user') return 'user';
  return place.own === 'plugin' && name === 'settings.json' ? 'plugin' : undefined;
}

export function definitionOf(place: Place, name: string): Definition | undefined {
  if (name === 'SKILL.md') return 'skill';
  return name.endsWith('.md') && !MEMORY_FILE.test(name) && isDefinition(place, name) ? place.loadsAs : undefined;
}

/** Claude Code does not read it, but its author expects so. */
const isTeamConfig = (place: Place, name: string): boolean => name === 'teams.json' && place.loaded;

/** Whether a file is looked at even if it holds no trigger. */
export const isAlwaysRead = (place: Place, name: string, kind?: Kind): boolean =>
  kind === 'settings' ||
  kind === 'hooks' ||
  place.loadsAs === 'agent' ||
  MEMORY_FILE.test(name) ||
  isTeamConfig(place, name);

/** Whether Claude Code reads this file, as far as its position tells. */
export function isLoadedFile(place: Place, name: string, kind: Kind): boolean {
  if (kind === 'settings') return scopeOf(place, name) !== undefined;
  if (name === '.mcp.json') return !place.inManual && !place.loaded && place.standing === 'current';
  if (kind === 'hooks') return place.own === 'manifest' || (place.loaded && basename(place.folder) === 'hooks');
  if (kind === 'markdown')
    return MEMORY_FILE.test(name) || (place.loaded && (isDefinition(place, name) || !FOR_PEOPLE.test(name)));
  if (kind === 'yaml' || kind === 'text') return place.inSkill || isTeamConfig(place, name);
  return place.loaded && kind !== 'package';
}

function roleOfJson(place: Place, name: string, text: string): Role {
  if (!CLAUDE_SETTINGS.test(text) || place.standing === 'hidden') return 'other';
  return /^(?:hooks|\.claude)\/hooks\.json$|\/settings(?:\.local)?\.json$/.test(`${basename(place.folder)}/${name}`)
    ? 'live'
    : 'doc';
}

function roleOfMarkdown(place: Place, name: string, text: string, looseFolder: boolean): Role | undefined {
  const mayBeDefinition = isDefinition(place, name) || (looseFolder && !FOR_PEOPLE.test(name));
  if (mayBeDefinition) return hasClaudeContent(text) || COMMAND_SHAPE.test(text) ? 'live' : 'other';
  if (!hasClaudeContent(text)) return 'other';
  return isRecord(name, text) || ABOUT_OTHER_AGENT.test(name) ? undefined : 'doc';
}

/** Nothing for history. `looseFolder`: it lies in a folder that was given as the path and is no project. */
export function roleOf(place: Place, name: string, doc: Document, looseFolder: boolean): Role | undefined {
  const { kind, text } = doc;
  if (kind === 'markdown' && !doc.definition && SAVED_PAGE.test(text)) return undefined;
  if (isLoadedFile(place, name, kind)) return 'live';
  if (kind === 'settings' || kind === 'hooks') return roleOfJson(place, name, text);
  if (kind === 'markdown') return roleOfMarkdown(place, name, text, looseFolder);
  return place.runs && HOOK_SCRIPT.test(text) ? 'live' : 'other';
}

const PROJECT_MARKER =
  /^(?:\.git|\.claude|\.claude-plugin|package\.json|pyproject\.toml|go\.mod|Cargo\.toml|CLAUDE\.md|LICENSE)$/;

export const isLooseFolder = (folder: string, names: readonly string[]): boolean =>
  !/^(?:docs?|documentation|guides?|wiki|notes|tutorials?)$/i.test(basename(folder)) &&
  !names.some((name) => PROJECT_MARKER.test(name));
