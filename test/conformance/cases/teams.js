import assert from 'node:assert/strict';
import { callsIn } from '../harness/calls.js';
import { notOffered, offered, refused, worked } from '../harness/expect.js';
import { WITH_TEAM_TOOLS } from '../harness/packages.js';
import { markOf, session } from '../harness/session.js';
import {
  agentCall,
  call,
  commandCalls,
  commandHook,
  HOOK_LOGGER,
  hookPayloads,
  marked,
  spawned,
  subagent,
  TEAM_SESSION,
  TEAMS_ON,
} from '../harness/steps.js';
import { fixed, reported, weaker } from '../harness/transform-case.js';

const NO_SUCH_TOOL = /No such tool available/;
const spawnTeammate = (name, input) => spawned(agentCall({ name, ...input }), name);

export const teamCases = [
  fixed(
    'team-create/calls',
    `\`TeamCreate\` and the spawn work on ${WITH_TEAM_TOOLS}. Now it is no tool, and the spawn alone starts a teammate`,
    async ({ before, after }) => {
      const [create, spawn] = commandCalls(before);
      const oldForm = { ...TEAM_SESSION, steps: [create, ...spawned(spawn, 'writer')] };
      const then = await session({ ...oldForm, release: WITH_TEAM_TOOLS });
      worked(then.lead.calls[0]);
      assert(then.agents.writer.isTeammate && then.teams.includes(create.input.team_name));
      refused((await session(oldForm)).lead.calls[0], NO_SUCH_TOOL);
      const now = await session({ ...TEAM_SESSION, steps: spawned(commandCalls(after)[0], 'writer') });
      assert(now.agents.writer.isTeammate);
    },
  ),

  fixed(
    'team-create/roster',
    'The call with `members` fails; each spawn made from it starts a teammate',
    async ({ before, after }) => {
      const [create] = commandCalls(before);
      refused((await session({ ...TEAM_SESSION, steps: [create] })).lead.calls[0], NO_SUCH_TOOL);
      const steps = commandCalls(after).flatMap((spawn) => spawned(spawn, spawn.input.name));
      const { agents } = await session({ ...TEAM_SESSION, steps });
      for (const { name } of create.input.members) assert(agents[name]?.isTeammate, `${name} is no teammate`);
    },
  ),

  fixed(
    'team-create/lists',
    'An agent that lists `TeamCreate` gains `Agent`; one with only team tools cannot start',
    async ({ both }) => {
      const [old, now] = await both((files) => ({
        files: { ...files, ...HOOK_LOGGER },
        steps: [subagent('only'), subagent('no-agent')],
      }));
      refused(old.lead.calls[0], /zero tools/);
      assert.deepEqual(old.agents['no-agent'].tools, ['Read']);
      offered(now.agents['no-agent'], 'Agent');
    },
  ),

  fixed(
    'team-delete/steps',
    '`TeamDelete` and `Teammate` are no tools; the shutdown request that remains ends the teammate',
    async ({ before, after }) => {
      const path = '.claude/commands/calls.md';
      const removed = callsIn(before[path]).filter(({ name }) => name !== 'SendMessage');
      const old = await session({ ...TEAM_SESSION, steps: removed });
      assert.deepEqual(new Set(old.lead.calls.map(({ name }) => name)), new Set(['TeamDelete', 'Teammate']));
      for (const made of old.lead.calls) refused(made, NO_SUCH_TOOL);

      const approval = { type: 'shutdown_response', request_id: '$HEARD', approve: true };
      const now = await session({
        ...TEAM_SESSION,
        steps: [marked(agentCall({ name: 'a' }), 'a'), ...callsIn(after[path]), { hears: 'shutdown_approved' }],
        children: {
          a: [{ hears: '"requestId":"(.+?)"' }, call('SendMessage', { to: 'team-lead', message: approval })],
        },
      });
      for (const made of now.lead.calls) worked(made);
    },
  ),

  fixed(
    'team-name/dialects',
    '`TaskList` refuses `team_name` and works without it; a spawn starts a teammate either way',
    async ({ both }) => {
      const [old, now] = await both((files) => {
        const calls = commandCalls(files);
        return {
          interactive: true,
          env: { ...TEAMS_ON, CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' },
          steps: [calls.find(({ name }) => name === 'TaskList'), ...spawned(calls[0], 'a')],
        };
      });
      refused(old.lead.calls[0], /unexpected parameter `team_name`/);
      worked(now.lead.calls[0]);
      assert(old.agents.a.isTeammate && now.agents.a.isTeammate);
      assert(!('team_name' in now.lead.calls[1].input));
    },
  ),

  reported(
    'team-name/hooks',
    'A hook gets `session-…` as `team_name`, never the name in the spawn',
    async ({ before }) => {
      const hooks = { TeammateIdle: commandHook('./check.sh') };
      const report = await session({
        ...TEAM_SESSION,
        files: { ...HOOK_LOGGER, '.claude/settings.json': { hooks } },
        steps: [...spawnTeammate('a', commandCalls(before)[0].input), { hears: 'idle_notification' }],
      });
      assert.match(hookPayloads(report)[0].team_name, /^session-\w{8}$/);
    },
  ),

  fixed(
    'team-check/gates',
    'With teams on, `TeamCreate` is missing; the new test, `name` on `Agent`, follows the flag',
    async ({ after }) => {
      const [, parameter] = /`Agent` tool offers no `(\w+)`/.exec(after['.claude/commands/run.md']);
      const [on, off] = [await session(TEAM_SESSION), await session({ interactive: true })];
      notOffered(on.lead, 'TeamCreate');
      assert(on.lead.agentParameters.includes(parameter));
      assert(!off.lead.agentParameters.includes(parameter));
    },
  ),

  fixed(
    'team-path/paths',
    "No folder has the team's chosen name; the rewritten path can be read",
    async ({ before, after }) => {
      const readMembers = (files) => {
        const [, path] = /`(~\/\.claude\/teams\/.+?)`/.exec(files['.claude/commands/run.md']);
        return call('Bash', { command: `cat ${path.replace('{team}', 'release').replace('{id}', '????????')}` });
      };
      const { lead } = await session({
        ...TEAM_SESSION,
        files: { '.claude/settings.json': { permissions: { allow: ['Bash', 'Read(~/**)'] } } },
        steps: [...spawnTeammate('a', { team_name: 'release' }), readMembers(before), readMembers(after)],
      });
      refused(lead.calls[1], /No such file/);
      worked(lead.calls[2], /"name": "a"/);
    },
  ),

  weaker(
    'compat-note/added',
    'The skill still loads and the note reaches the model; whether a model follows it is not shown',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, prompt: '/titled' }));
      assert.match(old.lead.heard, /# Titled\s+TeamCreate needs/);
      assert.match(now.lead.heard, /# Titled\s+> \*\*Agent teams:.+\s+TeamCreate needs/);
    },
  ),

  fixed(
    'teammate-names/refused',
    'A name with a space, `main` and a non-ASCII name are refused; the respelled teammate starts and gets its message',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ ...TEAM_SESSION, steps: commandCalls(files) }));
      for (const made of old.lead.calls.filter(({ name }) => name === 'Agent')) refused(made, /name must/);
      worked(now.lead.calls[0], /Spawned successfully/);
      worked(now.lead.calls[1], /Message sent to code-reviewer/);
    },
  ),

  fixed(
    'teammate-mode/invalid',
    'The invalid setting opens a blocking dialog and the invalid flag exits; both respelled forms start',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ ...TEAM_SESSION, files, steps: spawnTeammate('a') }));
      assert.match(old.screen, /Settings Warning[\s\S]+teammateMode/);
      assert.equal(old.lead, undefined);
      assert.equal(now.panes, 2);
      const [oldFlag, newFlag] = await both((files) => ({
        files: { 'start.sh': files['start.sh'] },
        command: ['sh', '-c', `echo "${markOf('lead')}" | sh start.sh`],
      }));
      assert.match(oldFlag.stderr, /--teammate-mode.+is invalid/);
      assert(newFlag.lead, newFlag.stderr);
    },
  ),

  fixed(
    'teammate-mode/unset',
    'Inside tmux a teammate gets no pane by default, and gets one with `auto`',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ interactive: true, files, steps: spawnTeammate('a') }));
      assert(old.agents.a.isTeammate && now.agents.a.isTeammate);
      assert.deepEqual([old.panes, now.panes], [1, 2]);
    },
  ),

  reported(
    'teammate-variables/script',
    "In a teammate's hook the script prints an empty name, while the payload has it",
    async ({ before }) => {
      const hooks = { TeammateIdle: commandHook('.claude/hooks/who.sh > who.log; ./check.sh') };
      const report = await session({
        ...TEAM_SESSION,
        files: { ...before, ...HOOK_LOGGER, '.claude/settings.json': { hooks } },
        steps: [...spawnTeammate('a'), { hears: 'idle_notification' }],
      });
      assert.equal(report.files['who.log'], '\n');
      assert.equal(hookPayloads(report)[0].teammate_name, 'a');
    },
  ),

  reported(
    'named-isolation/teammate',
    'With `isolation` the named spawn is a plain subagent; without it, a teammate',
    async ({ before }) => {
      const [spawn] = commandCalls(before);
      const { agents } = await session({
        ...TEAM_SESSION,
        git: true,
        steps: [...spawned(spawn, 'isolated'), ...spawnTeammate('plain')],
      });
      assert.deepEqual([agents.isolated.isTeammate, agents.plain.isTeammate], [false, true]);
    },
  ),

  fixed(
    'task-list-tools/settings',
    '`TaskCreate` is no tool with teams alone, and works with the added variable',
    async ({ both }) => {
      const steps = [call('TaskCreate', { subject: 'Work', description: 'Work' })];
      const [old, now] = await both((files) => ({ files, steps }));
      refused(old.lead.calls[0], NO_SUCH_TOOL);
      worked(now.lead.calls[0], /created/);
    },
  ),
];
