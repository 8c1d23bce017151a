import assert from 'node:assert/strict';
import { callsIn } from '../harness/calls.js';
import { familyOf, notOffered, offered, refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import {
  agent,
  agentCall,
  bash,
  COMMAND,
  call,
  commandCalls,
  HOOK_LOGGER,
  hookPayloads,
  logging,
  marked,
  SETTINGS,
  spawned,
  spawnTeammate,
  subagent,
  TEAM_SESSION,
  TEAMS_ON,
  write,
} from '../harness/steps.js';
import { fixed, reported, same, weaker } from '../harness/transform-case.js';

const inForeground = ({ name, input }, role) => marked(call(name, { ...input, run_in_background: false }), role);

const spawnAndWait = (spawn) => ({
  steps: [marked(spawn, 'a'), { hears: 'The answer' }],
  children: { a: [{ says: 'The answer' }] },
});

export const spawnCases = [
  fixed(
    'model-override/table',
    "A call's `model` beats the definition's, and a full id or `inherit` fails the call. Rewritten, each runs on the definition's, the alias's or the lead's model",
    async ({ both }) => {
      const [old, now] = await both((files) => ({
        // The fixture is a plugin, but most of its calls name the agents without the plugin's prefix.
        files: {
          ...files,
          '.claude/agents/scribe.md': files['agents/scribe.md'],
          '.claude/agents/coder.md': files['agents/coder.md'],
        },
        args: ['--plugin-dir', '.', '--model', 'fable'],
        steps: callsIn(files['commands/run.md']).map((spawn) =>
          inForeground(spawn, spawn.input.prompt.replaceAll(' ', '-')),
        ),
      }));
      const families = (role) => [old, now].map(({ agents }) => familyOf(agents[role]));
      assert.deepEqual(families('Same-family'), ['opus', 'opus']);
      assert.deepEqual(families('Full-id'), [undefined, 'haiku']);
      assert.deepEqual(families('Inherit'), [undefined, 'fable']);
      assert.deepEqual(families('Inherit-over-a-model'), [undefined, 'sonnet']);
      assert.deepEqual(families('Another-model'), ['opus', 'sonnet']);
      assert.deepEqual(families('No-model'), ['haiku', 'fable']);
      assert.deepEqual(families('Costly'), ['opus', 'fable']);
      for (const made of old.lead.calls.slice(1, 4)) refused(made, /InputValidationError/);
    },
  ),

  weaker(
    'retired-models/fields',
    "An agent's retired id is sent as it is and the other two draw warnings; the aliases resolve to other ids quietly. The API's refusal is not shown",
    async ({ before, both }) => {
      const [old, now] = await both((files) => ({ files, steps: [subagent('reader')] }));
      assert(before['.claude/agents/reader.md'].includes(`model: ${old.agents.reader.model}\n`));
      assert.equal(familyOf(now.agents.reader), 'sonnet');
      assert.notEqual(now.agents.reader.model, old.agents.reader.model);
      assert.match(old.stderr, /remapped/);
      const [oldScript, newScript] = await both((files) => ({ files, command: ['sh', 'run.sh'] }));
      assert.match(oldScript.stderr, /was retired/);
      assert.deepEqual([now.stderr, newScript.stderr, newScript.exitCode], ['', '', 0]);
    },
  ),

  fixed(
    'subagent-model/outranked',
    "The variable loses to a definition's `model`, and wins once it is forced",
    async ({ both }) => {
      const definition = agent('coder', 'model: sonnet');
      const reports = await both((files) => ({ files: { ...files, ...definition }, steps: [subagent('coder')] }));
      assert.deepEqual(
        reports.map(({ agents }) => familyOf(agents.coder)),
        ['sonnet', 'haiku'],
      );
    },
  ),

  same(
    'subagent-model/inherit',
    "With `inherit` or without, the definition's model is used, or else the lead's",
    async ({ both }) => {
      const definition = agent('coder', 'model: sonnet');
      const steps = [subagent('coder'), subagent('general-purpose', 'plain')];
      for (const { lead, agents } of await both((files) => ({ files: { ...files, ...definition }, steps })))
        assert.deepEqual([familyOf(agents.coder), agents.plain.model], ['sonnet', lead.model]);
    },
  ),

  same(
    'teammate-default-model/setting',
    "With the key or without, a teammate runs on the lead's model",
    async ({ both }) => {
      const options = { ...TEAM_SESSION, args: ['--model', 'opus'], steps: spawnTeammate('a') };
      for (const { agents } of await both((files) => ({ ...options, files })))
        assert.deepEqual([agents.a.isTeammate, familyOf(agents.a)], [true, 'opus']);
    },
  ),

  fixed(
    'spawn-mode/modes',
    '`mode: "plan"` does not stop a write that the lead may make, and `delegate` fails the call; all three rewritten spawns start',
    async ({ both }) => {
      const [old, now] = await both((files) => {
        const [planner, ...others] = commandCalls(files);
        return {
          ...TEAM_SESSION,
          mode: 'acceptEdits',
          steps: [...spawned(planner, 'planner'), ...others],
          children: { planner: [write('made.txt')] },
        };
      });
      assert.deepEqual([old.files['made.txt'], now.files['made.txt']], ['made', 'made']);
      refused(old.lead.calls[2], /InputValidationError/);
      for (const made of now.lead.calls) worked(made, /Spawned successfully/);
    },
  ),

  same(
    'spawn-restrictions/limits',
    "`max_turns`, `allowed_tools` and `disallowedTools` on a call limit nothing; the definition's `maxTurns` holds with the argument or without",
    async ({ both }) => {
      const threeTurns = Array(3).fill(bash('echo turn'));
      const roles = ['defined', 'turns', 'tools', 'denied'];
      const reports = await both((files) => ({
        files,
        steps: commandCalls(files).map((spawn, index) => inForeground(spawn, roles[index])),
        children: { defined: threeTurns, turns: threeTurns },
      }));
      for (const { agents } of reports) {
        assert.deepEqual([agents.defined.calls.length, agents.turns.calls.length], [1, 3]);
        offered(agents.tools, 'Bash');
        offered(agents.denied, 'Bash');
      }
    },
  ),

  same(
    'spawn-limit/variable',
    'With the variable at 2 or without it, a third subagent starts',
    { [SETTINGS]: { env: { CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: '2' } } },
    async ({ both }) => {
      const steps = ['first', 'second', 'third'].map((role) => subagent('general-purpose', role));
      for (const { agents } of await both((files) => ({ files, steps }))) assert(agents.third);
    },
  ),

  same('task-tool/names', '`Task` and `Agent` spawn, deny and match alike', async ({ both }) => {
    const reports = await both((files) => ({
      files: { ...files, ...HOOK_LOGGER },
      steps: [inForeground(commandCalls(files).at(-1), 'explorer'), subagent('Plan')],
    }));
    assert.deepEqual(
      reports.map(({ lead }) => lead.calls[0].name),
      ['Task', 'Agent'],
    );
    for (const report of reports) {
      assert(report.agents.explorer);
      refused(report.lead.calls[1], /denied/);
      assert.equal(hookPayloads(report)[0].tool_name, 'Agent');
    }
  }),

  reported(
    'spawn-result/hook',
    "PostToolUse on `Agent` does not get the subagent's answer; SubagentStop does",
    logging({ PostToolUse: 'Agent' }),
    logging({ SubagentStop: '' }),
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, interactive: true, ...spawnAndWait(agentCall()) }));
      assert.equal(hookPayloads(old)[0].tool_response.status, 'async_launched');
      assert.doesNotMatch(old.files['hooks.log'], /The answer/);
      assert.equal(hookPayloads(now)[0].last_assistant_message, 'The answer');
    },
  ),

  reported(
    'spawn-result/argument',
    '`run_in_background: false` waits for the answer under `-p`, and not in an interactive session',
    { [COMMAND]: 'Agent({ description: "Work", prompt: "Work", run_in_background: false })\n' },
    async ({ before }) => {
      const options = spawnAndWait(commandCalls(before)[0]);
      worked((await session(options)).lead.calls[0], /The answer/);
      worked((await session({ ...options, interactive: true })).lead.calls[0], /^Async agent launched/);
    },
  ),

  reported(
    'outdated-claims/nesting',
    'Subagents nest three deep, the third has no `Agent`, and neither has one whose `tools` leaves it out',
    { [COMMAND]: 'Subagents cannot spawn other subagents.\n', ...agent('reader', 'tools: Read') },
    async ({ before }) => {
      const [first, second, third] = ['first', 'second', 'third'].map((role) => [subagent('general-purpose', role)]);
      const steps = [...first, subagent('reader')];
      const { agents } = await session({ files: before, steps, children: { first: second, second: third } });
      for (const role of ['third', 'reader']) notOffered(agents[role], 'Agent');
    },
  ),

  reported(
    'outdated-claims/model',
    'A teammate of a Sonnet lead runs on Sonnet, unless `CLAUDE_CODE_SUBAGENT_MODEL` names another model',
    { [COMMAND]: 'Teammates default to Opus.\n' },
    async () => {
      const options = { interactive: true, args: ['--model', 'sonnet'], steps: spawnTeammate('a') };
      const familyWith = async (env) =>
        familyOf((await session({ ...options, env: { ...TEAMS_ON, ...env } })).agents.a);
      assert.equal(await familyWith({}), 'sonnet');
      assert.equal(await familyWith({ CLAUDE_CODE_SUBAGENT_MODEL: 'haiku' }), 'haiku');
    },
  ),
];
