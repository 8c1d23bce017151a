import assert from 'node:assert/strict';
import { fixed, weaker } from '../harness/transform-case.js';

const runScript = (files) => ({ files, command: ['sh', 'run.sh'] });

export const commandCases = [
  fixed(
    'arguments-index/command',
    '`$ARGUMENTS.0` gives all arguments and `.0`; `$ARGUMENTS[0]` gives the first',
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, prompt: '/run T-1 main' }));
      assert.match(old.lead.heard, /Fix ticket T-1 main .+\.0 on branch/);
      assert.match(now.lead.heard, /Fix ticket T-1 on branch main\./);
    },
  ),

  fixed(
    'mcp-debug-flag/script',
    '`--mcp-debug` is an unknown option; with `--debug` the prompt is answered',
    async ({ both }) => {
      const [old, now] = await both(runScript);
      assert.match(old.stderr, /unknown option '--mcp-debug'/);
      assert.deepEqual([old.stdout, now.stdout], ['', 'Done.\n']);
    },
  ),

  weaker(
    'remote-flag/script',
    'Both options stop at the same `--cloud` check for a terminal. No cloud session is started',
    async ({ both }) => {
      for (const { stderr } of await both(runScript)) assert.match(stderr, /--cloud requires an interactive terminal/);
    },
  ),
];
