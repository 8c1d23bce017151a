import { basename } from 'node:path';
import type { Kind, Role, Scope } from '../model/document.js';
import type { Place } from './place.js';

export const MEMORY_FILE = /^(?:CLAUDE(?:\.local)?|AGENTS)\.md$/;
const LOG_FILE = /^(?:change-?log|changes|history|release[-_]?notes|releases|news)(?:[._-][\w-]+)?\.\w+$/i;
const DATED_FILE =
  /(?<!\d)20\d\d-?(?:0[1-9]|1[0-2])-?[0-3]\d(?!\d)|^adr-\d|^(?:migration|implementation)[-_]plan|\.report\./i;
const REPORT_NAME = /(?:^|[-_])(?:comparison|evaluation|retrospective|postmortem)(?:[-_.])/i;
const DATED_HEAD = /^\W*(?:Date|Created|Written|作成日|調査日|日付|작성일|日期)\W{1,6}20\d\d/im;
const TEST_FILE = /\.(?:test|spec)\.\w+$|^test_.*\.py$|_test\.\w+$/;
const FOR_PEOPLE = /(?:^|[-_])(?:readme|contributing|license)\b/i;
const CLAUDE_CONTENT =
  /Claude Code|CLAUDE_CODE_|\.claude\/|subagent_type|SendMessage|teammate(?:Mode|-mode|DefaultModel)|allowed-tools:|\b(?:Task|Agent)[`*]{0,2} ?(?:tool|ツール|도구|工具)|[Ss]ubagent spawn limit|\b(?:Task|Agent|Teammate|TeamCreate)\([^)]{0,200}(?:team_name|operation)/;
const SPAWN_WORDS = /sub-?agent|teammate|サブエージェント|チームメイト|서브 ?에이전트|팀원|子代理|子智能体|队友/i;
const COMMAND_SHAPE = /^---\r?\n(?:.*\r?\n){0,30}?(?:allowed-tools|argument-hint|tools):|\$ARGUMENTS/;
const CLAUDE_SETTINGS =
  /CLAUDE_CODE_|claude-code-settings|"teammate[A-Z]|"(?:Pre|Post)ToolUse"|"permissions"\s*:\s*\{\s*"(?:allow|deny|ask|defaultMode)"/;
const HOOK_SCRIPT = /tool_name|tool_input|hook_event_name|teammate_name/;

const hasClaudeContent = (text: string): boolean =>
  CLAUDE_CONTENT.test(text) ||
  (/Team(?:Create|Delete)|\b200\b/.test(text) && SPAWN_WORDS.test(text)) ||
  (text.includes('TeamCreate') && text.includes('TeamDelete') && /\bspawn|\bagents\b/i.test(text));

/** Changelogs, dated plans, archives and test data describe the past, rightly. */
export function isPastFile(place: Place, name: string): boolean {
  if (place.past || (TEST_FILE.test(name) && !name.endsWith('.md'))) return true;
  const isDefinition = place.definitions && !place.inSkill;
  return DATED_FILE.test(name) || (LOG_FILE.test(name) && (!isDefinition || name.startsWith('CHANGELOG')));
}

export function scopeOf(place: Place, name: string): Scope | undefined {
  if (name !== 'settings.json' && name !== 'settings.local.json') return undefined;
  if (place.own === 'claude') return name === 'settings.json' ? 'project' : 'local';
  if (place.own === 'user') return 'user';
  return place.own === 'plugin' && name === 'settings.json' ? 'plugin' : undefined;
}

/** Whether Claude Code reads this file, as far as its position tells. */
export function isLoadedFile(place: Place, name: string, kind: Kind): boolean {
  if (kind === 'settings') return scopeOf(place, name) !== undefined;
  if (kind === 'hooks') return place.own === 'manifest' || (place.loaded && basename(place.folder) === 'hooks');
  if (kind === 'markdown') return MEMORY_FILE.test(name) || (place.loaded && !FOR_PEOPLE.test(name));
  return place.loaded && (kind === 'shell' || kind === 'python' || kind === 'script');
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
    const isClaudes = CLAUDE_SETTINGS.test(text) && !/^\.(?!claude)/.test(basename(place.folder));
    if (!isClaudes) return { kind: 'text', role: 'other' };
    return { kind, role: /^(?:settings(?:\.local)?|hooks)\.json$/.test(name) ? 'live' : 'doc' };
  }
  if (kind !== 'markdown') return { kind, role: place.hooks && HOOK_SCRIPT.test(text) ? 'live' : 'other' };
  const isCommand = COMMAND_SHAPE.test(text);
  if (!hasClaudeContent(text) && !((place.definitions || looseFolder) && isCommand)) return { kind, role: 'other' };
  if ((place.definitions || looseFolder) && !FOR_PEOPLE.test(name)) return { kind, role: 'live' };
  return { kind, role: REPORT_NAME.test(name) || DATED_HEAD.test(text.slice(0, 600)) ? 'past' : 'doc' };
}

const PROJECT_MARKER =
  /^(?:\.git|\.claude|\.claude-plugin|package\.json|pyproject\.toml|go\.mod|Cargo\.toml|CLAUDE\.md|LICENSE)$/;

export const isLooseFolder = (folder: string, names: readonly string[]): boolean =>
  !/^(?:docs?|documentation|guides?|wiki|notes|tutorials?)$/i.test(basename(folder)) &&
  !names.some((name) => PROJECT_MARKER.test(name));
