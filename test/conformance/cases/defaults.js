// Defaults and built-ins that changed under a project's own files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { familyOf, onlyAfter, refused } from '../harness/expect.js';
import { CURRENT, fetchRelease } from '../harness/packages.js';
import { session } from '../harness/session.js';
import { agent, COMMAND, call, hookPayloads, logging, SETTINGS, subagent } from '../harness/steps.js';
import { reported } from '../harness/transform-case.js';

const firstPayload = async (options) => hookPayloads(await session(options))[0];
const modeUnder = async (settings) =>
  (await firstPayload({ files: logging({ UserPromptSubmit: '' }, settings), interactive: true, mode: null }))
    .permission_mode;
const withMode = (defaultMode) => ({ permissions: { defaultMode } });

export const defaultCases = [
  reported(
    'auto-by-default/setting',
    'With no mode a session starts in auto mode, and with `default` it does not',
    async ({ before }) => {
      assert.equal(await modeUnder(JSON.parse(before[SETTINGS])), 'auto');
      assert.equal(await modeUnder(withMode('default')), 'default');
    },
  ),

  reported(
    'project-bypass-mode/start',
    "A project's `bypassPermissions` gives manual mode, where its `auto` gives auto mode",
    { [SETTINGS]: withMode('bypassPermissions') },
    async () => {
      assert.equal(await modeUnder(withMode('bypassPermissions')), 'default');
      assert.equal(await modeUnder(withMode('auto')), 'auto');
    },
  ),

  reported(
    'saved-effort/dotfiles',
    "A user's `high` gives medium effort; the variable gives high",
    async ({ before }) => {
      const effortUnder = async (homeFiles) =>
        (await firstPayload({ files: logging({ Stop: '' }), homeFiles })).effort.level;
      assert.equal(await effortUnder(before), 'medium');
      assert.equal(await effortUnder({ [SETTINGS]: { env: { CLAUDE_CODE_EFFORT_LEVEL: 'high' } } }), 'high');
    },
  ),

  reported(
    'explore-model/claim',
    "Explore runs on the session's model; an own agent of that name runs on Haiku",
    { 'CLAUDE.md': 'The Explore agent runs on Haiku.\n' },
    agent('Explore', 'model: haiku'),
    async ({ both }) => {
      const reports = await both((files) => ({ files, steps: [subagent('Explore')] }));
      assert.deepEqual(
        reports.map(({ agents }) => familyOf(agents.Explore)),
        ['opus', 'haiku'],
      );
    },
  ),

  reported(
    'memory-comment/memory',
    'The comment does not reach the model, and the rest of the file does',
    async ({ before }) => {
      const { lead } = await session({ files: before });
      assert.match(lead.heard, /# Rules/);
      assert.doesNotMatch(lead.heard + lead.instructions, /edit the ledger/);
    },
  ),

  reported('built-in-commands/steps', 'The Skill tool refuses all three', async ({ before }) => {
    const steps = ['verify', 'pr-comments', 'ultraplan'].map((skill) => call('Skill', { skill }));
    const { lead } = await session({ files: before, steps, args: ['--allowedTools', 'Skill'] });
    for (const one of lead.calls) refused(one, /Ask the user to run \/verify|Unknown skill/);
    assert.equal(lead.calls.length, 3);
  }),

  reported('config-command/script', 'With `--global` it exits with 1; without, the model answers', async () => {
    const { stdout } = await session({
      command: ['sh', '-c', 'claude config set --global a b; echo $?; claude config add a b'],
    });
    assert.equal(stdout, '1\nDone.\n');
  }),

  reported(
    'shell-line/command',
    'In manual mode `find -delete` stops the command under `Bash(find *)`; with a rule for the line it runs',
    ...['find *', 'find . -name a.tmp -delete'].map((rule) => ({
      [COMMAND]: `---\nallowed-tools: Bash(${rule})\n---\nCleared: !\`find . -name a.tmp -delete\`\n`,
    })),
    async ({ both }) => onlyAfter(await both((files) => ({ files, prompt: '/run' })), ({ lead }) => lead),
  ),

  reported(
    'positional-arguments/prefix',
    '`ID$0` stays as text; `ID$ARGUMENTS[0]` gives the argument',
    ...['ID$0', 'ID$ARGUMENTS[0]'].map((form) => ({ [COMMAND]: `Look up ${form}.\n` })),
    async ({ both }) =>
      onlyAfter(await both((files) => ({ files, prompt: '/run 7' })), ({ lead }) => lead.heard.includes('Look up ID7')),
  ),

  reported('agent-field/many-skills', 'Of 34 skills, the agent gets the first 32', async ({ before }) => {
    const skills = Array.from({ length: 34 }, (_, index) => [
      `.claude/skills/s${index + 1}/SKILL.md`,
      `---\ndescription: Helps\n---\nBODY${index + 1}\n`,
    ]);
    const { agents } = await session({ files: { ...before, ...Object.fromEntries(skills) }, steps: [subagent('a')] });
    assert.deepEqual(agents.a.heard.match(/BODY3\d/g), ['BODY30', 'BODY31', 'BODY32']);
  }),

  reported(
    'project-scope/logging',
    'The debug log says that the variable is ignored, and nothing of its neighbour',
    async ({ before }) => {
      const { files } = await session({ files: before, args: ['--debug-file', 'debug.log'] });
      assert.deepEqual(files['debug.log'].match(/OTEL_\w+(?= in .* is ignored)/g), ['OTEL_LOG_USER_PROMPTS']);
    },
  ),

  {
    ...reported(
      'managed-path/script',
      'The program holds the new folder and not the old one. Windows is not run',
      async () => {
        const program = readFileSync(await fetchRelease(CURRENT));
        assert(program.includes('Program Files\\ClaudeCode'));
        assert(!program.includes('ProgramData\\ClaudeCode'));
      },
    ),
    kind: 'weaker',
  },
];
