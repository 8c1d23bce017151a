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
  PostToolUseFailure: { since: '2.0.56', matchesTools: true },
  PostToolBatch: { since: '2.1.118' },
  Notification: {},
  UserPromptSubmit: { since: '1.0.54' },
  UserPromptExpansion: { since: '2.1.116' },
  SessionStart: { since: '1.0.62' },
  SessionEnd: { since: '1.0.85' },
  Stop: {},
  StopFailure: { since: '2.1.78' },
  Interrupt: { since: '2.1.335' },
  SubagentStart: { since: '2.0.43' },
  SubagentStop: { since: '1.0.41' },
  PreCompact: { since: '1.0.48' },
  PostCompact: { since: '2.1.76' },
  PreModelSwitch: { since: '2.1.251' },
  PostModelSwitch: { since: '2.1.251' },
  PermissionRequest: { since: '2.0.45', matchesTools: true, isStrict: true },
  PermissionDenied: { since: '2.1.89', matchesTools: true },
  Setup: { since: '2.1.10' },
  TeammateIdle: { since: '2.1.33' },
  TaskCreated: { since: '2.1.84' },
  TaskCompleted: { since: '2.1.33' },
  Elicitation: { since: '2.1.76' },
  ElicitationResult: { since: '2.1.76' },
  ConfigChange: { since: '2.1.49' },
  WorktreeCreate: { since: '2.1.50' },
  WorktreeRemove: { since: '2.1.50' },
  InstructionsLoaded: { since: '2.1.69' },
  CwdChanged: { since: '2.1.83' },
  FileChanged: { since: '2.1.83' },
  DirectoryAdded: { since: '2.1.219' },
  MessageDisplay: { since: '2.1.152' },
  PreSkillShellCommand: { since: '2.1.332', isStrict: true },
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

/** The members and types of a hook that came later than hooks did. */
export const HOOK_FORMS: Records<History> = {
  if: { since: '2.1.85' },
  args: { since: '2.1.139' },
  'type: http': { since: '2.1.63' },
  'type: mcp_tool': { since: '2.1.118' },
};
