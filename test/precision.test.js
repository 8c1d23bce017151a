import { describe, expect, test } from 'vitest';
import { COMMAND, fenced, migrate, migrateCommand } from './support/migrate.js';

const after = async (text, only) => (await migrateCommand(`${text}\n`, { only })).text.slice(0, -1);

const impacts = async (text, only) =>
  (await migrateCommand(`${text}\n`, { only: [only] })).findings
    .toSorted((a, b) => a.line - b.line)
    .map(({ impact }) => impact)
    .join(' ');

describe('the rename of Task is certain and whole', () => {
  const SPAWN = 'Task(subagent_type: "scout", prompt: "Look")';

  test.each([
    'We ship two leads: teams here, and Task tool subagents for Windsurf.',
    '## From TodoWrite on\n\nThe Task tool came next.\n\nEvery agent shares it.',
    'Shipped (2026-01-09):\n\n- The Task tool starts subagents',
    'Owner: Agent via Task tool, as a subagent',
    '| Who | Tools | Note |\n|---|---|---|\n| lead | Task | the one agent with the Task tool |',
    `Only \`Task\` will do here.\n\n${fenced(SPAWN)}`,
  ])('no edit: %j', async (text) => expect(await after(text, ['task-tool'])).toBe(text));

  test.each([
    `Vary what Task() gets:\n\n${fenced(SPAWN)}`,
    fenced(`# ❌ Wrong: two at once\n${SPAWN}\n${SPAWN}\n\n# ✅ Right: one\n${SPAWN}`),
    'Long tasks are delegated with the Task tool.\n\nGive each subagent one Task tool call.',
  ])('all of it: %j', async (text) => expect(await after(text, ['task-tool'])).toBe(text.replaceAll('Task', 'Agent')));

  test('a wrong example keeps the name that it warns of', async () => {
    const text = fenced(`# ❌ Wrong:\n${SPAWN}\n\n# ✅ Right:\n${SPAWN.replace('Task', 'Agent')}`);
    expect(await after(text, ['task-tool'])).toBe(text);
  });
});

describe('a team step leaves no gap', () => {
  const TEAM = ['team-create', 'team-delete'];

  test.each([
    '1. TeamCreate(team_name: "audit")\n2. Spawn two\n3. Tell each "You work for {team_name}"',
    `## Create the team and the tasks\n\n${fenced('TeamCreate(team_name: "a")\nTaskCreate(subject: "b")')}\n\n## Spawn`,
    '1. Shut the teammates down\n2. Call TeamDelete',
    '1. Call TeamCreate\n2. Spawn two',
    '1. Call TeamCreate\n2. Spawn two\n3. Call TeamDelete and archive the logs',
    '| Tool | Use |\n|---|---|\n| `TeamCreate` | Starts the crew |\n| `Agent` | Spawn |\n| `TeamDelete` | Delete the team |',
  ])('no edit: %j', async (text) => expect(await after(text, TEAM)).toBe(text));

  test('a label in a fence stays', async () =>
    expect(await after(fenced('1. Report:    write()\n2. Cleanup:   TeamDelete()'), TEAM)).toContain(
      '2. Cleanup:   Send each',
    ));

  test('a list of message types is no shutdown', async () =>
    expect(
      await after(`${fenced('kinds: message | shutdown_request')}\n\n1. Merge\n2. Report\n3. Call TeamDelete`, TEAM),
    ).toContain('3. Send each remaining teammate a shutdown request'));
});

describe('no edit that something else contradicts', () => {
  const MANIFEST = '.claude-plugin/plugin.json';

  test.each([
    [{ commands: ['plan', 'ship'] }, 'manual'],
    [{ hooks: 'on-start' }, 'manual'],
    [{ commands: ['verbs/plan.md'] }, 'review'],
  ])('%j in a manifest is a %s fix', async (fields, grade) =>
    expect((await migrate({ [MANIFEST]: JSON.stringify({ name: 'kit', ...fields }) })).listed).toEqual([
      `plugin-manifest error ${grade}`,
    ]),
  );

  test('a hook command that a test takes apart gets no quotes', async () => {
    const hook = { type: 'command', command: `sh \${CLAUDE_PLUGIN_ROOT}/stop.sh` };
    const files = {
      'hooks/hooks.json': JSON.stringify({ hooks: { Stop: [{ hooks: [hook] }] } }),
      [MANIFEST]: '{ "name": "kit" }',
    };
    const reader = {
      'tests/test_paths.py': 'for hook in load("hooks.json"):\n    exists(hook["command"].split()[1])\n',
    };
    expect((await migrate(files)).listed).toEqual(['plugin-root-quotes stale review']);
    expect((await migrate({ ...files, ...reader })).listed).toEqual(['plugin-root-quotes stale manual']);
  });

  test('a mode that the text teaches is not respelled in its example alone', async () => {
    const text = `Choose \`panes\`.\n\n${fenced('{ "teammateMode": "panes" }', 'json')}`;
    expect(await after(text, ['teammate-mode'])).toBe(text);
  });
});

describe('only an order fails the check', () => {
  test.each([
    ['team-create', 'Our flow: plan → TeamCreate → ship\n\n1. Call TeamCreate', 'stale error'],
    ['team-create', '最初にTeamCreateでチームを作ること。\n\nTeamCreateを使った仕組みです。', 'error stale'],
    ['team-create', '## Changelog\n\n1. Call TeamCreate\n\n## Flow\n\nplan → TeamCreate → ship', 'error'],
    ['team-create', 'Timeout → wait, `TeamCreate` error → work without teammates.', 'stale'],
    ['todo-write', 'Prompts get shorter with TodoWrite patterns.', 'stale'],
    ['todo-write', 'Stay on track using TodoWrite.\n\n1. Use TodoWrite for the plan', 'stale error'],
    ['send-message', 'With SendMessage, prefer one teammate to a `broadcast`.', 'stale'],
    ['team-check', 'If they are not there, load them with `ToolSearch("select:TeamCreate,SendMessage")`.', ''],
    ['spawn-mode', 'Read what you got at your spawn:\n\n- `mode: "plan"`: write the plan', ''],
    ['spawn-mode', 'Spawn it with:\n\n- `subagent_type: "scout"`\n- `mode: "plan"`', 'silent'],
  ])('%s in %j: %s', async (rule, text, expected) => expect(await impacts(text, rule)).toBe(expected));

  test.each([
    ['Spawn two teammates with the Agent tool.', 'stale'],
    ['Spawn two teammates with the Agent tool, as notes/tour.md says.', 'silent'],
  ])('an idea in the notes of a skill that says %j is %s', async (body, impact) => {
    const { listed } = await migrate({
      '.claude/skills/crew/SKILL.md': `---\nname: crew\ndescription: Runs a crew\n---\n${body}\n`,
      '.claude/skills/crew/notes/tour.md': 'Switch to delegate mode next.\n',
      [COMMAND]: 'Say hello.\n',
    });
    expect(listed.filter((one) => one.startsWith('lead-delegate'))).toEqual([`lead-delegate ${impact} manual`]);
  });
});
