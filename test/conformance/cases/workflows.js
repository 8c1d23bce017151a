// The checks across a workflow, and the facts about names, modes and hooks.

import assert from 'node:assert/strict';
import { callsIn } from '../harness/calls.js';
import { NO_SUCH_TOOL, offered, refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import {
  ALLOWING_BASH,
  APPROVES_SHUTDOWN,
  AS_PLUGIN,
  agent,
  agentCall,
  bash,
  CREATE_TASK,
  call,
  commandCalls,
  commandHook,
  HEARS_IDLE,
  hookPayloads,
  logging,
  marked,
  SETTINGS,
  SHUTDOWN,
  send,
  spawned,
  spawnTeammate,
  subagent,
  TEAM_SESSION,
  TEAM_WITH_TASKS,
  teammate,
} from '../harness/steps.js';
import { fixed, reported } from '../harness/transform-case.js';

const fact = (name, shows, run) => ({ name, kind: 'fact', shows, run });

const EVENTS = ['SessionStart', 'PreToolUse', 'SubagentStop', 'TeammateIdle', 'TaskCreated', 'TaskCompleted', 'Stop'];

async function payloadsIn(teammateMode) {
  const hooks = logging(Object.fromEntries(EVENTS.map((event) => [event, ''])), { teammateMode });
  const report = await session({
    ...TEAM_WITH_TASKS,
    files: { ...agent('welder'), ...hooks },
    steps: [CREATE_TASK, ...spawnTeammate('a', { subagent_type: 'welder' }), HEARS_IDLE],
    children: { a: [CREATE_TASK, call('TaskUpdate', { taskId: '1', status: 'completed' })] },
  });
  return hookPayloads(report);
}

export const workflowCases = [
  fixed(
    'message-recipient/names',
    "A message to an agent's type or to the lead's nickname reaches nobody; the offered names do",
    async ({ both }) => {
      const [old, now] = await both((files) => {
        const [spawn, message] = commandCalls(files);
        return {
          ...TEAM_SESSION,
          files,
          steps: [...spawned(spawn, 'welder'), message],
          children: { welder: callsIn(files['.claude/agents/welder.md']) },
        };
      });
      for (const made of [old.lead.calls[1], old.agents.welder.calls[0]]) assert.match(made.result, /No agent named/);
      for (const made of [now.lead.calls[1], now.agents.welder.calls[0]]) worked(made);
    },
  ),

  reported(
    'teammate-spawn/spawns',
    'An unnamed spawn is no teammate, one with no `description` fails, and so does the named spawn of a teammate',
    async ({ before }) => {
      const [unnamed, undescribed, ganger] = commandCalls(before);
      const { lead, agents } = await session({
        ...TEAM_SESSION,
        files: before,
        steps: [...spawned(unnamed, 'surveyor'), undescribed, ...spawned(ganger, 'ganger')],
        children: { ganger: callsIn(before['.claude/agents/ganger.md']) },
      });
      assert.equal(agents.surveyor.isTeammate, false);
      refused(lead.calls[1], /InputValidationError/);
      refused(agents.ganger.calls[0], /cannot spawn other teammates/);
    },
  ),

  reported(
    'lead-delegate/orders',
    'The release refuses `delegate` as a permission mode, and the lead of a team keeps Edit',
    async () => {
      assert.match((await session({ mode: 'delegate' })).stderr, /'delegate' is invalid/);
      offered((await session({ ...TEAM_SESSION, steps: spawnTeammate('a') })).lead, 'Edit');
    },
  ),

  reported('team-broadcast/sentences', 'A message to `*` fails', async () => {
    const { lead } = await session({ ...TEAM_SESSION, steps: [...spawnTeammate('a'), send('*', 'Halt')] });
    refused(lead.calls[1], /no longer supported/);
  }),

  reported('team-sweep/commands', "Once the team's folder is gone, messages and spawns fail", async () => {
    const { lead } = await session({
      ...TEAM_SESSION,
      files: { [SETTINGS]: ALLOWING_BASH },
      steps: [...spawnTeammate('a'), bash('find ~/.claude/teams -mindepth 1 -delete'), send('a', 'Hi'), teammate('b')],
    });
    assert.match(lead.calls[2].result, /Failed to write/);
    refused(lead.calls[3], /team file .* not found/);
  }),

  reported('name-demanded/checks', 'The names that the checks demand are no tools', async () => {
    const { lead } = await session({ ...TEAM_SESSION, steps: [call('TeamCreate'), call('TeamDelete')] });
    for (const made of lead.calls) refused(made, NO_SUCH_TOOL);
  }),

  fixed(
    'task-list-tools/readme',
    "With the settings that the README shows, the plugin's TaskCreate fails before and works after",
    async ({ both }) => {
      const [old, now] = await both((files) => ({
        files: { ...files, [SETTINGS]: /```json\n([^`]+)/.exec(files['README.md'])[1] },
        args: AS_PLUGIN,
        steps: [CREATE_TASK],
      }));
      refused(old.lead.calls[0], NO_SUCH_TOOL);
      worked(now.lead.calls[0]);
    },
  ),

  reported('teams-off/untold', "Without the flag, the plugin's named spawn is no teammate", async ({ before }) => {
    const steps = spawned(callsIn(before['commands/go.md'])[0], 'a');
    assert.equal((await session({ interactive: true, steps })).agents.a.isTeammate, false);
  }),

  fact('fact/agent-type', 'There is no built-in agent `Bash`', async () => {
    refused((await session({ steps: [subagent('Bash')] })).lead.calls[0], /not found/);
  }),

  fact(
    'recipe/messages/names',
    "A name is reached in any case, and by its start; the name of the session's own agent is not",
    async () => {
      const { lead, agents } = await session({
        ...TEAM_SESSION,
        files: agent('chief'),
        args: ['--agent', 'chief'],
        steps: [...spawnTeammate('seam-one'), send('Seam-One', 'Hi'), send('seam', 'Hi')],
        children: { 'seam-one': [send('chief', 'Hi')] },
      });
      for (const made of lead.calls) worked(made);
      assert.match(agents['seam-one'].calls[0].result, /No agent named 'chief'/);
    },
  ),

  fact(
    'recipe/roster/stopped',
    'ListAgents gives names and states, and the name of a stopped teammate is free again',
    async () => {
      const { lead } = await session({
        ...TEAM_SESSION,
        steps: [
          teammate('a'),
          ...spawnTeammate('b'),
          call('ListAgents'),
          send('a', SHUTDOWN),
          { hears: 'shutdown_approved' },
          call('TaskStop', { task_id: 'b' }),
          { pause: 1500 },
          ...['a', 'b'].map((name) => marked(agentCall({ name }), `second-${name}`)),
        ],
        children: { a: APPROVES_SHUTDOWN },
      });
      worked(lead.calls[2], /a \[\w+\] +· +idle/);
      for (const made of lead.calls.slice(-2)) worked(made, /name: [ab]\n/);
    },
  ),

  fact(
    'recipe/modes',
    "A subagent takes `plan` and `acceptEdits` from its definition, but not `bypassPermissions`. A teammate has the lead's mode",
    async () => {
      const modes = ['plan', 'acceptEdits', 'bypassPermissions'];
      const definitions = Object.assign({}, ...modes.map((mode) => agent(mode, `permissionMode: ${mode}`)));
      const report = await session({
        ...TEAM_SESSION,
        files: { ...definitions, ...logging({ PreToolUse: 'Read' }) },
        steps: [
          ...modes.flatMap((mode) => spawned(agentCall({ subagent_type: mode }), mode)),
          ...spawnTeammate('a', { subagent_type: 'acceptEdits', mode: 'bypassPermissions' }),
        ],
        children: Object.fromEntries([...modes, 'a'].map((role) => [role, [call('Read', { file_path: 'check.sh' })]])),
      });
      assert.deepEqual(
        hookPayloads(report).map((payload) => payload.permission_mode),
        ['plan', 'acceptEdits', 'default', 'default'],
      );
    },
  ),

  fact(
    'recipe/hooks',
    "Three events name the team. A teammate's `agent_type` is its name in process, and its definition in a pane",
    async () => {
      for (const [mode, type] of [
        ['in-process', 'a'],
        ['tmux', 'welder'],
      ]) {
        const [start, ...payloads] = await payloadsIn(mode);
        const withTeam = payloads.filter((payload) => payload.team_name);
        assert.deepEqual(
          withTeam.map((payload) => payload.hook_event_name),
          ['TaskCreated', 'TaskCompleted', 'TeammateIdle'],
        );
        for (const payload of withTeam) {
          assert.deepEqual(
            [payload.team_name, payload.teammate_name],
            [`session-${start.session_id.slice(0, 8)}`, 'a'],
          );
          assert.deepEqual([payload.agent_type, payload.cwd], [type, start.cwd]);
          assert.equal(payload.session_id === start.session_id, mode === 'in-process');
        }
      }
    },
  ),

  fact('recipe/hooks/blocking', 'PreToolUse blocks a shutdown request, and Stop keeps the lead going', async () => {
    const hooks = {
      PreToolUse: commandHook(
        `jq -e '.tool_input.message.type != "shutdown_request"' || { echo Not yet >&2; exit 2; }`,
        'SendMessage',
      ),
      Stop: commandHook('jq -e .stop_hook_active >/dev/null || { echo Go on >&2; exit 2; }'),
    };
    const { lead } = await session({
      ...TEAM_SESSION,
      files: { [SETTINGS]: { hooks } },
      steps: [...spawnTeammate('a'), send('a', SHUTDOWN), { hears: 'Go on' }],
    });
    refused(lead.calls[1], /Not yet/);
  }),
];
