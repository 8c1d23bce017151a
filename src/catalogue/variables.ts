export interface Variable {
  readonly name: string;
  readonly since: string;
  /** What it does, in a line. */
  readonly does: string;
}

/** The team and subagent variables that Claude Code reads today. */
export const VARIABLES = {
  teams: {
    name: 'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS',
    since: '2.1.32',
    does: 'turns agent teams on or off; teammates start only in interactive sessions',
  },
  taskTools: {
    name: 'CLAUDE_CODE_ENABLE_TODO_TOOLS',
    since: '2.1.233',
    does: 'offers the shared task list (TaskCreate and its siblings) on current models',
  },
  subagentModel: {
    name: 'CLAUDE_CODE_SUBAGENT_MODEL',
    since: '2.1.147',
    does: 'the model of subagents and teammates whose call and definition name none',
  },
  forceSubagentModel: {
    name: 'CLAUDE_CODE_SUBAGENT_MODEL_FORCE',
    since: '2.1.257',
    does: 'makes the subagent model win over calls and definitions',
  },
  maxConcurrent: {
    name: 'CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS',
    since: '2.1.217',
    does: 'how many subagents may run at once; teammates do not count',
  },
  maxDepth: {
    name: 'CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH',
    since: '2.1.217',
    does: 'how deep subagents may nest; 1 means that they cannot spawn',
  },
  fork: {
    name: 'CLAUDE_CODE_FORK_SUBAGENT',
    since: '2.1.117',
    does: 'whether a subagent may be a fork of the conversation',
  },
  noBackgroundTasks: {
    name: 'CLAUDE_CODE_DISABLE_BACKGROUND_TASKS',
    since: '2.1.4',
    does: 'keeps subagents and Bash commands in the foreground',
  },
} as const satisfies Record<string, Variable>;

/** How Claude Code reads a flag: `2` and `enabled` are off. */
export const isOn = (value: unknown): boolean => /^(?:1|true|yes|on)$/i.test(String(value).trim());

export interface FormerVariable {
  readonly release: string;
  /** The new name; absent if the variable does nothing any more. */
  readonly successor?: string;
}

export const FORMER_VARIABLES = {
  CLAUDE_CODE_ENABLE_OPUS_4_7_FAST_MODE: { release: '2.1.142' },
  CLAUDE_CODE_OPUS_4_6_FAST_MODE_OVERRIDE: { release: '2.1.160' },
  DISABLE_BUG_COMMAND: { release: '1.0.102', successor: 'DISABLE_FEEDBACK_COMMAND' },
  CLAUDE_CODE_CONNECT_TIMEOUT_MS: { release: '2.1.186' },
  CLAUDE_CODE_ENABLE_AUTO_MODE: { release: '2.1.207' },
  CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: { release: '2.1.224' },
  CLAUDE_SUBAGENT_BG_SHELL_MAX_MS: { release: '2.1.260' },
  TASK_MAX_OUTPUT_LENGTH: { release: '2.1.277' },
} as const satisfies Record<string, FormerVariable>;

export type FormerVariableName = keyof typeof FORMER_VARIABLES;
