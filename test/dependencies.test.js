import { describe, expect, test } from 'vitest';
import { COMMAND, migrate, migrateCommand } from './support/migrate.js';

test('a hook is mended whole or not at all', async () => {
  const script =
    'const { tool_name } = input;\nif (tool_name === "Task") stop();\nif (/^Task$/.test(tool_name)) log();\n';
  expect((await migrate({ '.claude/hooks/a.js': script })).listed).toEqual(Array(2).fill('task-tool silent manual'));
});

test.each([
  ['if (\n  tool_name !== "Read" &&\n  tool_name !== "Task"\n) stop();\n', '"Task" &&\n  tool_name !== "Agent"\n)'],
  ['const is = tool_name === "Read"\n  || tool_name === "Task"\n', '"Task"\n  || tool_name === "Agent"\n'],
])('a chain with one test on each line keeps its layout: %j', async (script, widened) =>
  expect((await migrate({ '.claude/hooks/a.js': script })).text).toContain(widened),
);

test('a type is checked in a sentence as in a call', async () => {
  const call = (type) => `Spawn with subagent_type="${type}":\n\n\`\`\`\nAgent(subagent_type: "${type}")\n\`\`\`\n`;
  const agent = '---\nname: checker\ndescription: Checks\n---\n';
  const { text } = await migrate({ [COMMAND]: call('check'), '.claude/agents/check.md': agent }, { unsafe: true });
  expect(text).toBe(call('checker'));
});

describe('what the project depends on stays', () => {
  test('a rule that a file beside the settings lists too', async () => {
    const settings = '{ "permissions": { "allow": ["Task(*)"] } }\n';
    const files = { '.claude/settings.json': settings, '.claude/expected.json': '["Task(*)"]\n' };
    expect((await migrate(files, { unsafe: true })).listed).toEqual(['task-tool stale manual']);
  });
  const SPAWN_CALL = '`Agent(name="a", team_name="x", mode="acceptEdits", prompt="go")`\n';
  const hooked = (hook, script) => ({
    '.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Agent', hooks: [hook] }] } },
    ...(script && { '.claude/hooks/gate.py': script }),
  });
  const RUNS_GATE = { type: 'command', command: 'python3 .claude/hooks/gate.py' };

  test.each([
    ['team_name', hooked({ type: 'command', command: 'grep -q team_name || exit 2' })],
    ['team_name', hooked({ type: 'prompt', prompt: 'Deny this spawn unless it has a team_name.' })],
    ['team_name', hooked(RUNS_GATE, 'from lib import args\nif "team_name" not in args():\n    exit(2)\n')],
    ['mode', hooked(RUNS_GATE, 'if data["tool_input"]["mode"] != "acceptEdits":\n    exit(2)\n')],
  ])('%s, while a hook may demand it: %j', async (key, files) => {
    expect((await migrate({ [COMMAND]: SPAWN_CALL, ...files })).text).toContain(`${key}=`);
  });

  test.each([
    ['tools/main.go', 'var n = os.Getenv("TASK_MAX_OUTPUT_LENGTH")\n'],
    [COMMAND, 'The limit is !`printenv TASK_MAX_OUTPUT_LENGTH`.\n'],
  ])('a variable that %s reads', async (path, reader) => {
    const settings = '{ "env": { "TASK_MAX_OUTPUT_LENGTH": "9000" } }\n';
    expect((await migrate({ '.claude/settings.json': settings, [path]: reader })).text).toBe(settings);
  });

  test.each([
    ['.claude/hooks/a.py', 'LIMITS = {"Task": 3}\nif p["tool_name"] == "Task":\n    print(LIMITS[p["tool_name"]])\n'],
    ['.claude/hooks/a.py', 'name = p["tool_name"]\nname = p["tool_input"]["kind"]\nif name == "Task":\n    print(1)\n'],
    [
      'a.ts',
      'import { query } from "@anthropic-ai/claude-agent-sdk";\nexport const options = { appendSystemPrompt: "x" };\nquery({ prompt, options });\n',
    ],
  ])('%s: %j', async (path, code) => expect((await migrate({ [path]: code })).text).toBe(code));

  test('a ban on a model, under --strip-models', async () => {
    const ban = 'Never spawn the writer agent with `model: "opus"`.\n';
    expect((await migrateCommand(ban, { stripModels: true })).text).toBe(ban);
  });
});

describe('the options of `claude` in a list of arguments', () => {
  test.each([
    ['run.py', 'subprocess.run(["claude", "-p", args.prompt,\n    "--mcp-debug"])\n'],
    ['run.js', "spawn('claude', ['--mcp-debug', '-p', 'it is, done']);\n"],
  ])('are reported in %s', async (path, code) => {
    const { text, findings } = await migrate({ [path]: code });
    expect([text, findings.map(({ rule, fix }) => `${rule} ${fix}`)]).toEqual([code, ['mcp-debug-flag manual']]);
  });

  test.each(['# run(["claude", "--mcp-debug"])\n', 'run(["other", "claude", "--mcp-debug"])\n'])(
    'are not: %s',
    async (code) => expect((await migrate({ 'run.py': code })).listed).toEqual([]),
  );
});

test('cross-env sets variables as env does', async () => {
  const manifest = (start) => `{ "scripts": { "start": "cross-env ${start}" } }\n`;
  const { text } = await migrate({
    'package.json': manifest('CLAUDE_CODE_ENABLE_AUTO_MODE=1 CI=1 claude --mcp-debug'),
  });
  expect(text).toBe(manifest('CI=1 claude --debug'));
});
