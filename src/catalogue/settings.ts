import { once } from '../support/once.js';
import { byName, type FormerKey, formerNamesOf, type History, type Records } from './history.js';
import { PLAIN_SETTINGS } from './plain-settings.js';

/** Each valid `teammateMode`, with the release that brought it. */
export const TEAMMATE_MODES: Readonly<Record<string, string>> = {
  'in-process': '2.1.32',
  auto: '2.1.32',
  tmux: '2.1.32',
  iterm2: '2.1.186',
};

/** A setting that `init` offers. */
export interface OfferedSetting extends History {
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

const valuesOf = (...values: string[]): OfferedSetting['values'] =>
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
    since: '2.1.242',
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
} as const satisfies Record<string, OfferedSetting>;

export const SETTINGS_SCHEMA = 'https://json.schemastore.org/claude-code-settings.json';

export interface SettingRecord extends History {
  /** Any other JSON type makes Claude Code drop the whole file. It is the SDK's, widened where the release takes more. */
  readonly type?: string;
  /** Any other text drops the file too. */
  readonly oneOf?: string;
}

/** By the path of the key. */
const RECORDS = {
  ...SETTINGS,
  autoMemoryDirectory: { type: 'string', since: '2.1.74' },
  disableSkillShellExecution: { type: 'boolean or null', since: '2.1.91' },
  fallbackModel: { type: 'array', since: '2.1.166' },
  includeGitInstructions: { type: 'boolean', since: '2.1.69' },
  modelOverrides: { type: 'object', since: '2.1.73' },
  plansDirectory: { type: 'string', since: '2.1.9' },
  attribution: { type: 'boolean or object', formerly: { includeCoAuthoredBy: '2.0.62' }, keepsAliases: true },
  autoUpdatesChannel: { type: 'string', oneOf: 'latest stable rc' },
  daemonColdStart: { type: 'string', oneOf: 'transient ask' },
  defaultShell: { type: 'string', oneOf: 'bash powershell' },
  defaultView: { type: 'string', oneOf: 'chat transcript' },
  disableAutoMode: { type: 'string or null', oneOf: 'disable' },
  disableDeepLinkRegistration: { type: 'boolean or string or null', oneOf: 'disable' },
  enableArtifact: { type: 'boolean or null', formerly: { disableArtifact: '2.1.242' }, keepsAliases: true },
  feedbackDrafts: { type: 'string or null', oneOf: 'notify quiet off', until: '2.1.347', rule: 'unused-settings' },
  keybindingFlavor: { until: '2.1.261', rule: 'unused-settings' },
  managedSourcesBehavior: { type: 'string', oneOf: 'first-wins merge' },
  parentSettingsBehavior: { type: 'string', oneOf: 'first-wins merge' },
  permissionExplainerEnabled: { until: '2.1.257', rule: 'unused-settings' },
  'permissions.defaultMode': {
    type: 'string',
    oneOf: 'acceptEdits auto bypassPermissions default dontAsk plan manual',
  },
  'permissions.disableAutoMode': { type: 'string', oneOf: 'disable' },
  'permissions.disableBypassPermissionsMode': { type: 'string', oneOf: 'disable' },
  pluginDigests: { until: '2.1.324', rule: 'unused-settings' },
  skillListingMaxDescChars: {
    type: 'number',
    formerly: { maxSkillDescriptionChars: '2.1.105' },
    rule: 'skill-description-limit',
  },
  'statusLine.type': { type: 'string', oneOf: 'command' },
  taskOutputMaxChars: { until: '2.1.277', rule: 'unused-settings' },
  teammateDefaultModel: { until: '2.1.234' },
  tui: { type: 'string', oneOf: 'default fullscreen' },
  'voice.enabled': { formerly: { voiceEnabled: '2.1.92' }, keepsAliases: true, rule: 'voice-enabled' },
  workflowSizeGuideline: { type: 'string', oneOf: 'unrestricted small medium large' },
  xaaIdp: { until: '2.1.352', rule: 'unused-settings' },
} satisfies Records<SettingRecord>;

export const settingRecords = once((): ReadonlyMap<string, SettingRecord> => {
  const plain = Object.entries(PLAIN_SETTINGS).flatMap(([type, keys]) =>
    keys
      .trim()
      .split(/\s+/)
      .map((key) => [key, { type }] as const),
  );
  return new Map<string, SettingRecord>([...plain, ...Object.entries(RECORDS)]);
});

export const FORMER_SETTINGS = byName<FormerKey<typeof RECORDS>, SettingRecord>(formerNamesOf<SettingRecord>(RECORDS));
