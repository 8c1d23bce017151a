import assert from 'node:assert/strict';
import { worked } from '../harness/expect.js';
import { call, commandHook, HOOK_LOGGER, hookPayloads, mcpServerArgs, subagent } from '../harness/steps.js';
import { fixed, same } from '../harness/transform-case.js';

const SCRIPTS = {
  shell: 'bash .claude/hooks/a.sh',
  python: 'python3 .claude/hooks/b.py',
  // The fixture's TypeScript has no types in it.
  typescript: 'cp .claude/hooks/c.ts c.mjs && node c.mjs',
};

export const hookCases = [
  fixed(
    'task-tool/hooks',
    'Shell, Python and TypeScript hooks that test for `"Task"` miss a spawn; rewritten, every test matches',
    async ({ both }) => {
      const PreToolUse = Object.entries(SCRIPTS).flatMap(([name, command]) =>
        commandHook(`${command} > ${name}.log`, 'Agent'),
      );
      const reports = await both((files) => ({
        files: { ...files, '.claude/settings.json': { hooks: { PreToolUse } } },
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
      assert.deepEqual(
        reports.map((report) => hookPayloads(report).length),
        [0, 1],
      );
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
];
