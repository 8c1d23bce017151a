// Steps and set-up that many cases share.
import { join } from 'node:path';
import { callsIn } from './calls.js';
import { markOf, SANDBOX } from './session.js';

export const TEAMS_ON = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' };
export const TEAM_SESSION = { interactive: true, env: TEAMS_ON };
export const TASKS_ON = { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' };
export const TEAM_WITH_TASKS = { interactive: true, env: { ...TEAMS_ON, ...TASKS_ON } };
/** Gives a session its `startup`, but silences the warnings on standard error. */
export const WITH_STARTUP = ['--output-format', 'stream-json', '--verbose'];

export const SETTINGS = '.claude/settings.json';
export const COMMAND = '.claude/commands/run.md';
export const ALLOWING_BASH = { permissions: { allow: ['Bash', 'Read(~/**)'] } };

/** The calls in the one command that most fixtures have. */
export const commandCalls = (files) => callsIn(files[COMMAND]);

export const call = (name, input = {}) => ({ name, input });

export const bash = (command, more) => call('Bash', { command, ...more });

export const send = (to, message) => call('SendMessage', { to, message });

export const write = (path) => call('Write', { file_path: path, content: 'made' });

export const CREATE_TASK = call('TaskCreate', { subject: 'Work', description: 'Work' });

export const SHUTDOWN = { type: 'shutdown_request', reason: 'Finished' };

/** A teammate's steps that wait for a shutdown request and approve it. */
export const APPROVES_SHUTDOWN = [
  { hears: '"request_?[iI]d": ?"(shutdown.+?)"' },
  send('team-lead', { type: 'shutdown_response', request_id: '$HEARD', approve: true }),
];

/** Runs a command in the background, waits for its notification and reads the file that it names. */
export const readsOutputOf = (command) => [
  bash(command, { run_in_background: true }),
  { hears: '<output-file>(.+?)<' },
  call('Read', { file_path: '$HEARD' }),
];

export const agentCall = (input) => call('Agent', { description: 'Work', prompt: 'Work', ...input });

/** The same spawn, with the mark that gives its child a role. */
export const marked = ({ name, input }, role) => call(name, { ...input, prompt: `${input.prompt} ${markOf(role)}` });

/** Spawns a child and waits until it has run its steps. */
export const spawned = (spawn, role) => [marked(spawn, role), { awaits: role }];

/** A named spawn, whose role is its name. */
export const teammate = (name, input) => marked(agentCall({ name, ...input }), name);

export const spawnTeammate = (name, input) => [teammate(name, input), { awaits: name }];

export const HEARS_IDLE = { hears: 'idle_notification' };

/** Spawns a subagent in the foreground, so that a refusal is the call's result. For headless sessions. */
export const subagent = (type, role = type) =>
  marked(agentCall({ subagent_type: type, run_in_background: false }), role);

export const agentFile = (name, ...fields) =>
  ['---', `name: ${name}`, 'description: Works', ...fields, '---', 'Work.', ''].join('\n');

/** The file of a project's agent. */
export const agent = (name, ...fields) => ({ [`.claude/agents/${name}.md`]: agentFile(name, ...fields) });

export const PLUGIN = {
  '.claude-plugin/plugin.json': { name: 'kit', version: '1.0.0', description: 'Works', author: { name: 'A' } },
};
export const AS_PLUGIN = ['--plugin-dir', '.'];

export const commandHook = (command, matcher) => [{ matcher, hooks: [{ type: 'command', command }] }];

/** The script that the fixtures' hooks name. It keeps each payload. */
export const HOOK_LOGGER = { 'check.sh': '#!/bin/sh\nprintf "%s\\n" "$(cat)" >> hooks.log\n' };

/** A project that keeps the payloads of these events, each given with its matcher. */
export const logging = (matchers, settings) => ({
  ...HOOK_LOGGER,
  [SETTINGS]: {
    ...settings,
    hooks: Object.fromEntries(
      Object.entries(matchers).map(([event, tool]) => [event, commandHook('./check.sh', tool)]),
    ),
  },
});

export const hookPayloads = ({ files }) =>
  (files['hooks.log'] ?? '')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const MCP_SERVER = { command: 'node', args: [join(SANDBOX, 'mcp-server.js')] };

export const mcpServerArgs = (name) => ['--mcp-config', JSON.stringify({ mcpServers: { [name]: MCP_SERVER } })];
