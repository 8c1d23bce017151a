import { currentNamesOf, type History, type Records } from './history.js';

interface EventRecord extends History {
  /** Its matcher is compared with the name of a tool. */
  readonly matchesTools?: boolean;
  /** Its hooks can refuse something, so a faulty one drops the file. Elsewhere only that hook is lost. */
  readonly isStrict?: boolean;
}

export const EVENT_RECORDS: Records<EventRecord> = {
  PreToolUse: { matchesTools: true, isStrict: true },
  PostToolUse: { matchesTools: true },
  PostToolUseFailure: { matchesTools: true },
  PostToolBatch: {},
  Notification: {},
  UserPromptSubmit: {},
  UserPromptExpansion: {},
  SessionStart: {},
  SessionEnd: {},
  Stop: {},
  StopFailure: {},
  Interrupt: {},
  SubagentStart: {},
  SubagentStop: {},
  PreCompact: {},
  PostCompact: {},
  PreModelSwitch: {},
  PostModelSwitch: {},
  PermissionRequest: { matchesTools: true, isStrict: true },
  PermissionDenied: { matchesTools: true },
  Setup: {},
  TeammateIdle: {},
  TaskCreated: {},
  TaskCompleted: {},
  Elicitation: {},
  ElicitationResult: {},
  ConfigChange: {},
  WorktreeCreate: {},
  WorktreeRemove: {},
  InstructionsLoaded: {},
  CwdChanged: {},
  FileChanged: {},
  DirectoryAdded: {},
  MessageDisplay: {},
  PreSkillShellCommand: { isStrict: true },
};

export const HOOK_EVENTS = currentNamesOf(EVENT_RECORDS);

export const TOOL_EVENTS = currentNamesOf(EVENT_RECORDS, (event) => event.matchesTools);

export const STRICT_EVENTS = currentNamesOf(EVENT_RECORDS, (event) => event.isStrict);

/** Each type of hook, with the member that must hold its text. */
export const HOOK_TYPES: Readonly<Record<string, string>> = {
  command: 'command',
  prompt: 'prompt',
  agent: 'prompt',
  http: 'url',
  mcp_tool: 'tool',
};
