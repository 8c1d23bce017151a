/** Each valid `teammateMode`, with the release that brought it. */
export const TEAMMATE_MODES: Readonly<Record<string, string>> = {
  'in-process': '2.1.32',
  auto: '2.1.32',
  tmux: '2.1.32',
  iterm2: '2.1.186',
};

/** Keys that Claude Code no longer reads, with the release that dropped each. */
export const FORMER_SETTINGS = {
  teammateDefaultModel: '2.1.234',
  keybindingFlavor: '2.1.261',
  taskOutputMaxChars: '2.1.277',
  pluginDigests: '2.1.324',
  feedbackDrafts: '2.1.347',
  permissionExplainerEnabled: '2.1.257',
} as const;

export type FormerSettingName = keyof typeof FORMER_SETTINGS;

export interface Setting {
  readonly since: string;
  /** What it does, in a line. */
  readonly does: string;
  /** Each valid value, with the release that brought it where that is later than `since`. */
  readonly values: Readonly<Record<string, string | undefined>>;
  /** The values that project and local settings cannot choose. */
  readonly userOnly?: readonly string[];
  /** An invalid value opens a dialog at start-up. Otherwise it is ignored. */
  readonly warnsAtStart?: boolean;
}

const valuesOf = (...values: string[]): Setting['values'] =>
  Object.fromEntries(values.map((value) => [value, undefined]));

/** The team and subagent keys that Claude Code reads today. */
export const SETTINGS = {
  teammateMode: {
    since: '2.1.32',
    does: 'where teammates appear: in this terminal, or in panes',
    values: TEAMMATE_MODES,
    warnsAtStart: true,
  },
  subagentPromptCacheTtl: {
    since: '2.1.243',
    does: "how long a subagent's prompt stays cached",
    values: valuesOf('5m', '1h'),
  },
  crossSessionInbound: {
    since: '2.1.224',
    does: 'what happens to messages from your other sessions',
    values: valuesOf('accept', 'hold', 'refuse'),
    userOnly: ['accept'],
    warnsAtStart: true,
  },
  dialogExpiry: {
    since: '2.1.224',
    does: 'how long an unanswered dialog waits',
    values: valuesOf('60s', '5m', '10m', 'never'),
    userOnly: ['60s', '5m', '10m', 'never'],
  },
} as const satisfies Record<string, Setting>;

export const SETTINGS_SCHEMA = 'https://json.schemastore.org/claude-code-settings.json';

export const HOOK_EVENTS: readonly string[] =
  'PreToolUse PostToolUse PostToolUseFailure PostToolBatch Notification UserPromptSubmit UserPromptExpansion SessionStart SessionEnd Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact PostCompact PreModelSwitch PostModelSwitch PermissionRequest PermissionDenied Setup TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged FileChanged DirectoryAdded MessageDisplay PreSkillShellCommand'.split(
    ' ',
  );
