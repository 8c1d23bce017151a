import assert from 'node:assert/strict';
import { callsIn } from '../harness/calls.js';
import { NO_SUCH_TOOL, notOffered, offered, onlyAfter, refused, worked } from '../harness/expect.js';
import { WITH_TEAM_TOOLS } from '../harness/packages.js';
import { CLAUDE_LINE, markOf, session } from '../harness/session.js';
import {
  ALLOWING_BASH,
  APPROVES_SHUTDOWN,
  agent,
  agentCall,
  bash,
  COMMAND,
  CREATE_TASK,
  call,
  commandCalls,
  commandHook,
  HEARS_IDLE,
  HOOK_LOGGER,
  hookPayloads,
  logging,
  SETTINGS,
  spawned,
  spawnTeammate,
  subagent,
  TEAM_SESSION,
  TEAM_WITH_TASKS,
  TEAMS_ON,
  teammate,
} from '../harness/steps.js';
import { fixed, reported, same } from '../harness/transform-case.js';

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

      const requests = callsIn(after[path]).filter(({ name }) => name === 'SendMessage');
      const now = await session({
        ...TEAM_SESSION,
        steps: [teammate('a'), ...requests, { hears: 'shutdown_approved' }],
        children: { a: APPROVES_SHUTDOWN },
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
          ...TEAM_WITH_TASKS,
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
      const report = await session({
        ...TEAM_SESSION,
        files: logging({ TeammateIdle: '' }),
        steps: [...spawnTeammate('a', commandCalls(before)[0].input), HEARS_IDLE],
      });
      assert.match(hookPayloads(report)[0].team_name, /^session-\w{8}$/);
    },
  ),

  reported(
    'team-check/gates',
    'With teams on, `TeamCreate` is missing; the new test, `name` on `Agent`, follows the flag',
    async ({ findings }) => {
      const [, parameter] = /Agent tool offers `(\w+)`/.exec(findings[0].message);
      const [on, off] = [await session(TEAM_SESSION), await session({ interactive: true })];
      notOffered(on.lead, 'TeamCreate');
      assert(on.lead.agentParameters.includes(parameter));
      assert(!off.lead.agentParameters.includes(parameter));
    },
  ),

  reported(
    'team-path/paths',
    "No folder has the team's chosen name; the folder that the message names can be read",
    async ({ findings }) => {
      const [, advised] = /`(session-.+?)`/.exec(findings.map(({ message }) => message).join());
      const readMembers = (folder) => bash(`cat ~/.claude/teams/${folder}/config.json`);
      const { lead } = await session({
        ...TEAM_SESSION,
        files: { [SETTINGS]: ALLOWING_BASH },
        steps: [...spawnTeammate('a', { team_name: 'release' }), ...['release', advised].map(readMembers)],
      });
      refused(lead.calls[1], /No such file/);
      worked(lead.calls[2], /"name": "a"/);
    },
  ),

  same('compat-note/removed', 'The command still loads, and the model no longer gets the note', async ({ both }) => {
    const [old, now] = await both((files) => ({ files, prompt: '/run' }));
    assert.match(old.lead.heard, /Agent teams:/);
    assert.doesNotMatch(now.lead.heard, /Agent teams:/);
    assert.match(now.lead.heard, /<command-name>\/run/);
  }),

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
        files: { ...before, ...HOOK_LOGGER, [SETTINGS]: { hooks } },
        steps: [...spawnTeammate('a'), HEARS_IDLE],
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
      const steps = [CREATE_TASK];
      const [old, now] = await both((files) => ({ files, steps }));
      refused(old.lead.calls[0], NO_SUCH_TOOL);
      worked(now.lead.calls[0], /created/);
    },
  ),

  reported(
    'headless-teams/script',
    'With teams on, a named spawn is a plain subagent under `-p`, and a teammate without it',
    { 'run.sh': `claude -p "Review this with three teammates ${markOf('lead')}"\n` },
    { 'run.sh': `${CLAUDE_LINE}\n` },
    async ({ both }) => {
      const reports = await both((files) => ({
        files,
        env: TEAMS_ON,
        interactive: !files['run.sh'].includes(' -p '),
        command: ['sh', 'run.sh'],
        steps: spawnTeammate('a'),
      }));
      onlyAfter(reports, ({ agents }) => agents.a.isTeammate);
    },
  ),

  reported(
    'teams-off/settings',
    'With both flags at 0, a named spawn is a plain subagent and `TaskCreate` is no tool; at 1 both work',
    {
      [COMMAND]:
        'Spawn a teammate with Agent({ name: "a", description: "Work", prompt: "Work" }).\n\nCall TaskCreate for each file.\n',
      [SETTINGS]: { env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '0', CLAUDE_CODE_ENABLE_TODO_TOOLS: '0' } },
    },
    { [SETTINGS]: { env: TEAM_WITH_TASKS.env } },
    async ({ both }) => {
      const reports = await both((files) => ({
        files,
        interactive: true,
        steps: [CREATE_TASK, ...spawnTeammate('a')],
      }));
      onlyAfter(reports, ({ agents }) => agents.a.isTeammate);
      onlyAfter(reports, ({ lead }) => !lead.calls[0].isError);
    },
  ),

  reported(
    'team-config/file',
    'A role in `teams.json` is neither a member nor an agent; as an agent file it can be spawned',
    { '.claude/teams/teams.json': { name: 'crew', members: [{ name: 'auditor', agentType: 'auditor' }] } },
    async ({ before }) => {
      const steps = [call('ListAgents'), agentCall({ subagent_type: 'auditor' })];
      const { lead } = await session({ ...TEAM_SESSION, files: before, steps });
      assert.doesNotMatch(lead.calls[0].result, /auditor/);
      refused(lead.calls[1], /not found/);
      worked((await session({ ...TEAM_SESSION, files: agent('auditor'), steps })).lead.calls[1]);
    },
  ),
];
