import { nearMiss } from '../support/suggest.js';
import { byName, type FormerKey, type FormerName, formerNamesOf, type History, type Records } from './history.js';
import { MODEL_ALIASES } from './models.js';

export interface Variable extends History {
  readonly name: string;
  readonly since: string;
  /** What it does, in a line. */
  readonly does: string;
  readonly takes: 'flag' | 'count' | 'model' | 'text';
}

/** The team and subagent variables that Claude Code reads today. */
export const VARIABLES = {
  teams: {
    name: 'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS',
    since: '2.1.32',
    does: 'turns agent teams on or off; teammates start only in interactive sessions',
    takes: 'flag',
  },
  taskTools: {
    name: 'CLAUDE_CODE_ENABLE_TODO_TOOLS',
    since: '2.1.233',
    does: 'offers the shared task list (TaskCreate, TaskUpdate and others) on current models',
    takes: 'flag',
  },
  subagentModel: {
    name: 'CLAUDE_CODE_SUBAGENT_MODEL',
    since: '2.0.0',
    does: 'the model of subagents and teammates whose call and definition name none',
    takes: 'model',
  },
  forceSubagentModel: {
    name: 'CLAUDE_CODE_SUBAGENT_MODEL_FORCE',
    since: '2.1.257',
    does: 'makes the subagent model win over calls and definitions',
    takes: 'flag',
  },
  maxConcurrent: {
    name: 'CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS',
    since: '2.1.217',
    does: 'how many subagents may run at once; teammates do not count',
    takes: 'count',
  },
  maxDepth: {
    name: 'CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH',
    since: '2.1.217',
    does: 'how deep subagents may nest; 1 means that they cannot spawn',
    takes: 'count',
  },
  fork: {
    name: 'CLAUDE_CODE_FORK_SUBAGENT',
    since: '2.1.117',
    does: 'whether a subagent may be a fork of the conversation',
    takes: 'flag',
  },
  noBackgroundTasks: {
    name: 'CLAUDE_CODE_DISABLE_BACKGROUND_TASKS',
    since: '2.1.4',
    does: 'keeps subagents and Bash commands in the foreground',
    takes: 'flag',
  },
  tasks: {
    name: 'CLAUDE_CODE_ENABLE_TASKS',
    since: '2.1.19',
    does: '0 offers TodoWrite in place of the shared task list',
    takes: 'flag',
  },
  taskListId: {
    name: 'CLAUDE_CODE_TASK_LIST_ID',
    since: '2.1.2',
    does: 'shares one task list between sessions',
    takes: 'text',
  },
  subagentEffort: {
    name: 'CLAUDE_CODE_SUBAGENT_EFFORT',
    since: '2.1.316',
    does: 'the effort level of subagents, but not of teammates',
    takes: 'text',
  },
} as const satisfies Record<string, Variable>;

/** How Claude Code reads a flag: `2` and `enabled` are off. */
export const isOn = (value: unknown): boolean => /^(?:1|true|yes|on)$/i.test(String(value).trim());

export const isOff = (value: unknown): boolean => /^(?:0|false|no|off|null|)$/i.test(String(value).trim());

export const variableNamed = (name: string): Variable | undefined =>
  Object.values(VARIABLES).find((variable) => variable.name === name);

const OTHER_VARIABLES = {
  CLAUDE_CODE_CONNECT_TIMEOUT_MS: { until: '2.1.186', rule: 'unused-variables' },
  CLAUDE_CODE_ENABLE_AUTO_MODE: { until: '2.1.207', rule: 'unused-variables' },
  CLAUDE_CODE_ENABLE_OPUS_4_7_FAST_MODE: { until: '2.1.142', rule: 'unused-variables' },
  CLAUDE_CODE_ENABLE_XAA: { until: '2.1.352', rule: 'unused-variables' },
  CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: { until: '2.1.224' },
  CLAUDE_CODE_OPUS_4_6_FAST_MODE_OVERRIDE: { until: '2.1.160', rule: 'unused-variables' },
  CLAUDE_SUBAGENT_BG_SHELL_MAX_MS: { until: '2.1.260', rule: 'unused-variables' },
  DISABLE_FEEDBACK_COMMAND: {
    formerly: { DISABLE_BUG_COMMAND: '1.0.102' },
    keepsAliases: true,
    rule: 'renamed-variables',
  },
  TASK_MAX_OUTPUT_LENGTH: { until: '2.1.277', rule: 'unused-variables' },
} satisfies Records<History>;

export const VARIABLE_RECORDS: Records<History> = {
  ...Object.fromEntries(Object.values(VARIABLES).map((variable) => [variable.name, variable])),
  ...OTHER_VARIABLES,
};

export type FormerVariable = FormerName;
export type FormerVariableName = FormerKey<typeof OTHER_VARIABLES>;

export const FORMER_VARIABLES = byName<FormerVariableName, History>(formerNamesOf(VARIABLE_RECORDS));

/** Variables that Claude Code does not take from project or local settings. */
export const USER_ONLY_VARIABLE =
  /^(?:CLAUDE_CONFIG_DIR|TMPDIR|TMP|TEMP|OTEL_(?:EXPORTER_\w+|\w+_EXPORTER|LOG_\w+)|ENABLE_BETA_TRACING_DETAILED|BETA_TRACING_ENDPOINT|CLAUDE_CODE_(?:ENHANCED_TELEMETRY_BETA|TMPDIR|DISABLE_ATTACHMENTS|ENABLE_TELEMETRY|SYNC_SKILLS|SYNC_PLUGINS|PROCESS_WRAPPER|PLUGIN_CACHE_DIR|PLUGIN_SEED_DIR))$/;

/** Why Claude Code would not take this as the variable's value, if it would not. A gateway's model may have any name. */
export function invalidValue({ takes }: Variable, value: string): string | undefined {
  if (takes === 'model') {
    const meant = MODEL_ALIASES.includes(value.toLowerCase()) ? undefined : nearMiss(value, MODEL_ALIASES);
    return meant && `it takes ${MODEL_ALIASES.join(', ')} or the name of a model. Did you mean "${meant}"?`;
  }
  if (takes === 'count') return /^[1-9]\d{0,8}$/.test(value) ? undefined : 'it takes a whole number from 1 up.';
  return takes === 'flag' && !isOn(value) && !isOff(value) ? 'it takes 1 or 0.' : undefined;
}
