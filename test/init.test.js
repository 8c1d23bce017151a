import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { generateSettings } from '../src/library/index.js';
import { cli, system } from './support/cli.js';
import { project, read, readFiles } from './support/files.js';

const FILE = '.claude/settings.json';
const TEAMS = 'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS';
const $schema = 'https://json.schemastore.org/claude-code-settings.json';
const init = (cwd, line = '') => cli(cwd, 'init', ...line.split(' ').filter(Boolean));

test.each([
  ['', { env: { [TEAMS]: '1', CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } }],
  ['--preset subagents', { env: { [TEAMS]: '0' } }],
  ['--preset headless', { env: { [TEAMS]: '0', CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } }],
  ['--preset teams --to 2.1.200', { env: { [TEAMS]: '1' } }],
  ['--preset subagents --teams --teammate-mode tmux', { env: { [TEAMS]: '1' }, teammateMode: 'tmux' }],
  [
    '--subagent-model haiku --force-subagent-model',
    { env: { CLAUDE_CODE_SUBAGENT_MODEL: 'haiku', CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '1' } },
  ],
  [
    '--max-concurrent 8 --max-depth 1 --no-fork',
    {
      env: {
        CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS: '8',
        CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: '1',
        CLAUDE_CODE_FORK_SUBAGENT: '0',
      },
    },
  ],
  [
    '--scope user --cache-ttl 1h --cross-session-inbound accept --dialog-expiry never',
    { subagentPromptCacheTtl: '1h', crossSessionInbound: 'accept', dialogExpiry: 'never' },
  ],
  ['--env A=1 --env B=x=y', { env: { A: '1', B: 'x=y' } }],
])('init %s --print gives the JSON alone', (line, expected) => {
  const cwd = project();
  expect(JSON.parse(init(cwd, `${line} --print`).stdout)).toEqual({ $schema, ...expected });
  expect(readFiles(cwd)).toEqual({});
});

test.each([
  ['--env CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION=5', 'no effect since 2.1.224'],
  ['--task-tools --to 2.1.200', 'needs Claude Code 2.1.233'],
  ['--teammate-mode iterm2 --to 2.1.185', 'needs Claude Code 2.1.186'],
  ['--teammate-mode split', 'it takes in-process, auto, tmux, iterm2'],
  ['--max-depth 0', 'a whole number from 1 up'],
  ['--subagent-model sonet', 'Did you mean "sonnet"?'],
  ['--subagent-model claude-3-opus-20240229', 'retired'],
  ['--dialog-expiry 5m', 'use --scope user'],
  ['--cross-session-inbound accept', 'use --scope user'],
  ['--env CLAUDE_CODE_ENABLE_TELEMETRY=1', 'use --scope user'],
  [`--env ${TEAMS}=enabled`, 'it takes 1 or 0'],
  ['--env CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAM=1', `Did you mean ${TEAMS}?`],
  [`--teams --env ${TEAMS}=0`, 'two different values'],
  ['--env NOVALUE', 'a name and a value'],
])('init %s is refused', (line, reason) => {
  const cwd = project();
  expect(init(cwd, line)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(readFiles(cwd)).toEqual({});
});

describe('the file', () => {
  test('is created with an explanation, passes --check, and a second init changes nothing', () => {
    const cwd = project();
    expect(init(cwd, '--dry-run').stdout).toContain(`+     "${TEAMS}": "1"`);
    expect(readFiles(cwd)).toEqual({});
    expect(init(cwd).stdout).toMatch(/turns agent teams on or off.*named subagents become teammates/s);
    expect(JSON.parse(read(cwd, FILE))).toEqual(generateSettings());
    expect(cli(cwd, '--check').status).toBe(0);
    expect(init(cwd).stdout).toContain('has all of this already');
  });

  test.each([
    [
      '\uFEFF{\r\n\t"allow": [1,2]\r\n}',
      `\uFEFF{\r\n\t"allow": [1,2],\r\n\t"env": {\r\n\t\t"${TEAMS}": "1"\r\n\t}\r\n}`,
    ],
    ['{"env":{"A":"1"},"z":1}\n', `{"env":{"A":"1", "${TEAMS}": "1"},"z":1}\n`],
    ['{\n    "env": {}\n}\n', `{\n    "env": {\n        "${TEAMS}": "1"\n    }\n}\n`],
    [`{"env":{"${TEAMS}":true}}`, `{"env":{"${TEAMS}":true}}`],
  ])('%j keeps every other byte', (before, after) => {
    const cwd = project({ [FILE]: before });
    expect(init(cwd, '--teams').status).toBe(0);
    expect(read(cwd, FILE)).toBe(after);
  });

  test.each([
    ['{ "a": 1, }', 'line 1, column 11'],
    ['{ "env": null }', '`env` must be an object'],
    [`{ "env": { "${TEAMS}": "0" } }`, 'Pass --force'],
  ])('%j is left untouched', (text, reason) => {
    const cwd = project({ [FILE]: text });
    expect(init(cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
    expect(read(cwd, FILE)).toBe(text);
  });

  test('changes a value with --force, and says which scope overrides it', () => {
    const cwd = project({
      [FILE]: { env: { [TEAMS]: '0' } },
      '.claude/settings.local.json': { env: { [TEAMS]: '0' } },
    });
    expect(init(cwd, '--teams --force').stdout).toContain(
      `.claude/settings.local.json (local settings) overrides ${TEAMS}`,
    );
    expect(JSON.parse(read(cwd, FILE)).env[TEAMS]).toBe('1');
  });

  test('lists the spawns that turn into teammates', () => {
    const cwd = project({
      '.claude/commands/a.md': '`Agent(subagent_type: "Explore", name: "scout", prompt: "Look")`\n',
    });
    expect(init(cwd, '--teams --dry-run').stdout).toContain('.claude/commands/a.md:1');
  });

  test('is not written through a link that leaves the project', () => {
    const [cwd, outside] = [project(), project()];
    symlinkSync(outside, join(cwd, '.claude'));
    expect(init(cwd).status).toBe(2);
    expect(readFiles(outside)).toEqual({});
  });

  test('is ignored by git in the local scope, and lies in the home folder in the user scope', () => {
    const cwd = project({ '.gitignore': 'dist' });
    system(cwd, 'git', 'init');
    for (const scope of ['local', 'local', 'user']) init(cwd, `--scope ${scope}`);
    expect(read(cwd, '.gitignore')).toBe('dist\n.claude/settings.local.json\n');
    expect(system(cwd, 'git', 'check-ignore', '.claude/settings.local.json').status).toBe(0);
    expect(read(process.env.HOME, FILE)).toBe(read(cwd, '.claude/settings.local.json'));
  });
});
