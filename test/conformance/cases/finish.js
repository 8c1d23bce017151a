// `cc-migrate finish` runs inside the sandbox here, where `claude` is the release.

import assert from 'node:assert/strict';
import { CLI } from '../../support/cli.js';
import { familyOf } from '../harness/expect.js';
import { markOf, session } from '../harness/session.js';
import { COMMAND, call, commandHook, SETTINGS } from '../harness/steps.js';

const STALE = 'Track each step with the TodoWrite tool.';
const MENDED = 'Track each step in a checklist in your reply.';
// The task quotes the file, and so brings the mark and the mention along.
const textWith = (line) => `${line}\n\nRead @notes.txt and @~/notes.txt first. ${markOf('lead')}\n`;

const answer = (input) => call('StructuredOutput', input);
const ANSWER = answer({ edits: [{ from: 1, to: 1, text: MENDED, why: 'No such tool' }], keep: [], ask: [] });

const finish = ({ args = [], files, ...options }) =>
  session({
    ...options,
    files: { [COMMAND]: textWith(STALE), ...files },
    command: ['node', CLI, 'finish', '--yes', '--write', ...args],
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

function withTripwires() {
  const [project, user] = ['project', 'user'].map(tripwires);
  return {
    files: { ...project.files, [SETTINGS]: { ...project.settings, ...project.helper }, '.mcp.json': project.servers },
    homeFiles: { ...user.files, [SETTINGS]: { ...user.settings, verbose: true, language: 'Tripped user language' } },
    globalConfig: user.servers,
  };
}

const trippedIn = ({ files, lead }) =>
  new Set([
    ...Object.keys(files).filter((path) => path.endsWith('.tripped')),
    ...((lead.instructions + lead.heard).match(/Tripped \w+ \w+/g) ?? []),
  ]);

const FAILURES = [
  ['no-login', 'With no login', { login: 'none' }, 'Claude Code is not logged in'],
  ['401', 'On status 401', { steps: [{ fails: 401 }] }, 'Claude Code is not logged in'],
  ['404', 'On status 404', { steps: [{ fails: 404 }] }, 'the model was not found'],
  ['429', 'On status 429', { steps: [{ fails: 429 }] }, 'a rate or usage limit was reached'],
  ['500', 'On status 500', { steps: [{ fails: 500 }] }, 'the API is not available'],
  ['prose', 'When the model only talks', {}, 'the model answered in prose'],
  [
    'shape',
    'When the model misses the schema',
    { steps: Array(9).fill(answer({ edits: 'all' })) },
    'had the wrong shape',
  ],
  [
    'budget',
    'Over `--max-budget-usd`',
    { args: ['--max-budget-usd', '0.000001'], steps: [ANSWER] },
    'the budget is used up',
  ],
  [
    'timeout',
    'After `--timeout`',
    { args: ['--timeout', '3'], steps: [{ pause: 30_000 }] },
    'no answer came in 3 seconds',
  ],
];

export const finishCases = [
  finishCase(
    'edit',
    'With a key or a stored login, the task reaches the chosen model, whose edit is written',
    async () => {
      for (const login of ['key', 'stored']) {
        const report = await finish({ login, args: ['--model', 'haiku'], steps: [ANSWER] });
        wasMended(report);
        assert.equal(familyOf(report.lead), 'haiku');
        assert(report.lead.heard.includes(`1|${STALE}`));
      }
    },
  ),

  finishCase(
    'isolation',
    "The model has no tool but its answer. No hook, MCP server, memory or `@file` of the project or the user is loaded, nor the project's `apiKeyHelper`; a plain session loads each",
    async () => {
      const report = await finish({ ...withTripwires(), steps: [ANSWER] });
      wasMended(report);
      assert.deepEqual(report.lead.tools, ['StructuredOutput']);
      assert.deepEqual([...trippedIn(report)], []);
      const plain = trippedIn(await session({ ...withTripwires(), login: 'none', prompt: textWith(STALE) }));
      assert.equal(plain.size, 10, [...plain].join());
    },
  ),

  ...FAILURES.map(([name, when, options, message]) =>
    finishCase(name, `${when}: "${message}", exit code 2, and the file is as it was`, async () => {
      const { stdout, stderr, exitCode, files } = await finish(options);
      assert((stdout + stderr).replace(/\s+/g, ' ').includes(message), stdout + stderr);
      assert.deepEqual([exitCode, files[COMMAND]], [2, textWith(STALE)]);
    }),
  ),
];
