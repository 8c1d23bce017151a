import { expect, test } from 'vitest';
import { transforms } from '../src/library/index.js';
import { agent, COMMAND, migrate } from './support/migrate.js';

// An example is a fragment. Each of these puts one into the file where it belongs, which comes first.
const SETTINGS = '.claude/settings.json';
const PLUGIN = { '.claude-plugin/plugin.json': { name: 'kit' } };
const inFile = (path, others) => (text) => ({ [path]: `${text}\n`, ...others });
const inCommand = inFile(COMMAND);
const inScript = inFile('.claude/hooks/a.sh');
const inFields = (path, head) => (text) => ({ [path]: `---\n${head}${text}${text.includes('---') ? '' : '\n---'}\n` });
const inAgent = inFields('.claude/agents/a.md', 'name: a\ndescription: Helps\n');
const inSkill = inFields('.claude/skills/a/SKILL.md', '');
const inJson =
  (template, others, path = SETTINGS) =>
  (text) => ({ [path]: text.startsWith('{') ? text : template.replace('…', () => text), ...others });
const inSettings = inJson('{ … }');
const inEnv = (others) => inJson('{ "env": { … } }', others);
const inRules = inJson('{ "permissions": { … } }');
const inGroup = (event) => inJson(`{ "hooks": { "${event}": [{ …, "hooks": [] }] } }`);
const TEAM = { 'CLAUDE.md': 'Spawn each teammate with the Agent tool, then use TaskCreate.\n' };
const inHook = (event, matcher) =>
  inFile('.claude/hooks/a.sh', {
    [SETTINGS]: { hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'sh .claude/hooks/a.sh' }] }] } },
  });
const WORKFLOW = 'jobs:\n  a:\n    steps:\n      - uses: anthropics/claude-code-action@v1\n        with:\n';

const HOSTS = {
  'action-inputs': (text) => ({ 'a.yml': `${WORKFLOW}${text.replace(/^/gm, ' '.repeat(10))}\n` }),
  'agent-skipped': inFile('.claude/agents/scout.md'),
  'agent-type': inFile('commands/run.md', { ...PLUGIN, 'agents/helper.md': agent().replace(': a', ': helper') }),
  'allow-wildcard': inJson('{ "permissions": { … } }', { '.mcp.json': { mcpServers: { docs: { command: 'docs' } } } }),
  'auto-by-default': inRules,
  'background-hook': inHook('PreToolUse', 'Agent'),
  'hook-terminal': inHook('Stop'),
  'managed-path': inFile('a.ps1'),
  'name-demanded': inScript,
  'mcp-server': inJson('{ "mcpServers": { "docs": { … } } }', {}, '.mcp.json'),
  'memory-comment': inFile('CLAUDE.md'),
  'plugin-manifest': inFile('.claude-plugin/plugin.json'),
  'saved-effort': inJson('{ …, "statusLine": { "type": "command", "command": "~/.claude/status.sh" } }'),
  'sdk-env': inFile('a.ts'),
  'search-hook': inGroup('PreToolUse'),
  'flag-value': inEnv(),
  'mcp-matcher': inGroup('PreToolUse'),
  'model-override': inFile(COMMAND, { '.claude/agents/tester.md': agent('model: opus').replace(': a', ': tester') }),
  'plugin-root-quotes': inJson('{ "hooks": { "Stop": [{ "hooks": [{ … }] }] } }', PLUGIN, 'hooks/hooks.json'),
  'python-sdk': inFile('a.py'),
  'sdk-package': inFile('a.ts'),
  'session-end-reason': inGroup('SessionEnd'),
  'spawn-result': inJson('{ "hooks": { … } }'),
  'task-list-tools': inJson('{ … }', TEAM),
  'team-config': (path) => ({ [path]: agent() }),
  'too-new': inJson('{ … }', { '.cc-migrate.json': { to: '2.1.85' } }),
  'teams-off': inEnv({ 'CLAUDE.md': 'Spawn each teammate with the Agent tool.\n' }),
};

function hostFor({ id, example: { before } }) {
  if (HOSTS[id]) return HOSTS[id];
  if (before.startsWith('"deny"')) return inRules;
  if (/^["{]/.test(before)) return inSettings;
  if (/^(?:claude|prettier|who=)/.test(before)) return inScript;
  if (/^(?:argument-hint|context):/.test(before)) return inSkill;
  return /^[a-z-]+: /.test(before) ? inAgent : inCommand;
}

const asData = (text) => (text.startsWith('{') ? JSON.parse(text) : text);

test.each(transforms)('the example of $id is found, and its result is not', async (transform) => {
  const { id, example } = transform;
  const options = { only: [id] };
  const [before, after] = [example.before, example.after].map(hostFor(transform));
  const { findings, text } = await migrate(before, options);
  const own = findings.filter(({ rule }) => rule === id);
  expect(own).not.toEqual([]);
  expect((await migrate(after, options)).findings.filter(({ rule }) => rule === id)).toEqual([]);
  // Where a transform only reports, its example shows the edit to make by hand.
  const [expected] = Object.values(own.some(({ fix }) => fix !== 'manual') ? after : before);
  expect(asData(text)).toEqual(asData(expected));
});
