const names = (list: string): string[] => list.split(' ');

/** Only for suggestions and for noticing upstream changes: many tools are gated, so a name outside it may be valid. */
export const CURRENT_TOOLS: readonly string[] = names(
  'Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit EndConversation EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool ListPlugins ListSkills LSP Monitor NotebookEdit OfferChromeSetup PowerShell Projects propose_skills PushNotification Read ReadMcpResourceDirTool ReadMcpResourceTool ReadNotifications RemoteTrigger ReportFindings ScheduleWakeup SearchPlugins SearchSkills SendFeedback SendMessage SendUserFile SendUserMessage SetGoal ShareOnboardingGuide ShowOnboardingRolePicker Skill SubagentHandback SuggestPluginInstall SuggestSkills TaskCreate TaskGet TaskList TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write',
);

export const TASK_LIST_TOOLS: readonly string[] = names('TaskCreate TaskGet TaskList TaskUpdate');

export const AGENT_PARAMETERS: readonly string[] = names(
  'description prompt subagent_type model effort run_in_background name isolation',
);

export const FORMER_AGENT_PARAMETERS: readonly string[] = names('team_name mode resume max_turns allowed_tools');

export const BUILT_IN_AGENTS: readonly string[] = names(
  'general-purpose Explore Plan Bash claude fork claude-code-guide statusline-setup',
);

export interface FormerTool {
  readonly release: string;
  /** The tool that does its job now. */
  readonly successor?: string;
  /** True if the old name still stands for the successor in calls, lists, rules and matchers. */
  readonly alias?: boolean;
}

export const FORMER_TOOLS = {
  LS: { release: '1.0.100' },
  View: { release: '0.2.126', successor: 'Read' },
  NotebookRead: { release: '1.0.68', successor: 'Read' },
  TodoRead: { release: '1.0.45' },
  MultiEdit: { release: '2.0.0', successor: 'Edit' },
  SlashCommand: { release: '2.0.73', successor: 'Skill' },
  MCPSearch: { release: '2.1.14', successor: 'ToolSearch' },
  KillShell: { release: '2.1.19', successor: 'TaskStop', alias: true },
  KillBash: { release: '2.1.19', successor: 'TaskStop', alias: true },
  Task: { release: '2.1.63', successor: 'Agent', alias: true },
  Teammate: { release: '2.1.178' },
  TeammateTool: { release: '2.1.178' },
  TeamCreate: { release: '2.1.178' },
  TeamDelete: { release: '2.1.178' },
  TaskOutput: { release: '2.1.277' },
  BashOutput: { release: '2.1.277' },
  BashOutputTool: { release: '2.1.277' },
  AgentOutput: { release: '2.1.277' },
  AgentOutputTool: { release: '2.1.277' },
  ListPeers: { release: '2.1.136', successor: 'ListAgents', alias: true },
  Brief: { release: '2.1.72', successor: 'SendUserMessage', alias: true },
  ProposeGoal: { release: '2.1.327', successor: 'SetGoal', alias: true },
  ListMcpResources: { release: '1.0.30', successor: 'ListMcpResourcesTool', alias: true },
  ReadMcpResource: { release: '1.0.30', successor: 'ReadMcpResourceTool', alias: true },
  ReadMcpResourceDir: { release: '2.1.186', successor: 'ReadMcpResourceDirTool', alias: true },
} as const satisfies Record<string, FormerTool>;

export type FormerToolName = keyof typeof FORMER_TOOLS;

export const formerTool = (name: string): FormerTool | undefined =>
  Object.hasOwn(FORMER_TOOLS, name) ? FORMER_TOOLS[name as FormerToolName] : undefined;

/** The tool that a name in a list resolves to today; nothing if it was removed. */
export function resolveTool(name: string): string | undefined {
  const former = formerTool(name);
  if (!former) return name;
  return former.alias ? former.successor : undefined;
}

export const NEVER_IN_SUBAGENTS: readonly string[] = names(
  'AskUserQuestion EndConversation EnterPlanMode ExitPlanMode propose_skills ScheduleWakeup WaitForMcpServers Workflow',
);

/** Teammates keep these; a subagent in the background, which is the default, does not. */
export const LOST_IN_BACKGROUND: readonly string[] = [...TASK_LIST_TOOLS, ...names('CronCreate CronDelete CronList')];

export const AGENT_FIELDS: readonly string[] = names(
  'name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background effort isolation color initialPrompt experimental omitClaudeMd autoCompactWindow observer observerMessage observeSubagents',
);
