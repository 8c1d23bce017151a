// Hooks that load, or seem to, and do not do their job.
import assert from 'node:assert/strict';
import { onlyAfter, refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import {
  AS_PLUGIN,
  agentCall,
  bash,
  call,
  commandHook,
  HOOK_LOGGER,
  hookPayloads,
  logging,
  PLUGIN,
  SETTINGS,
  subagent,
  write,
} from '../harness/steps.js';
import { fixed, reported } from '../harness/transform-case.js';

const HOOKS = 'hooks/hooks.json';
const FORKS_OFF = { env: { CLAUDE_CODE_FORK_SUBAGENT: '0' } };
const NO_BACKGROUND = { env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } };
const DEMANDS_BACKGROUND = {
  hooks: { PreToolUse: commandHook('jq -e .tool_input.run_in_background || exit 2', 'Agent') },
};

const hasFired = (report) => hookPayloads(report).length > 0;
const withHooks = (hooks) => ({ ...HOOK_LOGGER, [SETTINGS]: { hooks } });

export const lostHookCases = [
  reported(
    'background-hook/gate',
    'A hook that demands `run_in_background` refuses a spawn that has it; with fork mode off, it passes',
    { [SETTINGS]: DEMANDS_BACKGROUND },
    { [SETTINGS]: { ...DEMANDS_BACKGROUND, ...FORKS_OFF } },
    async ({ both }) => {
      const [old, now] = await both((files) => ({
        files,
        interactive: true,
        steps: [agentCall({ run_in_background: true })],
      }));
      refused(old.lead.calls[0], /hook/);
      worked(now.lead.calls[0]);
    },
  ),

  ...Object.entries({ 'forks-off': FORKS_OFF, 'no-background': NO_BACKGROUND }).map(([name, settings]) =>
    reported(
      `spawn-result/${name}`,
      `With ${Object.keys(settings.env)}, PostToolUse holds the agent's result again`,
      logging({ PostToolUse: 'Agent' }),
      logging({ PostToolUse: 'Agent' }, settings),
      async ({ both }) => {
        const options = {
          interactive: true,
          steps: [subagent('Explore')],
          children: { Explore: [{ says: 'Found it' }] },
        };
        const reports = await both((files) => ({ files, ...options }));
        onlyAfter(reports, (report) => JSON.stringify(hookPayloads(report)[0].tool_response).includes('Found it'));
      },
    ),
  ),

  reported(
    'hook-terminal/bell',
    'In a terminal session, a hook cannot open `/dev/tty`. A `terminalSequence` reaches the terminal',
    withHooks({ SessionStart: commandHook("(printf '\\a' > /dev/tty) 2> tty.log") }),
    withHooks({ PreToolUse: commandHook(`jq -n '{terminalSequence: "\\u0007"}'`) }),
    async ({ before, after }) => {
      assert.match((await session({ files: before, interactive: true })).files['tty.log'], /No such device/);
      const steps = [bash('sleep 1'), bash('tmux display -p "#{window_bell_flag}"')];
      const { lead } = await session({ files: after, interactive: true, args: ['--allowedTools', 'Bash'], steps });
      worked(lead.calls[1], /^1/);
    },
  ),

  reported(
    'search-hook/setting',
    'Grep is not offered, so its hook does not fire; with `--allowedTools` it does',
    async ({ before }) => {
      const options = { files: { ...before, ...HOOK_LOGGER }, steps: [call('Grep', { pattern: 'a' })] };
      onlyAfter(
        [await session(options), await session({ ...options, args: ['--allowedTools', 'Grep,Glob'] })],
        hasFired,
      );
    },
  ),

  fixed(
    'hook-config/list',
    'A list as a PostToolUse matcher never fires; joined, it does',
    logging({ PostToolUse: ['Bash', 'Edit'] }),
    async ({ both }) => onlyAfter(await both((files) => ({ files, steps: [bash('echo')] })), hasFired),
  ),

  fixed(
    'hook-config/plugin',
    "A list as a PreToolUse matcher stops a plugin's other hooks too",
    {
      ...PLUGIN,
      ...HOOK_LOGGER,
      [HOOKS]: { hooks: { PreToolUse: commandHook('true', ['Bash']), Stop: commandHook('./check.sh') } },
    },
    async ({ both }) => onlyAfter(await both((files) => ({ files, args: AS_PLUGIN })), hasFired),
  ),

  reported(
    'hook-config/expression',
    'A matcher with `||` fires for a tool that it does not name',
    logging({ PostToolUse: 'tool == "Edit" || tool == "Write"' }),
    async ({ before }) => assert(hasFired(await session({ files: before, steps: [bash('echo')] }))),
  ),

  reported(
    'hook-config/agent',
    'An agent hook on PermissionRequest fails to run',
    withHooks({ PermissionRequest: [{ hooks: [{ type: 'agent', prompt: 'Decide' }] }] }),
    async ({ before }) => {
      const { files } = await session({
        files: before,
        steps: [write('made.txt')],
        args: ['--debug-file', 'debug.log'],
      });
      assert.match(files['debug.log'], /agent-type hooks are not supported/);
    },
  ),

  reported(
    'hook-config/option',
    '`${user_config.room}` keeps a shell command from running; the variable has the value',
    ...['${user_config.room}', '$CLAUDE_PLUGIN_OPTION_ROOM'].map((value) => ({
      '.claude-plugin/plugin.json': {
        name: 'kit',
        userConfig: { room: { type: 'string', title: 'Room', description: 'Room' } },
      },
      [HOOKS]: { hooks: { Stop: commandHook(`echo "${value}" > room.log`) } },
    })),
    async ({ both }) => {
      const homeFiles = { [SETTINGS]: { pluginConfigs: { 'kit@inline': { options: { room: 'blue' } } } } };
      const reports = await both((files) => ({ files, homeFiles, args: AS_PLUGIN }));
      assert.deepEqual(
        reports.map(({ files }) => files['room.log']),
        [undefined, 'blue\n'],
      );
    },
  ),
];
