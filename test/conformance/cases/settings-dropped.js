import assert from 'node:assert/strict';
import { findingsOf } from '../harness/product.js';
import { CLAUDE_LINE, session } from '../harness/session.js';
import { SETTINGS } from '../harness/steps.js';

const HOOK = { type: 'command', command: 'true' };
const preToolUse = (group) => ({ hooks: { PreToolUse: [group] } });

/** Settings, or a change to the text of the file, by what the release does with the whole file. */
const DROPPED = [
  { permissions: { defaultMode: 'ask' } },
  { permissions: { allow: 'Bash' } },
  { permissions: { additionalDirectories: '..' } },
  { permissions: { disableBypassPermissionsMode: true } },
  { hooks: [{ matcher: 'Bash', hooks: [HOOK] }] },
  preToolUse({ matcher: 'Bash' }),
  preToolUse({ matcher: { tool: 'Bash' }, hooks: [HOOK] }),
  preToolUse({ hooks: [{ command: 'true' }] }),
  preToolUse({ hooks: [{ type: 'command' }] }),
  preToolUse({ hooks: [{ ...HOOK, timeout: '5' }] }),
  { hooks: { PermissionRequest: [HOOK] } },
  { statusLine: './status.sh' },
  { statusLine: { command: './status.sh' } },
  { enabledPlugins: ['kit@market'] },
  { model: { name: 'opus' } },
  { outputStyle: { name: 'Explanatory' } },
  { sandbox: true },
  { attribution: 'none' },
  { alwaysThinkingEnabled: 'true' },
  { cleanupPeriodDays: -1 },
  { defaultShell: 'zsh' },

  { model: null },
  { env: null },
  { permissions: { defaultMode: null } },
  { permissions: { additionalDirectories: [1] } },
  { PreToolUse: [{ hooks: [HOOK] }] },
  { hooks: preToolUse({ hooks: [HOOK] }) },
  preToolUse({ hooks: [{ ...HOOK, type: 'shell' }] }),
  preToolUse({ hooks: [{ ...HOOK, command: ['true'] }] }),
  preToolUse({ hooks: [{ type: 'prompt' }] }),
  { statusLine: { type: 'command' } },
  { statusLine: { type: 'static', command: './status.sh' } },
  { enabledMcpjsonServers: '*' },
  { enabledPlugins: { 'kit@market': 'true' } },
  { sandbox: { enabled: 'true' } },
  { attribution: { commit: false } },
  { attribution: { pr: false } },
  { sandbox: { autoAllowBashIfSandboxed: 'true' } },
  { sandbox: { allowUnsandboxedCommands: 'false' } },
  { sandbox: { excludedCommands: 'git' } },
  { statusLine: { ...HOOK, padding: '0' } },
  { disabledMcpjsonServers: '*' },
  { PermissionRequest: [{ hooks: [HOOK] }] },
  ...['agent', 'http', 'mcp_tool'].map((type) => preToolUse({ hooks: [{ type }] })),
  (text) => `// Ours\n${text}`,
  (text) => text.replace(/}$/, ',}'),
];

const KEPT = [
  {},
  { ourOwnKey: true },
  { hooks: { OurOwnEvent: [{ hooks: [HOOK] }] } },
  { hooks: { PostToolUse: [{ matcher: 'Bash' }] } },
  { hooks: [] },
  { effortLevel: 'max' },
  { permissions: { defaultMode: 'manual' } },
  { $schema: 'other.schema.json' },
  { subagentPromptCacheTtl: '60m' },
  { dialogExpiry: '1h' },
  { enabledMcpjsonServers: 'docs' },
  { disableWorkflows: null },
  { PostToolUse: [{ hooks: [HOOK] }] },
  { PreToolUse: [] },
  { enabledPlugins: { 'kit@market': ['1'] }, sandbox: { ourOwnKey: 1 } },
  (text) => `\uFEFF${text}`,
];

/** Each file denies WebFetch, so the tool's presence tells that the file was dropped. */
function textOf(row) {
  const text = JSON.stringify({ ...row, permissions: { deny: ['WebFetch'], ...row.permissions } });
  return typeof row === 'function' ? row(text) : text;
}

/** The session has a mount namespace of its own, so the machine's /etc stays as it is. */
const MANAGED = {
  path: 'etc/claude-code/managed-settings.json',
  command: ['sh', '-c', `cp /etc/passwd etc && mount --bind etc /etc && ${CLAUDE_LINE} -p`],
};

const tableCase = (name, shows, rows, isDropped, { path = SETTINGS, command } = {}) => ({
  name: `settings-dropped/${name}`,
  transform: 'settings-dropped',
  kind: 'agrees',
  shows,
  async run() {
    const disagreements = [];
    for (const text of rows.map(textOf)) {
      const { files, findings } = await findingsOf('settings-dropped', { [path]: text });
      const { lead } = await session({ files, command });
      if (lead.tools.includes('WebFetch') !== isDropped) disagreements.push(`the release differs on ${text}`);
      if (findings.length > 0 !== isDropped)
        disagreements.push(`cc-migrate ${isDropped ? 'misses' : 'reports'} ${text}`);
    }
    assert(disagreements.length === 0, disagreements.join('\n'));
  },
});

export const droppedCases = [
  tableCase(
    'dropped',
    `${DROPPED.length} faults void the file with its deny rule, and each is reported`,
    DROPPED,
    true,
  ),
  tableCase('kept', `${KEPT.length} other files keep their deny rule, and none is reported`, KEPT, false),
  tableCase(
    'managed',
    'A managed file with a key of the wrong type keeps its deny rule, and is not reported',
    [{ alwaysThinkingEnabled: 'true' }],
    false,
    MANAGED,
  ),
];
