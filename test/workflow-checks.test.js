import { describe, expect, test } from 'vitest';
import { agent, COMMAND, migrate } from './support/migrate.js';

const TASKS = 'CLAUDE_CODE_ENABLE_TODO_TOOLS';
const PLUGIN = { '.claude-plugin/plugin.json': { name: 'kit' } };
const TEAM_SKILL = { '.claude/skills/crew/SKILL.md': 'Spawn two teammates, as notes.md says.\n' };

async function impactsOf(rule, files) {
  const { findings } = await migrate(files, { only: [rule] });
  return findings.map(({ impact }) => impact).join();
}

describe("a sentence in a team's skill", () => {
  test.each([
    ['lead-delegate', 'silent', 'Keep the lead out of the code: press Shift+Tab for Delegate Mode.'],
    ['lead-delegate', 'silent', 'リードは最初にデリゲートモードへ切り替える。'],
    ['lead-delegate', 'silent', '리더는 위임 모드로 전환한다.'],
    ['lead-delegate', 'silent', '负责人必须先切换到委派模式。'],
    ['lead-delegate', 'silent', 'El líder debe activar el modo delegado antes de empezar.'],
    ['lead-delegate', 'silent', 'Stay in delegate mode for the whole run.'],
    ['lead-delegate', '', 'リードはデリゲートモードを使わない。'],
    ['lead-delegate', '', 'For the lead, delegate mode was removed.'],
    ['spawn-mode', 'silent', 'Start the designer teammate with mode: plan.'],
    ['spawn-mode', 'silent', '設計担当は `mode: "plan"` で起動する。'],
    ['spawn-mode', 'silent', '설계 담당은 `mode="plan"`으로 스폰한다.'],
    ['spawn-mode', 'silent', '用 `mode: "plan"` 启动架构师。'],
    ['spawn-mode', 'silent', 'Lanza al arquitecto con `mode: "plan"` para que no edite.'],
    ['spawn-mode', 'silent', 'Spawn the designer with:\n\n- `name: "designer"`\n- `mode: "plan"`'],
    ['spawn-mode', '', 'Run the exporter with `mode: "plan"`.'],
    ['named-isolation', 'silent', 'Every teammate gets isolation: worktree.'],
    ['named-isolation', 'silent', 'Spawn `a` and `b`, each with a `name` and `isolation: "worktree"`.'],
    ['named-isolation', 'silent', 'Spawn the teammates with:\n\n- a name\n- `isolation="worktree"`'],
    ['named-isolation', 'silent', 'チームメイトは `isolation: "worktree"` を付けて起動する。'],
    ['named-isolation', 'silent', '팀원마다 `isolation: "worktree"`를 지정한다.'],
    ['named-isolation', 'silent', '启动队友时传入 `isolation: "worktree"`。'],
    ['named-isolation', 'silent', 'Lanza cada compañero de equipo con `isolation: "worktree"`.'],
    ['named-isolation', '', 'Never give a teammate `isolation: "worktree"`.'],
    ['named-isolation', '', 'Besides the teammates, start a subagent with `isolation: "worktree"`.'],
    ['team-broadcast', 'stale', 'Broadcast the new port to all workers.'],
    ['team-broadcast', 'stale', '仕様が変わったらチーム全員にブロードキャストする。'],
    ['team-broadcast', 'stale', '변경 사항은 팀 전체에 브로드캐스트한다.'],
    ['team-broadcast', 'stale', '有变更时向团队广播。'],
    ['team-broadcast', 'stale', 'Difunde el cambio a todo el equipo.'],
    ['team-sweep', 'silent', "If it's stuck: `rm -rf ~/.claude/teams/* ~/.claude/tasks/*`"],
    ['team-sweep', 'silent', '止まったら `rm -r "$HOME/.claude/teams"` を実行する。'],
    ['message-recipient', 'error', '終わったら SendMessage で `leader` に報告する。'],
    ['message-recipient', 'error', 'Use SendMessage to report to "orchestrator".'],
    ['message-recipient', 'error', 'roles: [{ name: "chief" }]\n\nSendMessage(to: "chief", message: "Done")'],
    ['message-recipient', '', 'Spawn one named chief.\n\nSendMessage(to: "chief", message: "Done")'],
    ['message-recipient', 'error', 'You have SendMessage.\n\nWhen you are stuck, send a message to "lead" at once.'],
    ['message-recipient', '', 'Never use SendMessage to write to `orchestrator`.'],
  ])('%s is "%s" in %j', async (rule, impact, text) => {
    expect(await impactsOf(rule, { ...TEAM_SKILL, '.claude/skills/crew/notes.md': `${text}\n` })).toBe(impact);
  });
});

describe('the task list', () => {
  test.each([
    ['error', 'Track each bug with TaskCreate.'],
    ['error', 'TaskCreate({ subject: "Sort" })'],
    ['error', '手順ごとに TaskCreate でタスクを作る。'],
    ['error', '단계마다 `TaskCreate`를 호출한다.'],
    ['error', '为每一步调用 `TaskCreate`。'],
    ['error', 'Crea una tarea con `TaskCreate` para cada paso.'],
    ['stale', 'Use the TaskCreate tool. If TaskCreate is not available, keep a list.'],
    ['', 'Validate the request body with `TaskCreate`, the Pydantic schema.'],
  ])('is "%s" for %j', async (impact, text) => {
    expect(await impactsOf('task-list-tools', { [COMMAND]: `${text}\n` })).toBe(impact);
  });

  test.each([
    ['', { 'README.md': `Set ${TASKS}=1.\n` }],
    ['', { 'docs/usage.md': `Set ${TASKS}=1.\n` }],
    ['error', { '.claude/settings.json': { env: { [TASKS]: '1' } } }],
    ['error', { 'commands/more.md': 'Call `TaskUpdate` when done.\n' }],
  ])('in a plugin is "%s" beside %j', async (impact, files) => {
    const step = { 'commands/go.md': 'Call `TaskCreate` for each.\n' };
    expect(await impactsOf('task-list-tools', { ...PLUGIN, ...step, ...files })).toBe(impact);
  });

  test.each([
    ['silent', ''],
    ['', `options={"env": {"${TASKS}": "1"}}`],
    ['', 'allowed_tools=["TaskCreate"]'],
  ])('in code that waits for it is "%s" with %j', async (impact, options) => {
    const code = `from claude_agent_sdk import query, ToolUseBlock\n\nasync def run():\n    async for message in query(${options}):\n        for block in message.content:\n            if isinstance(block, ToolUseBlock) and block.name == "TaskUpdate":\n                show(block)\n`;
    expect(await impactsOf('task-list-tools', { 'bot.py': code })).toBe(impact);
  });
});

describe('an agent that does not load', () => {
  test.each([
    ['silent', 'Have the clerk agent file them.'],
    ['silent', 'Delegate to `clerk`.'],
    ['silent', '`clerk` サブエージェントを起動する。'],
    ['silent', '`clerk` 에이전트에게 맡긴다.'],
    ['silent', '启动 `clerk` 子代理。'],
    ['silent', 'Usa el subagente `clerk` para archivar.'],
    ['stale', 'Ask a clerk at the desk.'],
    ['stale', 'Spawn the clerk agent with the text of .claude/agents/clerk.md as its prompt.'],
  ])('is "%s" beside %j', async (impact, text) => {
    const files = { [COMMAND]: `${text}\n`, '.claude/agents/clerk.md': 'You are a clerk.\n' };
    expect(await impactsOf('agent-skipped', files)).toBe(impact);
  });
});

describe('`mode: "acceptEdits"`', () => {
  test.each([
    ['spawn-mode silent manual', '', ''],
    ['spawn-mode stale review', 'permissionMode: acceptEdits', ''],
    ['spawn-mode stale review', '', 'name: "a", '],
  ])('is %s with the field %j and the argument %j', async (expected, field, name) => {
    const spawn = `Agent(${name}subagent_type: "a", mode: "acceptEdits", description: "Do", prompt: "Do")\n`;
    expect((await migrate({ [COMMAND]: spawn, '.claude/agents/a.md': agent(field) })).listed).toEqual([expected]);
  });
});

test("a message to the session's own agent goes to the lead", async () => {
  const files = {
    [COMMAND]: 'SendMessage(to: "a", message: "Done")\n',
    '.claude/agents/a.md': agent(),
    '.claude/settings.json': { agent: 'a' },
  };
  expect((await migrate(files)).text).toContain('to: "team-lead"');
});

test('the built-in Bash agent is gone', async () => {
  const { text } = await migrate({ [COMMAND]: 'Agent(subagent_type: "Bash", description: "Run", prompt: "Run")\n' });
  expect(text).toContain('"general-purpose"');
});

test('a project that spawns teammates only in words is told that nothing turns teams on', async () => {
  const files = { [COMMAND]: 'Spawn each teammate with the Agent tool.\n' };
  const settings = { '.claude/settings.json': { env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' } } };
  expect((await migrate(files)).remarks.join()).toContain('no setting here turns them on');
  expect((await migrate({ ...files, ...settings })).remarks.join()).not.toContain('turns them on');
});
