// Steps and set-up that many cases share.
import { join } from 'node:path';
import { callsIn } from './calls.js';
import { markOf, SANDBOX } from './session.js';

export const TEAMS_ON = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' };
export const TEAM_SESSION = { interactive: true, env: TEAMS_ON };
/** Gives a session its `startup`, but silences the warnings on standard error. */
export const WITH_STARTUP = ['--output-format', 'stream-json', '--verbose'];

/** The calls in the one command that most fixtures have. */
export const commandCalls = (files) => callsIn(files['.claude/commands/run.md']);

export const call = (name, input = {}) => ({ name, input });

export const agentCall = (input) => call('Agent', { description: 'Work', prompt: 'Work', ...input });

/** The same spawn, with the mark that gives its child a role. */
export const marked = ({ name, input }, role) => call(name, { ...input, prompt: `${input.prompt} ${markOf(role)}` });

/** Spawns a child and waits until it has run its steps. */
export const spawned = (spawn, role) => [marked(spawn, role), { awaits: role }];

/** Spawns a subagent in the foreground, so that a refusal is the call's result. For headless sessions. */
export const subagent = (type, role = type) =>
  marked(agentCall({ subagent_type: type, run_in_background: false }), role);

export const agentFile = (name, ...fields) =>
  ['---', `name: ${name}`, 'description: Works', ...fields, '---', 'Work.', ''].join('\n');

export const commandHook = (command, matcher) => [{ matcher, hooks: [{ type: 'command', command }] }];

/** The script that the fixtures' hooks name. It keeps each payload. */
export const HOOK_LOGGER = { 'check.sh': '#!/bin/sh\nprintf "%s\\n" "$(cat)" >> hooks.log\n' };

export const hookPayloads = ({ files }) =>
  (files['hooks.log'] ?? '')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const mcpServerArgs = (name) => [
  '--mcp-config',
  JSON.stringify({ mcpServers: { [name]: { command: 'node', args: [join(SANDBOX, 'mcp-server.js')] } } }),
];
