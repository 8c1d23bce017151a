import assert from 'node:assert/strict';
import { loadedQuietly, NO_SUCH_TOOL, notOffered, offered, onlyAfter, refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import {
  bash,
  COMMAND,
  call,
  commandCalls,
  commandHook,
  HOOK_LOGGER,
  mcpServerArgs,
  SETTINGS,
  subagent,
  TASKS_ON,
  write,
} from '../harness/steps.js';
import { fixed, reported, same } from '../harness/transform-case.js';

const WRITE_LOCKED = write('locked.txt');
const UNKNOWN_TOOL = /matches no known tool/;
const toolsOfReader = ({ agents }) => agents.reader.tools.toSorted();

function protectsOnlyOnceRewritten(old, now) {
  assert.equal(old.files['locked.txt'], 'made');
  refused(now.lead.calls[0], /denied by your permission settings/);
  loadedQuietly(now);
}

/** The same call on a task that exists. */
const aimedAtHeard = ({ name, input }) =>
  call(name, Object.fromEntries(Object.keys(input).map((key) => [key, '$HEARD'])));

export const toolCases = [
  fixed(
    'read-tools/lists',
    'The old names give an agent nothing and a deny rule warns; rewritten, it has `Read` and nothing warns',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, steps: [subagent('reader')] }));
      assert.match(old.stderr, UNKNOWN_TOOL);
      assert.deepEqual([old, now].map(toolsOfReader), [
        ['Glob', 'Grep'],
        ['Glob', 'Grep', 'Read'],
      ]);
      loadedQuietly(now);
    },
  ),

  same(
    'tool-aliases/lists',
    'Old and new names deny the same tool and give an agent the same tools',
    async ({ both }) => {
      offered((await session({})).lead, 'ListAgents');
      for (const report of await both((files) => ({
        files,
        args: mcpServerArgs('any'),
        steps: [subagent('reader')],
      }))) {
        notOffered(report.lead, 'ListAgents');
        assert.deepEqual(toolsOfReader(report), ['ListMcpResourcesTool', 'Read']);
      }
    },
  ),

  fixed(
    'multi-edit/lists',
    '`MultiEdit` protects no file and gives an agent no tool; `Edit` does both',
    async ({ both }) => {
      const steps = [WRITE_LOCKED, subagent('reader')];
      const [old, now] = await both((files) => ({ files: { ...files, ...HOOK_LOGGER }, mode: 'acceptEdits', steps }));
      protectsOnlyOnceRewritten(old, now);
      assert.deepEqual([old, now].map(toolsOfReader), [['Read'], ['Edit', 'Read']]);
    },
  ),

  fixed(
    'path-rules/setting',
    '`Write(path)` warns and protects nothing; `Edit(path)` blocks the write',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, mode: 'acceptEdits', steps: [WRITE_LOCKED] }));
      assert.match(old.stderr, /not matched by file permission checks/);
      protectsOnlyOnceRewritten(old, now);
    },
  ),

  fixed(
    'path-rules/unread',
    'A `Read(path)` deny rule blocks the write too, so `Write(path)` beside it is harmless',
    { [SETTINGS]: { permissions: { deny: ['Read(./locked.txt)', 'Write(./locked.txt)'] } } },
    async ({ both }) => {
      const reports = await both((files) => ({ files, mode: 'acceptEdits', steps: [WRITE_LOCKED] }));
      for (const { lead } of reports) refused(lead.calls[0], /deny rule|denied/);
    },
  ),

  fixed(
    'slash-command/rules',
    'The `SlashCommand` deny rule lets the command run; the `Skill` rule blocks it and no other',
    async ({ both }) => {
      const commands = { '.claude/commands/deploy.md': 'Deploy.', '.claude/commands/lint.md': 'Lint.' };
      const steps = ['deploy', 'lint'].map((skill) => call('Skill', { skill }));
      const [old, now] = await both((files) => ({ files: { ...files, ...commands }, steps }));
      worked(old.lead.calls[0]);
      refused(now.lead.calls[0], /blocked by permission rules/);
      worked(now.lead.calls[1]);
    },
  ),

  fixed(
    'mcp-search/rule',
    'Denying `MCPSearch` only warns; denying `ToolSearch` removes it and loads deferred tools',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, env: { ENABLE_TOOL_SEARCH: 'true' } }));
      assert.match(old.stderr, UNKNOWN_TOOL);
      offered(old.lead, 'ToolSearch');
      notOffered(old.lead, 'WebFetch');
      notOffered(now.lead, 'ToolSearch');
      offered(now.lead, 'WebFetch');
    },
  ),

  same(
    'kill-shell/names',
    'Both calls stop a task and both lists give `TaskStop`; only the rewritten hook script sees the call',
    async ({ both }) => {
      const start = [call('Bash', { command: 'sleep 20', run_in_background: true }), { hears: 'with ID: (\\w+)' }];
      const hooks = { PostToolUse: commandHook('python3 .claude/hooks/stop.py || touch noticed', 'TaskStop') };
      const reports = await both((files) => ({
        files: { ...files, [SETTINGS]: { hooks } },
        steps: [...start, aimedAtHeard(commandCalls(files)[0]), subagent('reader')],
      }));
      for (const report of reports) {
        worked(report.lead.calls[1], /stopped/);
        assert.deepEqual(toolsOfReader(report), ['Bash', 'TaskStop']);
      }
      assert.deepEqual(
        reports.map(({ files }) => 'noticed' in files),
        [false, true],
      );
    },
  ),

  same(
    'task-output/names',
    'An agent gets the same tools with the names or without; the reported call is to no tool',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, steps: [...commandCalls(files), subagent('reader')] }));
      refused(old.lead.calls[0], NO_SUCH_TOOL);
      assert.deepEqual([old, now].map(toolsOfReader), [['Bash'], ['Bash']]);
    },
  ),

  same('monitor-persistent/call', 'With `persistent` or without, the monitor gets an expiry', async ({ both }) => {
    const reports = await both((files) => ({
      interactive: true,
      files: { 'app.log': '' },
      steps: commandCalls(files),
    }));
    for (const { lead } of reports) worked(lead.calls[0], /expires in/);
  }),

  same(
    'allowed-prompts/call',
    'With `allowedPrompts` or without, plan mode ends and running tests still asks for permission',
    async ({ both }) => {
      const deciding = (decision, tool) => {
        const output = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } };
        return commandHook(`echo '${JSON.stringify(output)}'`, tool);
      };
      const reports = await both((files) => {
        const [exit] = commandCalls(files);
        const PermissionRequest = [
          ...deciding({ behavior: 'allow', updatedInput: exit.input }, 'ExitPlanMode'),
          ...deciding({ behavior: 'deny', message: 'It was asked' }, 'Bash'),
        ];
        return {
          interactive: true,
          mode: 'plan',
          files: { [SETTINGS]: { hooks: { PermissionRequest } } },
          steps: [exit, call('Bash', { command: 'node --test', description: 'run tests' })],
        };
      });
      for (const { lead } of reports) {
        worked(lead.calls[0], /approved/);
        refused(lead.calls[1], /It was asked/);
      }
    },
  ),

  reported(
    'todo-write/step',
    '`TodoWrite` is no tool, also with the task tools on; it works once `CLAUDE_CODE_ENABLE_TASKS` is 0 too',
    { [COMMAND]: 'Track each step with the TodoWrite tool.\n' },
    { [SETTINGS]: { env: { ...TASKS_ON, CLAUDE_CODE_ENABLE_TASKS: '0' } } },
    async ({ both }) => {
      const steps = [call('TodoWrite', { todos: [{ content: 'Work', activeForm: 'Working', status: 'pending' }] })];
      const [old, now] = await both((files) => ({ files, steps }));
      for (const { lead } of [old, await session({ env: TASKS_ON, steps })]) refused(lead.calls[0], NO_SUCH_TOOL);
      worked(now.lead.calls[0]);
    },
  ),

  ...[
    ['bracket', 'Text after the `)`', 'Bash(touch made)*', 'Bash(touch made*)'],
    ['colon', '`:*` in the middle', 'Bash(touch:*.txt)', 'Bash(touch *.txt)'],
  ].map(([name, fault, ...rules]) =>
    reported(
      `rule-syntax/${name}`,
      `${fault} of a deny rule lets the command run; the advised rule blocks it`,
      ...rules.map((rule) => ({ [SETTINGS]: { permissions: { allow: ['Bash'], deny: [rule] } } })),
      async ({ both }) =>
        onlyAfter(
          await both((files) => ({ files, steps: [bash('touch made.txt')] })),
          ({ files }) => !('made.txt' in files),
        ),
    ),
  ),

  reported(
    'rule-syntax/edit',
    '`Edit(*)` prints a notice and allows an edit only in the project; `Edit` allows one outside too',
    ...['Edit(*)', 'Edit'].map((rule) => ({ [SETTINGS]: { permissions: { allow: [rule] } } })),
    async ({ both }) => {
      const steps = ['new.txt', '../new.txt'].map((path) =>
        call('Edit', { file_path: path, old_string: '', new_string: 'made' }),
      );
      const reports = await both((files) => ({ files, steps }));
      for (const { lead } of reports) worked(lead.calls[0]);
      onlyAfter(reports, ({ lead }) => !lead.calls[1].isError);
      assert.match(reports[0].stderr, /Edit\(\*\)/);
    },
  ),
];
