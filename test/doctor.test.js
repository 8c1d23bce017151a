import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NEWEST_RELEASE } from '../src/catalogue/releases.js';
import { diagnose } from '../src/doctor/diagnose.js';
import { cli, fakeProgram, json } from './support/cli.js';
import { demo, project, readFiles, writeFiles } from './support/files.js';

const TEAMS = 'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS';
const SETTINGS = '.claude/settings.json';
const AGENT = '.claude/agents/a.md';
const agent = (fields = '') => `---\nname: a\ndescription: Helps\n${fields}\n---\nYou help.\n`;
const examine = (files, managed = {}) => diagnose({ cwd: project(files), managedFolder: project(managed) });
const listed = ({ findings }) => findings.map(({ rule, impact, message }) => `${rule} ${impact}: ${message}`);

describe('agents', () => {
  test.each([
    '---\nname: a\ndescription: Use when: asked\nargument-hint: [a] [b]\n---\n',
    '\uFEFF---\r\nname: a\r\ndescription: Use when: asked\r\n---\r\n',
    agent('tools:\n\t- Read'),
    agent('tools: Read Grep mcp__docs__search SomethingNew'),
    agent('tools: "*"'),
  ])('%j loads and starts', async (text) => {
    const diagnosis = await examine({ [AGENT]: text, '.claude/agents/README.md': '# Our agents\n' });
    expect(diagnosis.agents).toMatchObject([{ name: 'a', loads: true, starts: true }]);
    expect(listed(diagnosis)).toEqual([]);
  });

  test.each([
    ['---\ndescription: Helps\n---\n', 'no `name`'],
    ['---\nname: a\n---\n', 'no `description`'],
    [`\n${agent()}`, 'not on line 1'],
    ['---\nname: "x:a"\ndescription: Helps\n---\n', 'holds a ":"'],
    ['---\nname: -a\ndescription: Helps\n---\n', 'starts with "-"'],
    ['---\nname: a\ndescription: Helps\nwith everything\n---\n', 'YAML does not parse'],
  ])('%j is skipped', async (text, cause) => {
    const diagnosis = await examine({ [AGENT]: text });
    expect(diagnosis.agents).toMatchObject([{ loads: false, starts: false }]);
    expect(listed(diagnosis)).toEqual([expect.stringContaining(cause)]);
  });

  test.each([
    ['tools: Grpe', false, 'there is no tool Grpe (did you mean Grep?)'],
    ['tools: read', false, 'did you mean Read?'],
    ['tools: Read\ntools: TeamCreate', false, 'removed in 2.1.178'],
    ['tools: AskUserQuestion', false, 'no subagent gets'],
    ['tools: TaskCreate', false, 'in the background does not get'],
    ['tools: Read, Grpe', true, 'silent: This entry is dropped'],
    ['tools: Agent', true, 'at the depth limit'],
    ['tools: Read\ndisallowedTools: Read', true, 'starts with no tools'],
    ['disallowedTools: Bash(git push *)', true, 'removes all of Bash'],
    ['allowed-tools: Read', true, 'has every tool'],
    ['max_turns: 3', true, 'Write `maxTurns`'],
  ])('with %j, starts is %s', async (fields, starts, message) => {
    const diagnosis = await examine({ [AGENT]: agent(fields) });
    expect(diagnosis.agents[0].starts).toBe(starts);
    expect(listed(diagnosis).filter((text) => text.startsWith('agent-'))).toEqual([expect.stringContaining(message)]);
  });

  test('Agent alone cannot start at a depth limit of 1', async () => {
    const { agents } = await examine({
      [AGENT]: agent('tools: Agent'),
      [SETTINGS]: { env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: '1' } },
    });
    expect(agents[0].starts).toBe(false);
  });

  test('skills are reported only on a definition that is spawned as a teammate', async () => {
    const files = { [AGENT]: agent('skills: [lint]'), [SETTINGS]: { env: { [TEAMS]: '1' } } };
    expect(listed(await examine(files))).toEqual([]);
    const spawn = 'Start a teammate: `Agent(subagent_type: "a", name: "one")`\n';
    expect(listed(await examine({ ...files, 'CLAUDE.md': spawn }))).toEqual([
      expect.stringContaining('`skills` is ignored'),
    ]);
  });

  test.each([
    ['', {}, "the lead's", 'default'],
    ['', { CLAUDE_CODE_SUBAGENT_MODEL: 'haiku' }, 'haiku', 'CLAUDE_CODE_SUBAGENT_MODEL'],
    ['model: inherit', { CLAUDE_CODE_SUBAGENT_MODEL: 'haiku' }, "the lead's", 'definition'],
    [
      'model: opus',
      { CLAUDE_CODE_SUBAGENT_MODEL: 'haiku', CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '1' },
      'haiku',
      'CLAUDE_CODE_SUBAGENT_MODEL_FORCE',
    ],
  ])('the model of %j under %j', async (fields, env, model, source) => {
    expect((await examine({ [AGENT]: agent(fields), [SETTINGS]: { env } })).agents).toMatchObject([{ model, source }]);
  });
});

describe('settings', () => {
  test('managed wins over local, project, user and the shell; a dropped file does not count', async () => {
    const set = (value) => ({ env: { [TEAMS]: value } });
    const winner = async (...args) => (await examine(...args)).flags.find(({ name }) => name === TEAMS);
    process.env[TEAMS] = 'on';
    expect(await winner({})).toMatchObject({ value: 'on', source: 'shell' });
    writeFiles(process.env.HOME, { [SETTINGS]: set('yes') });
    expect(await winner({ [SETTINGS]: { ...set('1'), cleanupPeriodDays: 0 } })).toMatchObject({
      value: 'yes',
      source: 'user',
      overrides: ['shell'],
    });
    const files = { [SETTINGS]: set('1'), '.claude/settings.local.json': set('0') };
    expect(await winner(files)).toMatchObject({ value: '0', path: '.claude/settings.local.json' });
    expect(await winner(files, { 'managed-settings.json': set('true') })).toMatchObject({
      value: 'true',
      source: 'managed',
    });
  });

  test.each([
    [{ [SETTINGS]: { [TEAMS]: '1' } }, 'flag-outside-env silent'],
    [{ [SETTINGS]: { env: { [TEAMS]: 'enabled' } } }, 'flag-value silent'],
    [{ [SETTINGS]: '{ "a": 1, }' }, 'settings-dropped silent'],
    [{ [SETTINGS]: { permissions: { defaultMode: 'delegate' } } }, 'settings-dropped silent'],
    [
      { [SETTINGS]: { env: { [TEAMS]: '1' }, teammateMode: 'tmux' } },
      'pane-mode error: The mode is "tmux", but tmux is not installed',
    ],
    [{ [SETTINGS]: { env: { [TEAMS]: '1' }, teammateMode: 'iterm2' } }, 'not iTerm2'],
    [
      { 'CLAUDE.md': 'Spawn each teammate with the Agent tool.\n' },
      `teams-off silent: This uses agent teams, but nothing sets ${TEAMS}`,
    ],
    [
      { 'night.sh': 'claude -p "Start three teammates"\n', 'plain.sh': '# no teammates\nclaude -p "Lint"\n' },
      'headless-teams silent',
    ],
    [{ '.claude/teams/teams.json': {} }, 'team-config stale'],
  ])('%j gives %s', async (files, finding) => {
    const diagnosis = await examine(files);
    expect(listed(diagnosis)).toEqual([expect.stringContaining(finding)]);
    expect(diagnosis.skipped).toEqual([]);
  });

  test('a pane mode depends on the terminal', async () => {
    const files = { [SETTINGS]: { env: { [TEAMS]: '1' }, teammateMode: 'tmux' } };
    expect(listed(await examine(files))).toEqual([expect.stringContaining('tmux is not installed')]);
    process.env.TMUX = 'socket';
    expect(listed(await examine(files))).toEqual([]);
  });
});

describe('the command', () => {
  test('reports the release, the last update and what is pending, and writes nothing', () => {
    const home = {
      '.claude/.last-update-result.json': {
        timestamp: '2027-01-01T08:00:00Z',
        outcome: 'success',
        version_from: '2.1.358',
        version_to: '99.1.400',
      },
      '.claude.json': { teammateDefaultModel: 'sonnet', oauthAccount: { email: 'private' } },
    };
    const before = readFiles(writeFiles(process.env.HOME, home));
    fakeProgram('claude', 'echo "99.1.400 (Claude Code)"');
    const { stdout, status } = cli(demo(), 'doctor');
    expect(status).toBe(0);
    for (const text of [
      'Installed: 99.1.400',
      '2.1.358 to 99.1.400 on 2027-01-01',
      `newer than ${NEWEST_RELEASE}`,
      `findings, of which ${json(demo(), '--check', '--failing').findings.length} fail --check`,
      '`teammateDefaultModel` is ignored',
    ])
      expect(stdout).toContain(text);
    expect(stdout).not.toContain('private');
    expect(readFiles(process.env.HOME)).toEqual(before);
  });

  test('reasons for the installed release, and its advice keeps that release working', () => {
    fakeProgram('claude', 'echo "2.1.150 (Claude Code)"');
    const cwd = project({ [AGENT]: agent('tools: TeamCreate'), 'CLAUDE.md': 'Start a subagent with the Task tool.\n' });
    expect(json(cwd, 'doctor').agents).toMatchObject([{ starts: true }]);
    expect(cli(cwd, 'doctor').stdout).toContain('--to 2.1.150');
  });

  test('names an enabled plugin that needs an update, and does not edit it', () => {
    const installPath = join(process.env.HOME, '.claude/plugins/cache/shop/kit/1.0.0');
    writeFiles(installPath, {
      '.claude-plugin/plugin.json': { name: 'kit' },
      'commands/go.md': '1. Call TeamCreate\n',
    });
    writeFiles(process.env.HOME, {
      [SETTINGS]: { enabledPlugins: { 'kit@shop': true } },
      '.claude/plugins/installed_plugins.json': {
        version: 2,
        plugins: { 'kit@shop': [{ scope: 'user', installPath }] },
      },
    });
    const before = readFiles(process.env.HOME);
    expect(cli(project(), 'doctor').stdout).toMatch(/kit@shop.*update/is);
    expect(readFiles(process.env.HOME)).toEqual(before);
  });

  test('works without claude, and --check follows the findings', () => {
    expect(json(project(), 'doctor')).toMatchObject({ schemaVersion: 1, installed: null, findings: [] });
    expect(cli(project({ [AGENT]: agent() }), 'doctor', '--check').status).toBe(0);
    expect(cli(project({ [AGENT]: agent('tools: Grpe') }), 'doctor', '--check').status).toBe(1);
  });
});
