import { describe, expect, test } from 'vitest';
import { agent, COMMAND, fenced, migrate, migrateCommand } from './support/migrate.js';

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
    'Give each subagent `max_turns` in its Task tool call.',
    'Owner: Agent via Task tool, as a subagent',
    '| Who | Tools | Note |\n|---|---|---|\n| lead | Task | the one agent with the Task tool |',
    '| 7 | 2026-03-02T10:41 | told to dispatch via Task(subagent_type="scout") |',
    `Call the \`Task\` tool to spawn it:\n\n${fenced('{ "tool": "Task", "parameters": {} }', 'json')}`,
    `Only \`Task\` will do here.\n\n${fenced(SPAWN)}`,
  ])('no edit: %j', async (text) => expect(await after(text, ['task-tool'])).toBe(text));

  test.each([
    `Vary what Task() gets:\n\n${fenced(SPAWN)}`,
    fenced(`# ❌ Wrong: two at once\n${SPAWN}\n${SPAWN}\n\n# ✅ Right: one\n${SPAWN}`),
    'Long tasks are delegated with the Task tool.\n\nGive each subagent one Task tool call.',
  ])('all of it: %j', async (text) => expect(await after(text, ['task-tool'])).toBe(text.replaceAll('Task', 'Agent')));

  test('what describes hook scripts keeps their words', async () => {
    const { listed } = await migrate({ '.claude/hooks/CLAUDE.md': `The hook prints \`${SPAWN}\`.\n` });
    expect(listed.filter((one) => !one.endsWith('manual'))).toEqual([]);
  });

  test('a box keeps its border', async () =>
    expect(await after(fenced('| Task tool     |  spawns a subagent'), ['task-tool'])).toBe(
      fenced('| Agent tool    |  spawns a subagent'),
    ));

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

  test('steps in comments are renumbered', async () =>
    expect(
      await after(
        fenced('#1. Create the team\nTeamCreate(team_name="a")\n\n#2. Spawn\nAgent(name="b")\n\n#3. Report'),
        TEAM,
      ),
    ).toBe(fenced('#1. Spawn\nAgent(name="b")\n\n#2. Report')));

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

  test.each([
    ['spawn-resume', 'Agent(subagent_type: "builder", resume: "checkout-flow", prompt: "Go on")'],
    ['team-create', 'If `TeamCreate` is missing, load it with `ToolSearch("select:TeamCreate,SendMessage")`.'],
    ['team-name', '- WRONG: Agent tool with no team\n- RIGHT: Agent tool with `team_name: "a"` and `name: "b"`'],
  ])('%s leaves %j', async (rule, text) => {
    const { findings } = await migrateCommand(`${text}\n`, { only: [rule] });
    expect(findings.map(({ fix }) => fix)).toEqual(['manual']);
  });

  test('a model that the text demands stays on the call', async () => {
    const { listed } = await migrate({
      [COMMAND]:
        'Agent(subagent_type: "a", model: "opus", description: "Do", prompt: "Do")\n\nThe model must be explicit.\n',
      '.claude/agents/a.md': agent('model: opus'),
    });
    expect(listed).toEqual(['model-override stale manual']);
  });

  test('an old action whose prompt would post nothing is not upgraded', async () => {
    const step = '      - uses: anthropics/claude-code-action@beta\n        with:\n          prompt: Review\n';
    const { listed } = await migrate({
      '.github/workflows/a.yml': `on: pull_request\njobs:\n  a:\n    steps:\n${step}`,
    });
    expect(listed).toEqual(['action-inputs stale manual']);
  });

  test('the task variable goes where a reader pastes the teams flag, not where it is spoken of', async () => {
    const flag = 'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1';
    const spoken = `\`READY\` is true when \`${flag}\`.\n\n`;
    const { text } = await migrate({
      'README.md': spoken + fenced(`export ${flag}`),
      [MANIFEST]: '{ "name": "kit" }',
      'commands/plan.md': 'TaskCreate(subject: "Plan")\n',
    });
    expect(text).toBe(spoken + fenced(`export CLAUDE_CODE_ENABLE_TODO_TOOLS=1\nexport ${flag}`));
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
    ['team-delete', 'Log:\n\n- [2026-03-01 09:30] TeamDelete実行', 'stale'],
    ['team-name', 'Do not spawn agents with the Agent tool without `team_name`.', 'stale'],
    ['team-name', 'Spawn the helper with the Agent tool without `team_name`.', 'silent'],
    ['multi-edit', 'Run `MultiEdit(file_path: "a.ts", edits: [])`.\n\nBatch small changes with MultiEdit.', 'error'],
    ['task-output', 'Reading a long result via TaskOutput fills the context.', 'stale'],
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

describe('what changes nothing passes the check', () => {
  const TESTS_TASK = '#!/bin/sh\nTOOL=$(jq -r .tool_name)\nif [ "$TOOL" = "Task" ]; then echo spawn; fi\n';
  const running = (command) => ({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } });

  test.each([
    ['is registered', 'sh .claude/hooks/count.sh', 'echo hi', 'silent'],
    ['is run by a registered one', 'sh .claude/hooks/main.sh', 'sh "$(dirname "$0")/count.sh"', 'silent'],
    ['may be found by a pattern', 'sh .claude/hooks/main.sh', 'for s in .claude/hooks/*.sh; do sh $s; done', 'silent'],
    ['may be registered elsewhere, like the rest', 'true', 'echo hi', 'silent'],
    ['nothing runs', 'sh .claude/hooks/main.sh', 'echo hi', 'stale'],
  ])('a hook script that %s', async (_, command, main, impact) => {
    const { listed } = await migrate({
      '.claude/settings.json': running(command),
      '.claude/hooks/main.sh': `#!/bin/sh\n${main}\n`,
      '.claude/hooks/count.sh': TESTS_TASK,
    });
    expect(listed).toEqual([`task-tool ${impact} safe`]);
  });

  test('a project below a folder named hooks has no idle hooks for that', async () => {
    const { listed } = await migrate({
      'hooks/app/.claude/settings.json': running('sh .claude/scripts/main.sh'),
      'hooks/app/.claude/scripts/main.sh': 'echo hi\n',
      'hooks/app/.claude/scripts/log.sh': 'echo "$CLAUDE_TOOL_INPUT"\n',
    });
    expect(listed).toEqual(['hook-variables silent manual']);
  });

  test.each([
    [['Write(.env)'], 'silent'],
    [['Read(.env)', 'Write(.env)'], 'stale'],
    [['Read(.key)', 'Write(.env)'], 'silent'],
  ])('denying %j is %s', async (deny, impact) =>
    expect((await migrate({ '.claude/settings.json': { permissions: { deny } } })).listed).toEqual([
      `path-rules ${impact} review`,
    ]),
  );

  test.each([
    ['if tool_name not in ("Write", "MultiEdit"): skip("a.md")', 'name-demanded', 0],
    ['if "MultiEdit" not in text: fail("a.md")', 'name-demanded', 1],
    ['data = json.load(sys.stdin)\ntool = os.environ.get("CLAUDE_TOOL_NAME")', 'hook-variables', 1],
    ['tool = json.load(sys.stdin).get("tool_name") or os.environ.get("CLAUDE_TOOL_NAME")', 'hook-variables', 0],
    ['orphans = os.listdir(home + "/.claude/teams")', 'team-path', 1],
    ['teams = os.listdir(home + "/.claude/teams")', 'team-path', 0],
    ['if data["tool_name"] in ("TodoWrite", "TaskUpdate"): pass', 'todo-write', 0],
  ])('%j has %s %i times', async (code, rule, count) =>
    expect((await migrate({ '.claude/hooks/a.py': `${code}\n` }, { only: [rule] })).findings).toHaveLength(count),
  );

  test("the teams flag of one job is not another's", async () => {
    const job = (name, env) => `  ${name}:\n    env:\n      ${env}: 1\n    steps:\n      - run: claude -p "$TASK"\n`;
    const { findings } = await migrate({
      '.github/workflows/a.yml': `jobs:\n${job('label', 'CI')}${job('mend', 'CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS')}`,
    });
    expect(findings.map(({ rule, line }) => `${rule} ${line}`)).toEqual(['headless-teams 11']);
  });
});
