import assert from 'node:assert/strict';
import { onlyAfter, worked } from '../harness/expect.js';
import {
  AS_PLUGIN,
  bash,
  CREATE_TASK,
  call,
  commandHook,
  HOOK_LOGGER,
  hookPayloads,
  logging,
  mcpServerArgs,
  PLUGIN,
  SETTINGS,
  subagent,
  TASKS_ON,
  write,
} from '../harness/steps.js';
import { fixed, reported, same } from '../harness/transform-case.js';

const SCRIPTS = {
  shell: 'bash .claude/hooks/a.sh',
  python: 'python3 .claude/hooks/b.py',
  // The fixture's TypeScript has no types in it.
  typescript: 'cp .claude/hooks/c.ts c.mjs && node c.mjs',
};

const HOOKS = 'hooks/hooks.json';
const hasFired = (report) => hookPayloads(report).length > 0;

/** A hook that an `echo` in Bash triggers only after the change. */
const firesOnlyAfter =
  (args) =>
  async ({ both }) =>
    onlyAfter(
      await both((files) => ({ files: { ...files, ...HOOK_LOGGER }, args, steps: [bash('echo hello')] })),
      hasFired,
    );

export const hookCases = [
  fixed(
    'task-tool/hooks',
    'Shell, Python and TypeScript hooks that test for `"Task"` miss a spawn; rewritten, every test matches',
    async ({ both }) => {
      const PreToolUse = Object.entries(SCRIPTS).flatMap(([name, command]) =>
        commandHook(`${command} > ${name}.log`, 'Agent'),
      );
      const reports = await both((files) => ({
        files: { ...files, [SETTINGS]: { hooks: { PreToolUse } } },
        steps: [subagent('Explore')],
      }));
      const [old, now] = reports.map(({ files }) => Object.keys(SCRIPTS).map((name) => files[`${name}.log`]));
      assert.deepEqual(old, ['', '', '']);
      assert.deepEqual(now, ['spawn\nspawn\n', 'spawn\nrisky\n', 'Task\n']);
    },
  ),

  fixed(
    'mcp-matcher/setting',
    "The server's name alone does not fire on its tool; with `__.*` it does",
    async ({ both }) => {
      const tool = 'mcp__my-server__ping';
      const args = [...mcpServerArgs('my-server'), '--allowedTools', tool];
      const reports = await both((files) => ({ files: { ...files, ...HOOK_LOGGER }, args, steps: [call(tool)] }));
      for (const { lead } of reports) worked(lead.calls[0], /pong/);
      onlyAfter(reports, hasFired);
    },
  ),

  same(
    'session-end-reason/setting',
    'With the removed reason in the matcher or without, the hook fires once, for `other`',
    async ({ both }) => {
      for (const report of await both((files) => ({ files: { ...files, ...HOOK_LOGGER } })))
        assert.deepEqual(
          hookPayloads(report).map(({ reason }) => reason),
          ['other'],
        );
    },
  ),

  fixed(
    'hook-config/wrapper',
    "A plugin's events outside `hooks` do not fire; wrapped, they do",
    { ...PLUGIN, [HOOKS]: { PostToolUse: commandHook('./check.sh', 'Bash') } },
    firesOnlyAfter(AS_PLUGIN),
  ),
  fixed(
    'hook-config/event',
    '`postToolUse` does not fire; `PostToolUse` does',
    logging({ postToolUse: 'Bash' }),
    firesOnlyAfter(),
  ),
  fixed(
    'hook-config/case',
    'The matcher `bash` does not fire; `Bash` does',
    logging({ PostToolUse: 'bash' }),
    firesOnlyAfter(),
  ),
  reported(
    'hook-config/rule',
    'The matcher `Bash(echo *)` does not fire; the same rule in `if` does',
    logging({ PostToolUse: 'Bash(echo *)' }),
    {
      [SETTINGS]: {
        hooks: {
          PostToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: './check.sh', if: 'Bash(echo *)' }] }],
        },
      },
    },
    firesOnlyAfter(),
  ),

  reported(
    'hook-variables/command',
    'No `CLAUDE_TOOL_…` or `CLAUDE_FILE_…` variable is set; `tool_input.file_path` on stdin has the path',
    ...['echo "$CLAUDE_FILE_PATHS$(env | grep -e _TOOL_[INOR] -e _FILE_PATH)"', 'jq -r .tool_input.file_path'].map(
      (command) => ({
        [SETTINGS]: { hooks: { PostToolUse: commandHook(`${command} > path.log`, 'Write') } },
      }),
    ),
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, mode: 'acceptEdits', steps: [write('made.txt')] }));
      assert.equal(old.files['path.log'], '\n');
      assert.match(now.files['path.log'], /made\.txt\n$/);
    },
  ),

  reported(
    'task-list-tools/hooks',
    'Nothing triggers hooks on `TaskCreated`, `TaskCompleted` or `TaskUpdate`; with the variable, each fires',
    ...[{}, TASKS_ON].map((env) => logging({ TaskCreated: '', TaskCompleted: '', PostToolUse: 'TaskUpdate' }, { env })),
    async ({ both }) => {
      const steps = [CREATE_TASK, call('TaskUpdate', { taskId: '1', status: 'completed' })];
      const reports = await both((files) => ({ files, steps }));
      assert.deepEqual(
        reports.map((report) => hookPayloads(report).map((payload) => payload.hook_event_name)),
        [[], ['TaskCreated', 'TaskCompleted', 'PostToolUse']],
      );
    },
  ),

  fixed(
    'plugin-root-quotes/hook',
    'Unquoted, the hook fails in a folder with a space, and so does `plugin validate --strict`; quoted, both work',
    { ...PLUGIN, ...HOOK_LOGGER, [HOOKS]: { hooks: { Stop: commandHook('sh ${CLAUDE_PLUGIN_ROOT}/check.sh') } } },

    async ({ both }) => {
      const moved = (files) =>
        Object.fromEntries(Object.entries(files).map(([path, text]) => [`my kit/${path}`, text]));
      onlyAfter(await both((files) => ({ files: moved(files), args: ['--plugin-dir', 'my kit'] })), hasFired);
      const command = ['claude', 'plugin', 'validate', '--strict', '.'];
      onlyAfter(await both((files) => ({ files, command })), ({ exitCode }) => exitCode === 0);
    },
  ),
];
