import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { familyOf, notOffered, onlyAfter, worked } from '../harness/expect.js';
import { markOf, session } from '../harness/session.js';
import { COMMAND, call, write } from '../harness/steps.js';
import { fixed, weaker } from '../harness/transform-case.js';

const runScript = (files) => ({ files, command: ['sh', 'run.sh'] });

const WORKFLOW = '.github/workflows/review.yml';
const OLD_WORKFLOW = `on: push
jobs:
  review:
    steps:
      - uses: anthropics/claude-code-action@v1
        with:
          direct_prompt: Review this.
          model: haiku
          max_turns: 2
          allowed_tools: Read,Write
          disallowed_tools: WebFetch
          custom_instructions: Be brief.
`;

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

  weaker(
    'remote-control-sandbox/script',
    "The command's help lists neither option. The refusal is not shown, as the command first asks for Anthropic's own API",
    { 'run.sh': 'claude remote-control --no-sandbox\n' },
    async () => {
      const { stdout } = await session({ login: 'stored', command: ['claude', 'remote-control', '--help'] });
      assert.match(stdout, /--permission-mode/);
      assert.doesNotMatch(stdout, /--(?:\[?no-\]?)?sandbox/);
    },
  ),

  fixed(
    'positional-arguments/command',
    '`$1` gives the second argument; shifted, each is in its place',
    { [COMMAND]: '---\nargument-hint: [service] [stage]\n---\nShip $1 to $2 now.\n' },
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, prompt: '/run api live' }));
      assert.match(old.lead.heard, /Ship live to/);
      assert.match(now.lead.heard, /Ship api to live now/);
    },
  ),

  fixed(
    'fork-background/skill',
    "The call returns without the fork's result, and with it once `background: false` is added. The fork has no `AskUserQuestion`",
    { '.claude/skills/audit/SKILL.md': `---\ndescription: Audits\ncontext: fork\n---\nAudit. ${markOf('fork')}\n` },
    async ({ both }) => {
      const reports = await both((files) => ({
        files,
        interactive: true,
        args: ['--allowedTools', 'Skill'],
        steps: [call('Skill', { skill: 'audit' }), { awaits: 'fork' }],
        children: { fork: [{ says: 'The answer' }] },
      }));
      onlyAfter(reports, ({ lead }) => lead.calls[0].result.includes('The answer'));
      for (const { agents } of reports) notOffered(agents.fork, 'AskUserQuestion');
    },
  ),

  weaker(
    'action-inputs/workflow',
    'The release obeys each option in the new `claude_args`. The action itself is not run',
    { [WORKFLOW]: OLD_WORKFLOW },
    async ({ after }) => {
      const { prompt, claude_args: options } = parse(after[WORKFLOW]).jobs.review.steps[0].with;
      const { lead, stdout } = await session({
        command: ['sh', '-c', `claude -p "${prompt} ${markOf('lead')}" ${options.replaceAll('\n', ' ')}`],
        steps: Array(4).fill(write('made.txt')),
      });
      assert.equal(familyOf(lead), 'haiku');
      worked(lead.calls[0]);
      notOffered(lead, 'WebFetch');
      assert.match(lead.instructions, /Be brief\./);
      assert.match(stdout, /max turns \(2\)/);
    },
  ),
];
