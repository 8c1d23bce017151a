import assert from 'node:assert/strict';
import { loadedQuietly, notOffered, offered, refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import { call, commandCalls, commandHook, HOOK_LOGGER, mcpServerArgs, subagent } from '../harness/steps.js';
import { fixed, same } from '../harness/transform-case.js';

const WRITE_LOCKED = call('Write', { file_path: 'locked.txt', content: 'changed' });
const UNKNOWN_TOOL = /matches no known tool/;
const toolsOfReader = ({ agents }) => agents.reader.tools.toSorted();

function protectsOnlyOnceRewritten(old, now) {
  assert.equal(old.files['locked.txt'], 'changed');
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
        files: { ...files, '.claude/settings.json': { hooks } },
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
      refused(old.lead.calls[0], /No such tool available/);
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
          files: { '.claude/settings.json': { hooks: { PermissionRequest } } },
          steps: [exit, call('Bash', { command: 'node --test', description: 'run tests' })],
        };
      });
      for (const { lead } of reports) {
        worked(lead.calls[0], /approved/);
        refused(lead.calls[1], /It was asked/);
      }
    },
  ),
];
