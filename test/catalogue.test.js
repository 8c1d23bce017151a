import { describe, expect, test, vi } from 'vitest';
import { FORMER_SETTINGS } from '../src/catalogue/settings.js';
import { FORMER_TOOLS } from '../src/catalogue/tools.js';
import { FORMER_VARIABLES } from '../src/catalogue/variables.js';
import { callsOf } from '../src/syntax/calls.js';
import { agent, COMMAND, fenced, migrate, migrateCommand } from './support/migrate.js';

// A made-up release, which takes no more than these records.
vi.mock('../src/catalogue/releases.js', async (original) => ({ ...(await original()), NEWEST_RELEASE: '9.0.0' }));
vi.mock('../src/catalogue/tool-records.js', async (original) => {
  const { AskUserQuestion, CronList, WebFetch, Grep, ...others } = (await original()).TOOL_RECORDS;
  const renamed = (record, name, rule, keepsAliases) => ({
    ...record,
    formerly: { [name]: '9.0.0' },
    rule,
    keepsAliases,
  });
  return {
    TOOL_RECORDS: {
      ...others,
      AskUser: renamed(AskUserQuestion, 'AskUserQuestion', 'ask-user', true),
      ListJobs: renamed(CronList, 'CronList', 'cron-list', false),
      Search: renamed({ ...Grep, parameters: { pattern: {} } }, 'Grep', 'grep', true),
      WebFetch: { ...WebFetch, until: '9.0.0', rule: 'web-fetch', advice: 'Use curl.' },
      Bash: { parameters: { timeout_ms: renamed({}, 'timeout', 'bash-timeout') } },
    },
  };
});

const AGENT = '.claude/agents/a.md';
const SETTINGS = '.claude/settings.json';

describe('one record', () => {
  test.each([
    ['Call AskUserQuestion(questions: []).', 'Call AskUser(questions: []).'],
    ['Run `Grep(pattern: "x")`. Grep the logs.', 'Run `Search(pattern: "x")`. Grep the logs.'],
    ['`Bash(command: "make", timeout: 900)`', '`Bash(command: "make", timeout_ms: 900)`'],
    ['`Bash({ "timeout": 900 })`', '`Bash({ "timeout_ms": 900 })`'],
  ])('renames in %s', async (before, after) => {
    expect((await migrateCommand(before, { unsafe: false })).text).toBe(after);
    expect((await migrateCommand(before, { to: '8.0.0' })).listed).toEqual([]);
  });

  test.each(['Allow `Bash(timeout)` and `Bash(timeout 5 make)`.', '`Fetch(timeout: 9)`', '`Grep(file: "x")`'])(
    'leaves %s alone',
    async (text) => expect((await migrateCommand(text)).listed).toEqual([]),
  );

  test('renames in rules and matchers', async () => {
    const settings = (tool) =>
      JSON.stringify({ permissions: { deny: [tool] }, hooks: { PreToolUse: [{ matcher: tool, hooks: [] }] } });
    expect((await migrate({ [SETTINGS]: settings('CronList') })).text).toBe(settings('ListJobs'));
  });

  test('removes a tool', async () => {
    const { findings } = await migrateCommand('1. Call WebFetch(url: "x").\n');
    expect(findings).toMatchObject([
      { rule: 'web-fetch', impact: 'error', message: expect.stringContaining('Use curl.') },
    ]);
  });

  test.each([
    ['AskUser', '9.0.0'],
    ['AskUserQuestion', '9.0.0'],
    ['AskUserQuestion', '8.0.0'],
    ['ListJobs', '9.0.0'],
    ['CronList', '8.0.0'],
  ])('keeps the check that a subagent does not get %s on %s', async (tool, to) => {
    const { listed } = await migrate({ [AGENT]: agent(`tools: ${tool}`) }, { to });
    expect(listed).toContain('agent-tools error manual');
  });
});

describe('a former name is reported, also where its record names no rule', () => {
  const isReported = async (files) => expect((await migrate(files)).listed).not.toEqual([]);

  test.each(Object.keys(FORMER_TOOLS))('%s', (name) =>
    isReported({ [COMMAND]: `---\nallowed-tools: Read, ${name}\n---\n` }),
  );
  test.each(Object.keys(FORMER_SETTINGS))('%s', (name) => isReported({ [SETTINGS]: { [name]: true } }));
  test.each(Object.keys(FORMER_VARIABLES))('%s', (name) => isReported({ [SETTINGS]: { env: { [name]: '1' } } }));
});

test('the calls of a one-word tool are read only if its record lists parameters', () => {
  const doc = { kind: 'markdown', text: 'Read(file_path: "a") and Bash(command: "b")' };
  expect(callsOf(doc).map(({ tool }) => tool)).toEqual(['Bash']);
});

describe('several arguments on one line of a block', () => {
  const block = (line) => fenced(`Agent:\n  ${line}\n  prompt: Look around`);

  test.each([
    ['name: "a", subagent_type: "Explore", team_name: "t"', 'name: "a", subagent_type: "Explore"'],
    ['team_name: t, name: a', 'name: a'],
    ['name="a", team_name="t", subagent_type="Plan",', 'name="a", subagent_type="Plan",'],
    ['name: a\n  subagent_type: Plan\n  description: Sets team_name: t', undefined],
  ])('%s', async (before, after = before) => expect((await migrateCommand(block(before))).text).toBe(block(after)));
});
