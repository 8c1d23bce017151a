import { basename } from 'node:path';
import type { Definition, Kind, Role, Scope } from '../model/document.js';
import { anyWordOf } from '../prose/language.js';
import { oncePerText } from '../support/once.js';
import { OTHER_AGENTS, type Place } from './place.js';

export const MEMORY_FILE = /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/;
export const FOR_PEOPLE = /(?:^|[-_])(?:readme|contributing|license)\b/i;
const LOG_FILE = /^(?:change-?log|changes|history|release[-_]?notes|releases|news)(?:[._-][\w-]+)?\.\w+$/i;
const DATED_FILE = /(?<!\d)20\d\d-?(?:0[1-9]|1[0-2])-?[0-3]\d(?!\d)|^adr-\d|^v?\d+\.\d+\.\d+\.md$|\.report\./i;
/** What `finish --exchange` writes and reads. */
const EXCHANGED = /^[\da-f]{16}\.(?:md|json)$/;
const RECORD_NAME =
  /(?:^|[-_])(?:comparison|evaluation|retrospective|post-?mortem|findings|research|incidents?|investigation|repro|report|results|summary|log|journal|(?:migration|implementation|execution)[-_]plan)(?:[-_.])/i;
const ABOUT_OTHER_AGENT = new RegExp(`^(?:${OTHER_AGENTS})[-_.]`, 'i');
const TEST_FILE = /\.(?:test|spec)\.(?!md$)\w+$|^test[-_].*\.(?:py|sh|json)$|^evals?\.json$|_test\.(?!md$)\w+$/;
const CLAUDE_CONTENT =
  /Claude Code|CLAUDE_CODE_|\.claude\/|subagent_type|SendMessage|teammate(?:Mode|-mode|DefaultModel)|allowed-tools:|Subagent spawn limit|\b(?:Task|Agent|Teammate|TeamCreate)\([^)]{0,200}(?:team_name|operation)/;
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

const hasClaudeContent = (text: string): boolean =>
  CLAUDE_CONTENT.test(text) ||
  (/\b(?:Task|Agent)\b/.test(text) && around('\\b(?:Task|Agent)[`*]{0,2} ?TOOL(?![a-z]{2})').test(text)) ||
  (/Team(?:Create|Delete)|\b200\b|２００/.test(text) && anyWordOf('SUBAGENT').test(text)) ||
  (text.includes('TeamCreate') && text.includes('TeamDelete') && around('\\bagents\\b|SPAWN').test(text));

/** A dated head, dated entries or the steps that reproduce a fault. */
const isRecord = (name: string, text: string): boolean =>
  RECORD_NAME.test(name) ||
  around('^\\W*DATE\\W{1,6}20\\d\\d|^#+ \\W*(?:20\\d\\d-\\d\\d-\\d\\d|REPRO\\s*$)').test(text);

/** Any name loads below `agents/`, `commands/` and `rules/`; only a README or a CHANGELOG there is meant for people. */
const isDefinition = (place: Place, name: string): boolean =>
  place.definitions !== undefined && !place.inSkill && !/^(?:README|CHANGELOG|CONTRIBUTING|LICENSE)\b/.test(name);

/** Why a file gets no findings unless something loads it. */
export function exclusionOf(
  place: Place,
  name: string,
  kind: Kind | undefined,
): 'past' | 'test' | 'foreign' | undefined {
  const { standing } = place;
  if (standing === 'foreign' || (standing === 'hidden' && kind === 'markdown' && name !== 'CLAUDE.md'))
    return 'foreign';
  if (MEMORY_FILE.test(name) && (standing !== 'tests' || /^(?:tests?|e2e)$/.test(basename(place.folder))))
    return undefined;
  if (EXCHANGED.test(name)) return 'past';
  if (standing === 'tests' || TEST_FILE.test(name)) return 'test';
  if (standing === 'past') return kind === 'markdown' || place.loaded ? 'past' : undefined;
  return !isDefinition(place, name) && (DATED_FILE.test(name) || LOG_FILE.test(name)) ? 'past' : undefined;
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
export const isTeamConfig = (place: Place, name: string): boolean => name === 'teams.json' && place.loaded;

/** Whether Claude Code reads this file, as far as its position tells. */
export function isLoadedFile(place: Place, name: string, kind: Kind): boolean {
  if (kind === 'settings') return scopeOf(place, name) !== undefined;
  if (kind === 'hooks') return place.own === 'manifest' || (place.loaded && basename(place.folder) === 'hooks');
  if (kind === 'markdown')
    return MEMORY_FILE.test(name) || (place.loaded && (isDefinition(place, name) || !FOR_PEOPLE.test(name)));
  if (kind === 'yaml' || kind === 'text') return place.inSkill || isTeamConfig(place, name);
  return place.loaded && kind !== 'package';
}

/** `looseFolder`: the file lies in a folder that was given as the path and is no project, so it holds commands or skills. */
export function classify(
  place: Place,
  name: string,
  kind: Kind,
  text: string,
  looseFolder: boolean,
): { kind: Kind; role: Role | 'past' } {
  if (isLoadedFile(place, name, kind)) return { kind, role: 'live' };
  if (kind === 'settings' || kind === 'hooks') {
    const isClaudes = CLAUDE_SETTINGS.test(text) && place.standing !== 'hidden';
    if (!isClaudes) return { kind: 'text', role: 'other' };
    const isInPlace =
      name === 'hooks.json'
        ? /^(?:hooks|\.claude)$/.test(basename(place.folder))
        : /^settings(?:\.local)?\.json$/.test(name);
    return { kind, role: isInPlace ? 'live' : 'doc' };
  }
  if (kind !== 'markdown') return { kind, role: place.runs && HOOK_SCRIPT.test(text) ? 'live' : 'other' };
  const mayBeDefinition = isDefinition(place, name) || (looseFolder && !FOR_PEOPLE.test(name));
  if (!hasClaudeContent(text) && !(mayBeDefinition && COMMAND_SHAPE.test(text))) return { kind, role: 'other' };
  if (mayBeDefinition) return { kind, role: 'live' };
  return { kind, role: isRecord(name, text) || ABOUT_OTHER_AGENT.test(name) ? 'past' : 'doc' };
}

const PROJECT_MARKER =
  /^(?:\.git|\.claude|\.claude-plugin|package\.json|pyproject\.toml|go\.mod|Cargo\.toml|CLAUDE\.md|LICENSE)$/;

export const isLooseFolder = (folder: string, names: readonly string[]): boolean =>
  !/^(?:docs?|documentation|guides?|wiki|notes|tutorials?)$/i.test(basename(folder)) &&
  !names.some((name) => PROJECT_MARKER.test(name));
