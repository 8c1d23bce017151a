// What a rule's `facts` tell a model beyond what the rule's own cases show.

import assert from 'node:assert/strict';
import { familyOf, NO_SUCH_TOOL, notOffered, offered, refused, worked } from '../harness/expect.js';
import { internals } from '../harness/internals.js';
import { CLAUDE_LINE, session } from '../harness/session.js';
import {
  ALLOWING_BASH,
  agent,
  agentCall,
  bash,
  CREATE_TASK,
  call,
  commandHook,
  HEARS_IDLE,
  HOOK_LOGGER,
  hookPayloads,
  logging,
  marked,
  readsOutputOf,
  SETTINGS,
  send,
  spawned,
  spawnTeammate,
  subagent,
  TASKS_ON,
  TEAM_SESSION,
  TEAM_WITH_TASKS,
  teammate,
  write,
} from '../harness/steps.js';

const fact = (rule, shows, run) => ({ name: `fact/${rule}`, kind: 'fact', shows, run });

const FOR_THE_USER = ['AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode'];
const IN_PANES = { teammateMode: 'tmux' };
const among = ({ tools }, names) => names.filter((name) => tools.includes(name));

/** The hook payloads of a session in which a subagent starts, and then a teammate and the lead each complete a task. */
async function teamPayloads(settings) {
  const complete = (taskId) => call('TaskUpdate', { taskId, status: 'completed' });
  const report = await session({
    ...TEAM_WITH_TASKS,
    files: logging({ PreToolUse: 'Agent', TeammateIdle: '', TaskCompleted: '' }, settings),
    steps: [CREATE_TASK, CREATE_TASK, agentCall(), teammate('a'), HEARS_IDLE, complete('2')],
    children: { a: [complete('1')] },
  });
  return hookPayloads(report);
}

export const factCases = [
  fact(
    'agent-steps',
    'A subagent and an in-process teammate get no `AskUserQuestion` or plan tool, and only the teammate gets the task tools',
    async () => {
      const { agents } = await session({
        ...TEAM_WITH_TASKS,
        steps: [...spawnTeammate('a'), ...spawned(agentCall(), 'sub')],
      });
      assert.deepEqual(
        [agents.a, agents.sub].map((one) => among(one, [...FOR_THE_USER, 'TaskCreate'])),
        [['TaskCreate'], []],
      );
    },
  ),

  fact(
    'agent-steps/exceptions',
    'A teammate in a pane gets all three, a subagent in plan mode `ExitPlanMode`, and one in the foreground the task tools',
    async () => {
      const { agents } = await session({
        ...TEAM_SESSION,
        files: { [SETTINGS]: IN_PANES, ...agent('planner', 'permissionMode: plan') },
        steps: [...spawnTeammate('a'), ...spawned(agentCall({ subagent_type: 'planner' }), 'sub')],
      });
      assert.deepEqual(
        [agents.a, agents.sub].map((one) => among(one, FOR_THE_USER)),
        [FOR_THE_USER, ['ExitPlanMode']],
      );
      offered((await session({ env: TASKS_ON, steps: [subagent('general-purpose', 'sub')] })).agents.sub, 'TaskCreate');
    },
  ),

  fact('monitor-persistent', 'A monitor expires after 5 minutes by default, and after 30 at most', async () => {
    const steps = [{ persistent: true }, { timeout_ms: 3_600_000 }].map((more) =>
      call('Monitor', { command: 'sleep 9', description: 'Waits', ...more }),
    );
    const { lead } = await session({ interactive: true, files: { [SETTINGS]: ALLOWING_BASH }, steps });
    worked(lead.calls[0], /expires in 5m/);
    worked(lead.calls[1], /expires in 30m/);
  }),

  fact(
    'named-isolation',
    'An isolated spawn works in a worktree. A teammate starts in the main checkout, and can write in a worktree that the lead made',
    async () => {
      const { agents } = await session({
        ...TEAM_SESSION,
        git: true,
        mode: 'acceptEdits',
        files: { [SETTINGS]: ALLOWING_BASH },
        steps: [
          bash('git worktree add -q tree'),
          ...spawnTeammate('isolated', { isolation: 'worktree' }),
          ...spawnTeammate('a'),
        ],
        children: { isolated: [bash('pwd')], a: [bash('pwd'), write('tree/made.txt')] },
      });
      worked(agents.isolated.calls[0], /worktrees\//);
      worked(agents.a.calls[0], /project$/m);
      worked(agents.a.calls[1]);
    },
  ),

  fact(
    'positional-arguments',
    'In a fence `$0` and `$1` are replaced too, and `${1}` is left to the shell',
    async () => {
      const files = { '.claude/skills/run/SKILL.md': '```sh\necho "$0" "$1" "${1}"\n```\n' };
      assert.match((await session({ files, prompt: '/run one two' })).lead.heard, /echo "one" "two" "\$\{1\}"/);
    },
  ),

  fact('spawn-limit', '64 subagents run at once and the next is refused, while a teammate still starts', async () => {
    const roles = Array.from({ length: 64 }, (_, index) => `sub${index}`);
    const { lead } = await session({
      ...TEAM_SESSION,
      steps: [roles.map((role) => marked(agentCall(), role)), agentCall(), teammate('a')],
      children: Object.fromEntries(roles.map((role) => [role, [{ pause: 60_000 }]])),
    });
    for (const made of lead.calls.toSpliced(64, 1)) worked(made);
    refused(lead.calls[64], /concurrent/i);
  }),

  fact('spawn-mode', "A definition's `tools` restricts a teammate, and so does its `disallowedTools`", async () => {
    const roles = ['listed', 'denied'];
    const { agents } = await session({
      ...TEAM_SESSION,
      files: { ...agent('listed', 'tools: Read'), ...agent('denied', 'disallowedTools: Write') },
      steps: roles.flatMap((role) => spawnTeammate(role, { subagent_type: role })),
    });
    for (const role of roles) notOffered(agents[role], 'Write');
  }),

  fact(
    'spawn-restrictions',
    "A definition's `tools` binds a subagent and a teammate. Its `maxTurns` binds only the subagent",
    async () => {
      const turns = Array(3).fill(call('Read', { file_path: '.claude/agents/brief.md' }));
      const { a, sub } = (
        await session({
          ...TEAM_SESSION,
          files: agent('brief', 'tools: Read', 'maxTurns: 1'),
          steps: [
            marked(agentCall({ subagent_type: 'brief' }), 'sub'),
            { hears: '<task-notification>' },
            ...spawnTeammate('a', { subagent_type: 'brief' }),
          ],
          children: { a: turns, sub: turns },
        })
      ).agents;
      assert.deepEqual([sub.calls.length, a.calls.length], [1, 3]);
      for (const one of [a, sub]) notOffered(one, 'Bash');
    },
  ),

  fact(
    'spawn-resume',
    "A message to a finished subagent's id resumes it in the background, with its history",
    async () => {
      const { lead, agents } = await session({
        interactive: true,
        steps: [
          marked(agentCall(), 'a'),
          { hears: 'First answer' },
          { hears: 'agentId: (\\w+)' },
          send('$HEARD', 'Go on'),
          { hears: 'Second answer' },
        ],
        children: { a: [{ says: 'First answer' }, { says: 'Second answer' }] },
      });
      assert.doesNotMatch(lead.calls[1].result, /Second answer/);
      assert.match(agents.a.heard, /Work[\s\S]+Go on/);
    },
  ),

  fact(
    'task-output',
    "None of the five names is a tool. A task's notification names a file, and `Read` gives its output",
    async () => {
      const names = Object.keys(internals.FORMER_TOOLS).filter((name) => name.includes('Output'));
      const { lead } = await session({
        interactive: true,
        steps: [...names.map((name) => call(name)), ...readsOutputOf('echo hello')],
      });
      for (const made of lead.calls.slice(0, -2)) refused(made, NO_SUCH_TOOL);
      worked(lead.calls.at(-1), /hello/);
    },
  ),

  fact(
    'team-name',
    "Hooks get `name` for a teammate's spawn alone, and a `team_name` from `session_id`. The lead's TaskCompleted has none",
    async () => {
      const [plain, named, completed, idle, byLead] = await teamPayloads();
      assert.deepEqual(
        [plain, named].map(({ tool_name, tool_input }) => [tool_name, tool_input.name]),
        [
          ['Agent', undefined],
          ['Agent', 'a'],
        ],
      );
      for (const { team_name, teammate_name, session_id } of [completed, idle])
        assert.deepEqual([team_name, teammate_name], [`session-${session_id.slice(0, 8)}`, 'a']);
      assert.deepEqual([byLead.hook_event_name, byLead.team_name], ['TaskCompleted', undefined]);
    },
  ),

  fact(
    'team-name/pane',
    "For a teammate in a pane, `team_name` comes from the lead's session id, and not from its own `session_id`",
    async () => {
      const [ofLead, , , idle] = await teamPayloads(IN_PANES);
      assert.equal(idle.team_name, `session-${ofLead.session_id.slice(0, 8)}`);
      assert.notEqual(idle.session_id, ofLead.session_id);
    },
  ),

  fact(
    'team-name/end',
    "SessionEnd fires on `/exit`, with no `team_name`, and after the team's folder is gone",
    async () => {
      const hooks = { SessionEnd: commandHook('./check.sh; ls ~/.claude/teams > teams.log') };
      const report = await session({
        ...TEAM_SESSION,
        files: { ...HOOK_LOGGER, [SETTINGS]: { hooks } },
        command: ['sh', '-c', `${CLAUDE_LINE}; echo Ended; sleep 60`],
        steps: [teammate('a'), HEARS_IDLE, { says: 'Leave now' }],
        user: [{ sees: 'Leave now', types: ['/exit', 'Enter', 'Enter'] }, { sees: 'Ended' }],
      });
      assert.deepEqual(
        hookPayloads(report).map(({ team_name }) => team_name),
        [undefined],
      );
      assert.equal(report.files['teams.log'], '');
    },
  ),

  fact('teammate-default-model', "A teammate runs on its definition's `model`", async () => {
    const steps = spawnTeammate('a', { subagent_type: 'quick' });
    const { a } = (await session({ ...TEAM_SESSION, files: agent('quick', 'model: haiku'), steps })).agents;
    assert.deepEqual([a.isTeammate, familyOf(a)], [true, 'haiku']);
  }),

  fact(
    'teammate-names',
    '64 characters are taken. 65, a leading `_` or `-`, a dot and each reserved name in any case are refused',
    async () => {
      const names = ['a'.repeat(64), 'a'.repeat(65), '_a', '-a', 'a.b', 'Main', 'team-lead', 'user', 'system'];
      const [taken, ...others] = (await session({ ...TEAM_SESSION, steps: names.map((name) => agentCall({ name })) }))
        .lead.calls;
      worked(taken);
      for (const made of others) refused(made, /name must/);
    },
  ),
];
