import { describe, expect, test } from 'vitest';
import { agent, COMMAND, fenced, migrate, migrateCommand } from './support/migrate.js';

async function expectRewrite(grade, before, after) {
  const { text, findings } = await migrateCommand(`${before}\n`, { skip: ['task-list-tools'] });
  expect(text).toBe(`${after}\n`);
  expect([...new Set(findings.map(({ fix }) => fix))]).toEqual([grade]);
}

test.each([
  ['Spawn it with the Task\u00a0tool.', 'Spawn it with the Agent\u00a0tool.'],
  ['Start a Task tool call for each subagent.', 'Start an Agent tool call for each subagent.'],
  ['Spawn a Task subagent for each file.', 'Spawn a subagent for each file.'],
  ['Task ツールでサブエージェントに任せる。', 'Agent ツールでサブエージェントに任せる。'],
  [
    '## 🚀 A **Task** tool call spawns\n\n[Up](#-a-task-tool-call-spawns)',
    '## 🚀 An **Agent** tool call spawns\n\n[Up](#-an-agent-tool-call-spawns)',
  ],
  [fenced('Task(prompt="a",\n     subagent_type="b")'), fenced('Agent(prompt="a",\n      subagent_type="b")')],
  ['`SendMessage(type="message", recipient="Lead", content="done")`', '`SendMessage(to="team-lead", message="done")`'],
  ['Launch the three agents at once using Task:', 'Launch the three agents at once using Agent:'],
  [
    '## Check Task Tool Calls\n\nRead each Task tool call for its subagent.',
    '## Check Agent Tool Calls\n\nRead each Agent tool call for its subagent.',
  ],
  ['Spawn teammates with Agent, with team\\_name and `name`.', 'Spawn teammates with Agent, with `name`.'],
  ['Spawn with `team_name`, `name`, and `prompt`.', 'Spawn with `name` and `prompt`.'],
  [fenced('Agent(name, team_name)    → spawns'), fenced('Agent(name)               → spawns')],
  [fenced('Agent(team_name: "t" name: "a")'), fenced('Agent(name: "a")')],
  [fenced('Agent(\n  name: "a"\n  team_name: "t"\n  ...\n)'), fenced('Agent(\n  name: "a"\n  ...\n)')],
  [
    'Reply with SendMessage type: "message", recipient: "a", content: "ok" and stop.',
    'Reply with SendMessage to: "a", message: "ok" and stop.',
  ],
  [fenced('Star (Task tool):       Mesh of subagents:'), fenced('Star (Agent tool):      Mesh of subagents:')],
  [
    fenced('Task({ prompt: "a", subagent_type: "b",\n       team_name: "t", name: "c" })'),
    fenced('Agent({ prompt: "a", subagent_type: "b",\n        name: "c" })'),
  ],
  ['`teammateMode` defaults to `auto`.', '`teammateMode` defaults to `in-process`.'],
  ['`teammateMode` の既定は `auto` です。', '`teammateMode` の既定は `in-process` です。'],
  [
    '- サブエージェントは合計 200 体まで。超えると `Subagent spawn limit reached` になる。',
    '- セッション合計の起動数に上限はない（同時実行数と深さの上限は残る）。',
  ],
])('safe: %s', (before, after) => expectRewrite('safe', before, after));

test.each([
  ['Look for "use the Task tool" in each subagent.', 'Look for "use the Agent tool" in each subagent.'],
  ['## Way 2: Agent tool + team_name + name', '## Way 2: Agent tool + name'],
])('review: %s', (before, after) => expectRewrite('review', before, after));

test.each([
  'Do not call TeamCreate.',
  'Call TeamCreate, spawn teammates by role, and wait.',
  'Tools: Read, TeamCreate, Bash',
  'shutdown_request → wait → TeamDelete',
  'Use the Task tool.',
  'The test parses the transcript for:\n\n- a subagent (Task tool)',
  `${fenced('Agent(name: "a", team_name: "t")')}\n\nOn the Agent tool, \`team_name\` is what makes a teammate.`,
  fenced('Agent(\n  team_name: "t", # ask before you join\n  name: "a"\n)'),
  fenced('SendMessage(type: "message", recipient: "supervisor", content: "done")'),
  `For SendMessage with type "message":\n\n${fenced('{ "type": "message", "recipient": "a", "content": "b" }', 'json')}`,
  'Teammates are spawned with the `team_name` parameter.',
  'Spawn each with the `team_name` and `name` parameters.',
  'Spawn no more once the two hundredth subagent of a session has run.',
  '| ❌ Wrong | ✅ Right |\n|---|---|\n| Forgetting `TeamDelete` | Tidy up after the teammates |',
  '| ❌ Wrong | ✅ Right |\n|---|---|\n| `Agent()` without `team_name` | Pass the team to the Agent tool |',
  fenced('Agent(team_name: "t", description: "look", prompt: "Look")'),
  fenced('SendMessage(team_name: "t", message: "Stop")'),
  'Never use TeamDelete to stop a teammate.',
  'Avoid:\n\n- Call TeamCreate to create the team',
  'Call TeamDelete. `TeamDelete` refuses while a teammate is active.',
  'Clean up the team of teammates (TeamDelete) if one was made.',
  'Both `SendMessage` and `TeamCreate` are loud.',
  'Do NOT skip a step:\n\n1. Call TeamDelete',
  'Call TeamCreate with:\n\n- a planner teammate\n- two coders',
  'Ask each teammate to shut down. Unless told to keep the tasks, call TeamDelete.',
  'A subagent makes its own team via TeamCreate.',
  'Never use `TeamCreate`, `SendMessage` or `TaskList`.',
  'Search for the following: TeamCreate, SendMessage, Bash',
  '眾之事，長之責。員之務，團之本。天之道也。\n\n1. 呼 `TeamCreate`',
  'This variable is needed for the `TeamCreate`/`SendMessage` tools.',
  'Setting it unlocks TeamCreate, TeamDelete and SendMessage for teammates.',
  '| `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS` on gives TeamCreate + SendMessage | teammates |',
  'この設定で TeamCreate と SendMessage が有効になる。',
  '이 설정은 TeamCreate, SendMessage 도구를 활성화한다.',
  '此设置会启用 TeamCreate 和 SendMessage。',
  'Call TeamCreate. It returns the path for the teammates.',
  'Call TeamDelete only after all teammates have shut down.',
  '`teammateMode`: the default is `auto`, which opens panes in tmux.',
  '| Phrases to convert | "Start a subagent with the Task tool" |',
  `${fenced('TeamDelete()')}\n\n**Response:**\n\n${fenced('{ "success": true }')}`,
  'Talk with SendMessage.\n\nUse `broadcast` only for emergencies.',
  'Pass the choice to the Agent tool as `mode`.',
  'With no teammate left, proceed to TeamDelete.',
  `Match tool names from this list:\n\n${fenced('Read, TeamCreate, Bash')}`,
  '1. Call `TeamCreate`. If it errors, stop and tell the user.',
  '1. Shut down all teammates.\n2. Call `TeamDelete`.\n3. If that fails, repeat step 2.',
  '- Call TeamDelete\n- Push to main\n\nNever do any of the above.',
  `Off limits for workers:\n\n${fenced('TeamDelete()\npush()')}`,
  'TeamCreate は呼ばないこと。',
  'TeamCreate를 호출하지 않는다.',
  '不要调用 TeamCreate。',
  'A session can spawn 200 subagents in total, so split large jobs.',
  fenced('Agent(team_name=t name=a)'),
  'Count the Task tool calls where Task is not listed.',
  fenced('├── TeamCreate\n└── report'),
  fenced('├── TeamCreate\n└── 보고서 생성'),
  'Use the KillShell tool with the shell_id.',
  fenced('# Task tool calls that lack a subagent\n/Task\\s*\\(/'),
  fenced('| Teams | TeamCreate, SendMessage | yes |'),
  "Builds teams of subagents using Claude Code's TeamCreate API.",
  `Remove the old team first:\n\n${fenced('stopWorkers()\nTeamDelete()', 'js')}`,
  `### 清理团队的资源\n\n${fenced('TeamDelete()')}\n\n**删除：**\n\n- 团队的目录`,
])('reported, but not edited: %s', (text) => expectRewrite('manual', text, text));

test.each([
  '## The Task tool\n\nIt keeps the task list.',
  'The Task tool reference covers tasks and their states.',
  'Run the Task tool on the Taskfile.',
  '| `team_name` | the team |\n| `teammate_name` | who was spawned |',
  '```diff\n-TeamCreate(team_name: "t")\n```',
  '```js\n// Before:\nSendMessage({ type: "message", recipient: "a", content: "x" })\n```',
  '# Skill\n\n## Changelog\n\n- Subagents now start with the Task tool',
  '- v1.2.0 (2026-02-01): subagents start with the Task tool',
  'On Claude Code older than 2.1.178:\n\n1. Call `TeamCreate`.',
  'On Amp:\n\n- Start a subagent with the Task tool',
  '- ~~Call TeamDelete~~',
  'The Task tool (called Agent in newer builds) starts a subagent.',
  `This fails:\n\n${fenced('SendMessage(type: "message", recipient: "a", content: "b")')}`,
  fenced('SendMessage(recipient: "bob", content: "hello");', 'csharp'),
  'Spawn teammates with the Agent tool. Then write `state.json` with:\n\n- `team_name`: the team\n- `name`: the run',
  'We originally used TeamCreate/SendMessage for this.',
  'Read `~/.claude/teams/<name from the spawn result>/config.json`.',
  'There is no total cap of 200 subagents per session.',
  'The event fires when the Task tool creates a new task.',
  'You may run under Copilot. There you use the Task tool to start a subagent.',
])('no finding: %s', async (text) => expect((await migrateCommand(`${text}\n`)).listed).toEqual([]));

test.each([
  'Try TeamCreate, and work alone where that fails.',
  "If you don't have TeamCreate, work alone.",
  'If TeamCreate is in your tools, use a team.',
  'Requires the TeamCreate tool.',
  'Probe with `ToolSearch("select:TeamCreate,SendMessage")` to see whether teams work.',
  'TeamCreate 도구가 없으면 혼자 작업한다.',
  '如果 TeamCreate 不可用，则单独工作。',
  'Si TeamCreate no está disponible, trabaja solo.',
])('a check: %s', async (text) =>
  expect((await migrateCommand(`${text}\n`)).listed).toEqual(['team-check silent manual']),
);

describe('surroundings', () => {
  test('an English rule among Japanese ones stays English', async () => {
    const { text } = await migrateCommand(
      '- チームの作業は短く保ち、結果は必ず共有する。\n- Max 200 subagents per session\n',
    );
    expect(text).toContain('- There is no total cap');
  });

  test.each([
    ['Do not call TeamCreate.', 'stale'],
    ['TeamCreate は使わない。', 'stale'],
    ['TeamCreate needs a name (not a path) for the teammates.', 'stale'],
    ['TeamDelete で片付けて報告する（再送は不要）。', 'error'],
  ])('only a negation of the tool itself makes %s %s', async (text, impact) => {
    expect((await migrateCommand(`${text}\n`)).findings[0].impact).toBe(impact);
  });

  test('an English step in a file that is partly Korean stays English', async () => {
    const { text } = await migrateCommand(
      '# 팀 규칙\n\n모든 작업은 팀원에게 나누어 맡긴다.\n\n1. Call TeamDelete to clean up the team\n',
    );
    expect(text).toContain('1. Send each remaining teammate a shutdown request');
  });

  test('a heading that another file links to is left to its author', async () => {
    const { listed } = await migrate({
      [COMMAND]: '## Step 1: TeamCreate\n',
      '.claude/commands/other.md': 'See [setup](run.md#step-1-teamcreate).\n',
    });
    expect(listed).toEqual(['team-create stale manual']);
  });

  test('--strip-models makes every literal removal safe, and any other override a finding', async () => {
    const { listed, text } = await migrateCommand(
      '`Agent(subagent_type: "Explore", model: "haiku")` `Agent(subagent_type: "x", model: M)`\n',
      { stripModels: true },
    );
    expect(listed).toEqual(['model-override silent safe', 'model-override silent manual']);
    expect(text).toBe('`Agent(subagent_type: "Explore")` `Agent(subagent_type: "x", model: M)`\n');
  });

  test('one run reaches the final form where a fix uncovers another', async () => {
    const { text } = await migrateCommand('`Agent(subagent_type: "Plan", model: "opus[1m]")`\n');
    expect(text).toBe('`Agent(subagent_type: "Plan")`\n');
  });
});

test.each([
  ['Coordinate the release notes, and check LaunchDarkly.', 'Read'],
  ['Coordinate a team of reviewers.', 'Read, Agent'],
  ['You are the team lead.', 'Read, Agent'],
  ['レビュー担当のチームメイトを起動する。', 'Read, Agent'],
])('an agent that lists TeamCreate and says "%s" gets %s', async (body, tools) =>
  expect((await migrate({ '.claude/agents/a.md': agent('tools: Read, TeamCreate', body) })).text).toBe(
    agent(`tools: ${tools}`, body),
  ),
);

test.each([
  ['pm', 'manual'],
  ['tester', 'safe'],
  ['team-lead', 'safe'],
])("an agent's message to %s is a %s fix, as a name that no agent has may be the lead's", async (name, grade) => {
  const { listed } = await migrate({
    '.claude/agents/a.md': agent('', fenced(`SendMessage(type="message", recipient="${name}", content="done")`)),
    '.claude/agents/tester.md': agent().replace('name: a', 'name: tester'),
  });
  expect(listed).toEqual([`send-message error ${grade}`]);
});

test('`context: fork` in the source of an agent gets no `background`', async () => {
  const page = '---\nname: a\ndescription: Helps\ncontext: fork\ntools: Read\n---\nYou help in Claude Code.\n';
  expect((await migrate({ 'src/agents/a.md': page })).listed).toEqual([]);
  expect((await migrate({ 'src/skills/a/SKILL.md': page })).listed).toEqual(['fork-background silent review']);
});

test.each([
  'The prompt writes the file → TeamCreate hook reads it.',
  'A marker is written by `PreToolUse:TeamCreate`.',
  '| Kind | Example |\n| --- | --- |\n| Team text | "Use TeamCreate to start" |',
  'See the other skill for TeamCreate mechanics.',
  fenced('| TeamCreate | {value} |', 'markdown'),
])('orders nothing: %s', async (text) =>
  expect((await migrateCommand(`${text}\n`)).listed).toEqual(['team-create stale manual']),
);

test.each([
  ['Your first action must be TeamCreate.', 'error'],
  ['Every run begins with `TeamCreate`.', 'error'],
  ['TeamDelete is gone since June.\n\nOur command began with TeamCreate, then call TeamCreate again.', 'stale'],
])('%j has the impact %s', async (text, impact) =>
  expect((await migrateCommand(`${text}\n`)).findings[0].impact).toBe(impact),
);
