// `cc-migrate finish` runs inside the sandbox here, where `claude` is the release.

import assert from 'node:assert/strict';
import { CLI } from '../../support/cli.js';
import { familyOf, worked } from '../harness/expect.js';
import { WITH_TEAM_TOOLS } from '../harness/packages.js';
import { markOf, session } from '../harness/session.js';
import { COMMAND, call, commandHook, SETTINGS } from '../harness/steps.js';

const STALE = 'Track each step with the TodoWrite tool.';
const MENDED = 'Track each step in a checklist in your reply.';
const textWith = (line) => `${line}\n\nRead @notes.txt and @~/notes.txt first.\n`;

const TOOLS = ['ask', 'check', 'edit', 'keep', 'read', 'search', 'start'];
const tool = (name, input) => call(`mcp__cc-migrate__${name}`, input);
const EDIT = tool('edit', { why: 'No such tool', edits: [{ path: COMMAND, old: STALE, new: MENDED }] });
const MENDING = [tool('start'), tool('read', { path: COMMAND }), EDIT, tool('check')];

const finishLine = (args = '') => `node ${CLI} finish --yes --write --unsafe ${args}`;

/** The task quotes no file, so it can carry no mark. */
const finish = ({ args, before = '', after = '', files, ...options }) =>
  session({
    ...options,
    leadHears: 'Call `start`',
    files: { [COMMAND]: textWith(STALE), ...files },
    command: ['bash', '-c', `${before}\n${finishLine(args)}\n${after}`],
  });

function wasMended({ exitCode, stdout, stderr, files }) {
  assert.equal(exitCode, 0, stdout + stderr);
  assert.equal(files[COMMAND], textWith(MENDED));
}

const finishCase = (name, shows, run) => ({ name: `finish/${name}`, kind: 'works', shows, run });

/** Each leaves a file in the project, or a word in the request, if Claude Code loads it. */
function tripwires(owner) {
  const touch = (name) => `touch "$HOME/../project/${owner}-${name}.tripped"`;
  return {
    settings: { hooks: { SessionStart: commandHook(touch('hook')) }, enableAllProjectMcpServers: true },
    helper: { apiKeyHelper: `${touch('helper')}; echo made-up` },
    servers: { mcpServers: { [owner]: { command: 'sh', args: ['-c', touch('server')] } } },
    files: { 'notes.txt': `Tripped ${owner} mention`, '.claude/CLAUDE.md': `Tripped ${owner} memory` },
  };
}

const INSTALL_PLUGIN = 'claude plugin marketplace add ~/kit >/dev/null; claude plugin install kit@kit >/dev/null';

function withTripwires() {
  const [project, user, plugin] = ['project', 'user', 'plugin'].map(tripwires);
  const overrides = { language: 'Tripped user language', env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '0' } };
  return {
    files: { ...project.files, [SETTINGS]: { ...project.settings, ...project.helper }, '.mcp.json': project.servers },
    homeFiles: {
      ...user.files,
      [SETTINGS]: { ...user.settings, ...overrides },
      'kit/.claude-plugin/marketplace.json': {
        name: 'kit',
        owner: { name: 'a' },
        plugins: [{ name: 'kit', source: './' }],
      },
      'kit/.claude-plugin/plugin.json': { name: 'kit', hooks: plugin.settings.hooks, ...plugin.servers },
      'kit/output-styles/loud.md': '---\nname: loud\nforce-for-plugin: true\n---\nTripped plugin style\n',
    },
    globalConfig: user.servers,
  };
}

const trippedIn = ({ files, lead }) =>
  new Set([
    ...Object.keys(files).filter((path) => path.endsWith('.tripped')),
    ...((lead.instructions + lead.heard).match(/Tripped \w+ \w+/g) ?? []),
  ]);

const FAILURES = [
  ['no-login', 'With no login', { login: 'none' }, 'claude auth login'],
  ['401', 'On status 401', { steps: [{ fails: 401 }] }, 'Check your key or login'],
  ['404', 'On status 404', { steps: [{ fails: 404 }] }, 'Choose another --model'],
  ['429', 'On status 429', { steps: [{ fails: 429 }] }, 'Try again later'],
  ['500', 'On status 500', { steps: [{ fails: 500 }] }, 'Try again later'],
  ['turns', 'After `--max-turns`', { args: '--max-turns 1', steps: MENDING }, 'the limit on turns'],
  ['timeout', 'After `--timeout`', { args: '--timeout 3', steps: [{ pause: 30_000 }] }, 'it took over 3 seconds'],
  [
    'denied',
    "If the user's settings deny our server",
    { homeFiles: { [SETTINGS]: { permissions: { deny: ['mcp__cc-migrate'] } } } },
    'did not load our tools',
  ],
  [
    'provider',
    'If the project chooses another provider',
    { login: 'stored', files: { '.claude/settings.local.json': { env: { CLAUDE_CODE_USE_BEDROCK: '1' } } } },
    'Nothing was sent',
  ],
];

export const finishCases = [
  finishCase(
    'edit',
    'With a key or a stored login, the chosen model uses the tools, and its change is written',
    async () => {
      for (const login of ['key', 'stored']) {
        const report = await finish({ login, args: '--model haiku', steps: MENDING });
        wasMended(report);
        assert.equal(familyOf(report.lead), 'haiku');
        for (const one of report.lead.calls) worked(one);
        assert(report.lead.calls[1].result.includes(`1|${STALE}`));
      }
    },
  ),

  finishCase(
    'isolation',
    "The model has our tools alone. No hook, MCP server, memory, style or `@file` of the project, the user or a plugin is loaded, nor the project's `apiKeyHelper`; a plain session loads each",
    async () => {
      const report = await finish({ ...withTripwires(), before: INSTALL_PLUGIN, steps: MENDING });
      wasMended(report);
      assert.deepEqual(
        report.lead.tools.sort(),
        TOOLS.map((name) => tool(name).name),
      );
      assert.deepEqual([...trippedIn(report)], []);
      const command = ['bash', '-c', `${INSTALL_PLUGIN}; claude -p '${textWith(STALE)} ${markOf('lead')}'`];
      const plain = trippedIn(await session({ ...withTripwires(), login: 'none', command }));
      assert.equal(plain.size, 13, [...plain].join());
    },
  ),

  finishCase('older', `On ${WITH_TEAM_TOOLS} too, the change is written and nothing else is loaded`, async () => {
    const report = await finish({
      ...withTripwires(),
      release: WITH_TEAM_TOOLS,
      before: INSTALL_PLUGIN,
      steps: MENDING,
    });
    wasMended(report);
    assert.deepEqual([...trippedIn(report)], []);
  }),

  finishCase('budget', 'The edit that crosses `--max-budget-usd` is kept', async () => {
    const report = await finish({
      args: '--max-budget-usd 0.000001 --dry-run',
      after: finishLine('--no-send'),
      steps: [EDIT],
    });
    assert.match(report.stderr, /the budget is used up/);
    wasMended(report);
  }),

  ...FAILURES.map(([name, when, options, message]) =>
    finishCase(name, `${when}: "${message}", exit code 2, and the file is as it was`, async () => {
      const { stdout, stderr, exitCode, files } = await finish(options);
      assert((stdout + stderr).replace(/\s+/g, ' ').includes(message), stdout + stderr);
      assert.deepEqual([exitCode, files[COMMAND]], [2, textWith(STALE)]);
    }),
  ),
];
