// A case for each of TEAM_FACTS, named after its key.

import assert from 'node:assert/strict';
import { familyOf, NO_SUCH_TOOL, notOffered, offered, onlyAfter, refused, worked } from '../harness/expect.js';
import { CLAUDE_LINE, session } from '../harness/session.js';
import {
  ALLOWING_BASH,
  APPROVES_SHUTDOWN,
  agentCall,
  bash,
  CREATE_TASK,
  call,
  HEARS_IDLE,
  marked,
  SETTINGS,
  SHUTDOWN,
  send,
  spawned,
  spawnTeammate,
  TEAM_SESSION,
  TEAM_WITH_TASKS,
  TEAMS_ON,
  teammate,
  write,
} from '../harness/steps.js';

const recipe = (key, shows, run) => ({ name: `recipe/${key}`, kind: 'fact', shows, run });

const LIST = call('ListAgents');
const FOLDER = 'session-${CLAUDE_CODE_SESSION_ID:0:8}';
const FIND_FOLDERS = bash(`ls -d ~/.claude/teams/${FOLDER} ~/.claude/tasks/${FOLDER}`);
const IN_BACKGROUND = [bash('sleep 1', { run_in_background: true }), { says: 'Waiting' }];

const findingFolders = (teammateMode) =>
  session({
    ...TEAM_WITH_TASKS,
    files: { [SETTINGS]: { ...ALLOWING_BASH, teammateMode } },
    steps: [CREATE_TASK, ...spawnTeammate('a'), FIND_FOLDERS, LIST],
    children: { a: [FIND_FOLDERS] },
  });

export const recipeCases = [
  recipe(
    'forming',
    'The three old tools are gone, and two `team_name`s give one team. A spawn needs `description` and `prompt`, and takes `model` and `run_in_background`; without `name` or with `isolation` it is no teammate',
    async () => {
      const { lead, agents, teams } = await session({
        ...TEAM_SESSION,
        git: true,
        steps: [
          ...['TeamCreate', 'TeamDelete', 'Teammate'].map((name) => call(name)),
          ...['description', 'prompt'].map((key) => agentCall({ name: 'x', [key]: undefined })),
          ...spawnTeammate('a', { team_name: 'red' }),
          ...spawnTeammate('b', { team_name: 'blue', model: 'haiku', run_in_background: true }),
          ...spawnTeammate('isolated', { isolation: 'worktree' }),
          ...spawned(agentCall({ team_name: 'red' }), 'unnamed'),
        ],
      });
      for (const made of lead.calls.slice(0, 3)) refused(made, NO_SUCH_TOOL);
      for (const made of lead.calls.slice(3, 5)) refused(made, /InputValidationError/);
      assert.deepEqual(
        Object.keys(agents).filter((role) => agents[role].isTeammate),
        ['a', 'b'],
      );
      assert.equal(familyOf(agents.b), 'haiku');
      assert.match(teams.join(), /^session-\w{8}$/);
    },
  ),

  recipe(
    'roster',
    "A teammate cannot spawn one. A subagent's teammate joins the one team and reports to the main session",
    async () => {
      const { agents, teams } = await session({
        ...TEAM_SESSION,
        steps: [...spawnTeammate('a'), marked(agentCall(), 'sub'), { hears: 'From b' }],
        children: { a: [teammate('x')], sub: [teammate('b')], b: [{ says: 'From b' }] },
      });
      refused(agents.a.calls[0], /cannot spawn other teammates/);
      assert.deepEqual([agents.b.isTeammate, teams.length], [true, 1]);
      assert.doesNotMatch(agents.sub.heard, /From b/);
    },
  ),

  recipe('roster/names', 'A name that is in use gets `-2` added, and one with a space or in Korean fails', async () => {
    const invalid = ['a b', '검토'].map((name) => agentCall({ name }));
    const { lead } = await session({ ...TEAM_SESSION, steps: [...invalid, ...spawnTeammate('a'), teammate('a')] });
    for (const made of lead.calls.slice(0, 2)) refused(made, /name/);
    worked(lead.calls.at(-1), /\ba-2\b/);
  }),

  recipe('stopping/tasks', '`TaskUpdate` with the status `deleted` takes a task off the list', async () => {
    const { lead } = await session({
      ...TEAM_WITH_TASKS,
      steps: [CREATE_TASK, call('TaskList'), call('TaskUpdate', { taskId: '1', status: 'deleted' }), call('TaskList')],
    });
    worked(lead.calls[1], /#1 \[pending\] Work/);
    worked(lead.calls[3], /No tasks/);
  }),

  recipe(
    'stopping',
    'A shutdown request ends one teammate and `TaskStop` one that does not answer. A later message starts it again',
    async () => {
      const { lead } = await session({
        ...TEAM_SESSION,
        steps: [
          ...[teammate('a'), ...spawnTeammate('b'), LIST, send('a', SHUTDOWN), send('b', SHUTDOWN)],
          ...[
            { hears: 'shutdown_approved' },
            call('TaskStop', { task_id: 'b' }),
            { pause: 1500 },
            LIST,
            send('a', 'Thanks'),
          ],
        ],
        children: { a: APPROVES_SHUTDOWN },
      });
      worked(lead.calls[2], /Teammates \(2\)/);
      worked(lead.calls.at(-2), /No reachable agents/);
      worked(lead.calls.at(-1), /resumed it/);
    },
  ),

  recipe(
    'messages',
    'A bare name and `team-lead` are reached. `recipient`, `content`, `*` and `name@team` fail, and a top-level `type` asks for nothing',
    async () => {
      const wrong = [
        { recipient: 'a', message: 'Hi' },
        { to: 'a', content: 'Hi' },
        { to: '*', message: 'Hi' },
        { to: 'a@team', message: 'Hi' },
      ];
      const { lead, agents } = await session({
        ...TEAM_SESSION,
        steps: [
          teammate('a'),
          ...wrong.map((input) => call('SendMessage', input)),
          call('SendMessage', { to: 'a', type: 'shutdown_request', message: 'Ping', summary: 'Greets' }),
          { hears: 'Pong' },
        ],
        children: { a: [{ hears: 'Ping' }, send('team-lead', 'Pong')] },
      });
      for (const made of lead.calls.slice(1, -1)) refused(made, /missing|empty|no longer supported|bare teammate name/);
      assert.doesNotMatch(agents.a.heard, /"type":"shutdown_request"/);
    },
  ),

  recipe(
    'lifetime',
    "After `/exit` the team's folder is gone. The resumed session has the tasks and no teammate",
    async () => {
      const { lead, files } = await session({
        ...TEAM_WITH_TASKS,
        command: [
          'sh',
          '-c',
          `${CLAUDE_LINE}; ls ~/.claude/teams > teams.log; claude --continue --permission-mode default Again`,
        ],
        steps: [
          CREATE_TASK,
          teammate('a'),
          HEARS_IDLE,
          { says: 'Leave now' },
          { hears: 'Again' },
          call('TaskList'),
          send('a', 'Hi'),
        ],
        user: [{ sees: 'Leave now', types: ['/exit', 'Enter', 'Enter'] }],
      });
      assert.equal(files['teams.log'], '');
      worked(lead.calls[2], /#1 \[pending\] Work/);
      assert.match(lead.calls[3].result, /No agent named 'a'/);
    },
  ),

  recipe(
    'lifetime/requests',
    "A teammate's shutdown request ends a peer, and never reaches the lead's model",
    async () => {
      const { lead, agents } = await session({
        ...TEAM_SESSION,
        steps: [teammate('peer'), teammate('a'), { hears: 'shutdown_approved' }, { hears: 'Both sent' }],
        children: {
          peer: APPROVES_SHUTDOWN,
          a: [
            send('team-lead', { ...SHUTDOWN, reason: 'For the lead' }),
            send('peer', SHUTDOWN),
            { says: 'Both sent' },
          ],
        },
      });
      worked(agents.a.calls[0]);
      assert.doesNotMatch(lead.heard, /For the lead/);
    },
  ),

  recipe(
    'lifetime/waking',
    'Its background command wakes a subagent, and not a teammate in the next 3 s; a message does',
    async () => {
      const { agents } = await session({
        ...TEAM_SESSION,
        files: { [SETTINGS]: ALLOWING_BASH },
        steps: [
          teammate('a'),
          HEARS_IDLE,
          ...spawned(agentCall(), 'sub'),
          { pause: 3000 },
          send('a', 'Wake up'),
          { awaits: 'a' },
        ],
        children: { a: IN_BACKGROUND.concat({ says: 'Awake' }), sub: IN_BACKGROUND.concat({ says: 'Awake' }) },
      });
      assert.match(agents.sub.heard, /<task-notification>/);
      // Its prompt, the command's result and the message.
      assert.equal(agents.a.requests, 3);
      assert.match(agents.a.heard, /Wake up/);
    },
  ),

  recipe('plans', "A teammate's plan and the lead's answer make the round trip as messages", async () => {
    const { files } = await session({
      ...TEAM_SESSION,
      mode: 'acceptEdits',
      steps: [teammate('a'), { hears: 'My plan' }, send('a', 'Go ahead'), { awaits: 'a' }],
      children: { a: [send('team-lead', 'My plan'), { hears: 'Go ahead' }, write('made.txt')] },
    });
    assert.equal(files['made.txt'], 'made');
  }),

  recipe(
    'plans/mode',
    "Under a lead in plan mode, a teammate's plan is approved with no answer from the lead, who still gets the request",
    async () => {
      const exit = call('ExitPlanMode');
      const { lead } = await session({
        ...TEAM_SESSION,
        mode: 'plan',
        user: [{ sees: 'Do you want to proceed', types: ['Down', 'Enter'] }],
        steps: [teammate('a'), { hears: 'plan_approval_request' }, { hears: 'Free to go' }],
        // The first call fails, and names the file that the plan belongs in.
        children: {
          a: [
            exit,
            { hears: 'No plan file found at (\\S+\\.md)' },
            write('$HEARD'),
            exit,
            { hears: 'Plan Approved' },
            { says: 'Free to go' },
          ],
        },
      });
      assert.equal(lead.calls.length, 1);
    },
  ),

  recipe(
    'results',
    "The lead's spawns return without the result, which comes in a notification. A teammate's own spawn waits for it",
    async () => {
      const { lead, agents } = await session({
        ...TEAM_SESSION,
        steps: [
          teammate('a'),
          marked(agentCall(), 'sub'),
          { hears: 'idle_notification.+From a' },
          { hears: '<task-notification>[^]+From sub' },
        ],
        children: {
          a: [marked(agentCall(), 'inner'), { says: 'From a' }],
          sub: [{ says: 'From sub' }],
          inner: [{ says: 'From inner' }],
        },
      });
      for (const { result } of lead.calls) assert.doesNotMatch(result, /From (?:a|sub)\b/);
      worked(agents.a.calls[0], /From inner/);
      notOffered(lead, 'TaskOutput');
    },
  ),

  recipe(
    'checking',
    '`name` follows the flag, and `SendMessage` is always there. Under `-p`, `name` is offered too but starts no teammate',
    async () => {
      const [off, on] = [await session({ interactive: true }), await session(TEAM_SESSION)];
      onlyAfter([off, on], ({ lead }) => lead.agentParameters.includes('name'));
      for (const { lead } of [off, on]) offered(lead, 'SendMessage');
      const { lead, agents } = await session({ env: TEAMS_ON, steps: spawnTeammate('a') });
      assert.deepEqual([lead.agentParameters.includes('name'), agents.a.isTeammate], [true, false]);
    },
  ),

  recipe(
    'folders',
    "The lead and an in-process teammate find both folders. The spawn's result does not name them, and only the lead has `ListAgents`",
    async () => {
      const { lead, agents } = await findingFolders('in-process');
      for (const made of [lead.calls[2], agents.a.calls[0]]) worked(made);
      assert.doesNotMatch(lead.calls[1].result, /session-/);
      worked(lead.calls[3], /Teammates \(1\):\s+a /);
      notOffered(agents.a, 'ListAgents');
    },
  ),

  recipe(
    'folders/pane',
    "A teammate in a pane has its own session id, so the path misses. It has `ListAgents`, and the spawn's result names the team",
    async () => {
      const { lead, agents, teams } = await findingFolders('tmux');
      worked(lead.calls[2]);
      refused(agents.a.calls[0], /No such file/);
      assert(lead.calls[1].result.includes(teams[0]));
      offered(agents.a, 'ListAgents');
    },
  ),
];
