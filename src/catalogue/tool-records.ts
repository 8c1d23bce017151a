import type { History, Records } from './history.js';

export interface ParameterRecord extends History {
  /** The values whose loss changes behaviour. Removing one needs review. */
  readonly mattered?: RegExp;
}

export interface ToolRecord extends History {
  /** Those that a rule needs. A tool whose name is one word has its calls read only if it lists some. */
  readonly parameters?: Records<ParameterRecord>;
  /** Who does not get it: any subagent or in-process teammate, or only a subagent in the background. */
  readonly withheld?: 'subagents' | 'background';
  readonly isKeptInPlanMode?: boolean;
  readonly spawns?: boolean;
  readonly tracks?: 'tasks' | 'todos';
  /** Turns what stood in brackets after a former name into today's form. */
  readonly convertSpecifier?: (specifier: string) => string;
}

/** Many tools are gated, so a name that is not here may be valid. */
export const TOOL_RECORDS = {
  Agent: {
    formerly: { Task: '2.1.63' },
    keepsAliases: true,
    spawns: true,
    parameters: {
      description: {},
      prompt: {},
      subagent_type: {},
      model: {},
      effort: { since: '2.1.292' },
      run_in_background: {},
      name: {},
      isolation: {},
      team_name: { until: '2.1.178' },
      mode: { until: '2.1.212' },
      resume: { until: '2.1.77' },
      max_turns: { until: '2.1.69' },
      allowed_tools: { until: '2.1.32' },
    },
  },
  Artifact: {},
  AskUserQuestion: { withheld: 'subagents' },
  Bash: {},
  ClaudeDesign: {},
  CronCreate: { withheld: 'background' },
  CronDelete: { withheld: 'background' },
  CronList: { withheld: 'background' },
  Edit: { formerly: { MultiEdit: '2.0.0' }, rule: 'multi-edit' },
  EndConversation: { since: '2.1.214', withheld: 'subagents' },
  EnterPlanMode: { withheld: 'subagents' },
  EnterWorktree: {},
  ExitPlanMode: {
    withheld: 'subagents',
    isKeptInPlanMode: true,
    parameters: {
      allowedPrompts: {
        until: '2.1.205',
        rule: 'allowed-prompts',
        advice: 'Leaving plan mode approves nothing in advance; permission rules do.',
      },
    },
  },
  ExitWorktree: { since: '2.1.72' },
  Glob: {},
  Grep: {},
  ListAgents: { formerly: { ListPeers: '2.1.136' }, keepsAliases: true, rule: 'tool-aliases' },
  ListMcpResourcesTool: { formerly: { ListMcpResources: '1.0.30' }, keepsAliases: true, rule: 'tool-aliases' },
  ListPlugins: {},
  ListSkills: {},
  LS: { until: '1.0.100', rule: 'read-tools' },
  LSP: { since: '2.0.74' },
  Monitor: {
    since: '2.1.98',
    parameters: {
      persistent: {
        until: '2.1.271',
        rule: 'monitor-persistent',
        mattered: /^(?!false$)/i,
        advice: 'A monitor expires, by default after 5 minutes, and must then be started again.',
      },
    },
  },
  NotebookEdit: {},
  OfferChromeSetup: {},
  PowerShell: {},
  Projects: {},
  propose_skills: { withheld: 'subagents' },
  PushNotification: {},
  Read: { formerly: { View: '0.2.126', NotebookRead: '1.0.68' }, rule: 'read-tools' },
  ReadMcpResourceDirTool: { formerly: { ReadMcpResourceDir: '2.1.186' }, keepsAliases: true, rule: 'tool-aliases' },
  ReadMcpResourceTool: { formerly: { ReadMcpResource: '1.0.30' }, keepsAliases: true, rule: 'tool-aliases' },
  ReadNotifications: {},
  RemoteTrigger: {},
  ReportFindings: {},
  ScheduleWakeup: { withheld: 'subagents' },
  SearchPlugins: {},
  SearchSkills: {},
  SendFeedback: {},
  SendMessage: { parameters: { to: { since: '2.1.75' } } },
  SendUserFile: {},
  SendUserMessage: { formerly: { Brief: '2.1.72' }, keepsAliases: true, rule: 'tool-aliases' },
  SetGoal: { formerly: { ProposeGoal: '2.1.327' }, keepsAliases: true, rule: 'tool-aliases' },
  ShareOnboardingGuide: {},
  ShowOnboardingRolePicker: {},
  Skill: {
    formerly: { SlashCommand: '2.0.73' },
    rule: 'slash-command',
    advice: 'Use the Skill tool.',
    convertSpecifier: (command) => command.replace(/^\//, ''),
  },
  SubagentHandback: {},
  SuggestPluginInstall: {},
  SuggestSkills: {},
  TaskCreate: { since: '2.1.16', withheld: 'background', tracks: 'tasks' },
  TaskGet: { since: '2.1.16', withheld: 'background', tracks: 'tasks' },
  TaskList: { since: '2.1.16', withheld: 'background', tracks: 'tasks' },
  TaskOutput: {
    until: '2.1.277',
    formerly: { BashOutput: '2.0.64', BashOutputTool: '2.0.64', AgentOutput: '2.0.64', AgentOutputTool: '2.0.64' },
    rule: 'task-output',
    advice: "Wait for the task's notification, then Read its output file.",
  },
  TaskStop: {
    formerly: { KillShell: '2.1.19', KillBash: '2.1.19' },
    keepsAliases: true,
    rule: 'kill-shell',
    parameters: { task_id: { formerly: { shell_id: '2.1.19' } } },
  },
  TaskUpdate: { since: '2.1.16', withheld: 'background', tracks: 'tasks' },
  TeamCreate: { until: '2.1.178' },
  TeamDelete: { until: '2.1.178' },
  Teammate: { until: '2.1.178', parameters: { operation: {} } },
  TeammateTool: { until: '2.1.178' },
  TodoRead: { until: '1.0.45', rule: 'read-tools' },
  TodoWrite: { tracks: 'todos' },
  ToolSearch: { since: '2.1.14', formerly: { MCPSearch: '2.1.14' }, rule: 'mcp-search' },
  WaitForMcpServers: { withheld: 'subagents' },
  WebFetch: {},
  WebSearch: {},
  Workflow: { withheld: 'subagents' },
  Write: {},
} satisfies Records<ToolRecord>;
