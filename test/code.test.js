import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { system } from './support/cli.js';
import { project } from './support/files.js';
import { runs } from './support/generators.js';
import { migrate } from './support/migrate.js';

// Each result is checked by running it, and not by the parser that made it.

const UNUSED = 'CLAUDE_CODE_ENABLE_AUTO_MODE';
const pick = fc.constantFrom;

/** Runs a property, and fails if too few of its inputs were edited for it to mean anything. */
async function forEdited(path, texts, count, check) {
  let edited = 0;
  await fc.assert(
    fc.asyncProperty(texts, async (before) => {
      const { text: after, skipped } = await migrate({ [path]: before });
      expect(skipped).toEqual([]);
      if (after === before) return;
      edited++;
      await check(before, after);
    }),
    runs(count),
  );
  expect(edited).toBeGreaterThan(count / 5);
}

function outcomeOf(program, text, input = '') {
  const { status, stdout, stderr } = system(project({ script: text, input }), 'sh', '-c', `${program} script < input`);
  return { status, stdout, stderr };
}

test('a shell script prints the same without the unused variable', () => {
  const statements = pick(
    `${UNUSED}=1`,
    `export ${UNUSED}="1"`,
    `export A=1 ${UNUSED}=1 B=2`,
    `${UNUSED}=1 sh -c 'echo in'`,
    `${UNUSED}=$(echo side >&2)`,
    `export ${UNUSED}=1 # why`,
    `A=3 ${UNUSED}=1`,
  );
  const places = pick(
    '%',
    'if true; then\n  %\nfi',
    'if true; then\n  echo a\n  %\nfi',
    'f() {\n  %\n}\nf',
    'true && %',
    'false || %',
    'echo b; %',
    'g() {\n  false\n  %\n}\ng || echo failed',
    'false\n%\necho $?',
    'for n in 1 2; do\n%\ndone',
    'case x in\n  x)\n  %\n  ;;\nesac',
    'cat <<END\n%\nEND',
    '(\n%\n)',
    'echo c \\\n  d\n%',
  );
  const scripts = fc
    .array(fc.tuple(places, statements), { minLength: 1, maxLength: 3 })
    .map(
      (parts) =>
        `#!/bin/bash\n${parts.map(([place, statement]) => place.replace('%', () => statement)).join('\n')}\necho "$A $B"\n`,
    );
  return forEdited('setup.sh', scripts, 80, (before, after) =>
    expect(outcomeOf('bash', after)).toEqual(outcomeOf('bash', before)),
  );
});

/** After the fix, a hook does for Agent what it did for Task, and the same as before for every other tool. */
function expectWidened(run, before, after) {
  const payload = (name) => JSON.stringify({ tool_name: name });
  for (const [now, old] of [
    ['Agent', 'Task'],
    ['Task', 'Task'],
    ['TaskCreate', 'TaskCreate'],
    ['Bash', 'Bash'],
  ])
    expect(run(after, payload(now))).toEqual(run(before, payload(old)));
}

test('a shell hook treats Agent as it treated Task', () => {
  const tests = pick(
    '[ "$TOOL" = "Task" ]',
    '[ "$TOOL" != Task ]',
    '[[ $TOOL == "Task" ]]',
    '[[ "$TOOL" != \'Task\' && -z $X ]]',
    '[[ "$TOOL" == "Bash" || "$TOOL" == "Task" ]]',
    '! [ "$TOOL" = "Task" ]',
    'test "$TOOL" = Task',
    '[[ $TOOL == Task || $TOOL == Bash ]]',
    '[[ $TOOL != Task && -z $X ]]',
    '[ "$TOOL" = "Task" -o -n "$X" ]',
  );
  const places = pick(
    'if %; then echo yes; else echo no; fi',
    '% && echo yes',
    '% || exit 2',
    'false && % || echo other',
    'true || % && echo both',
    'case "$TOOL" in\n  Task) echo one ;;\n  *) echo rest ;;\nesac',
  );
  const hooks = fc
    .tuple(places, tests)
    .map(
      ([place, one]) =>
        `#!/bin/bash\nTOOL=$(sed 's/.*"tool_name":"\\([A-Za-z]*\\)".*/\\1/')\n${place.replace('%', () => one)}\necho end\n`,
    );
  return forEdited('.claude/hooks/a.sh', hooks, 40, (before, after) =>
    expectWidened((text, input) => outcomeOf('bash', text, input), before, after),
  );
});

test('a Python hook treats Agent as it treated Task', ({ skip }) => {
  skip(system('/', 'python3', '--version').status !== 0, 'python3 is not installed');
  const tests = pick(
    'tool == "Task"',
    "tool != 'Task'",
    '"Task" == tool',
    'tool in ("Task", "Bash")',
    'tool in ("Task",)',
    'tool not in ["Task"]',
    'data.get("tool_name") == "Task"',
    'tool in {"Bash", "Task"}',
    'tool in "Task"',
    'tool == "Task" + ""',
  );
  const places = pick(
    'print(%)',
    'print(not %)',
    'if % and True:\n    sys.exit(2)',
    'print("a" if % else "b")',
    'print(False or % and True)',
  );
  const hooks = fc
    .tuple(places, tests)
    .map(
      ([place, one]) =>
        `import json, sys\ndata = json.load(sys.stdin)\ntool = data["tool_name"]\n${place.replace('%', one)}\n`,
    );
  return forEdited('.claude/hooks/a.py', hooks, 20, (before, after) =>
    expectWidened((text, input) => outcomeOf('python3 -S', text, input), before, after),
  );
});

test('a TypeScript hook treats Agent as it treated Task', () => {
  const tests = pick(
    'tool_name === "Task"',
    "tool_name !== 'Task'",
    '"Task" == input.tool_name',
    '["Task", "Bash"].includes(tool_name)',
    'new Set(["Task"]).has(tool_name)',
  );
  const places = pick(
    'log(%);',
    'log(false && %);',
    'log(% && false);',
    'log(true || %);',
    'log(% ? 1 : 2);',
    'log(!(%));',
    'switch (tool_name) {\n  case "Task":\n    log(1);\n    break;\n  default:\n    log(2);\n}',
  );
  const hooks = fc
    .tuple(places, tests)
    .map(
      ([place, one]) => `const input = JSON.parse(stdin);\nconst { tool_name } = input;\n${place.replace('%', one)}\n`,
    );
  function run(text, stdin) {
    const logged = [];
    runInNewContext(text, { stdin, log: (value) => logged.push(value) });
    return logged;
  }
  return forEdited('.claude/hooks/a.ts', hooks, 60, (before, after) => expectWidened(run, before, after));
});

test('a workflow keeps every other variable and step', () => {
  const others = fc.shuffledSubarray(
    [
      'A: 1',
      'B: "x: y"',
      'C: |\n        two\n        lines',
      'D: ${{ secrets.D }} # why',
      `${UNUSED}: "1"`,
      `${UNUSED}_OURS: 1`,
    ],
    { minLength: 2 },
  );
  const workflows = fc
    .tuple(others, pick('\n', '\r\n'), pick('', '\n    steps:\n      - run: npm test\n'))
    .map(([entries, lineEnd, rest]) =>
      `jobs:\n  a:\n    env:\n      ${entries.join('\n      ')}${rest || '\n'}`.replaceAll('\n', lineEnd),
    );
  return forEdited('.github/workflows/ci.yml', workflows, 80, (before, after) => {
    const expected = parseYaml(before);
    delete expected.jobs.a.env[UNUSED];
    expect(parseYaml(after)).toEqual(expected);
  });
});

test('in an application, only what reaches the SDK changes', async () => {
  const own =
    'const mail = { recipient: "alice@example.com", team_name: "red", tools: ["Task"] };\nif (job.name === "Task") send(mail);\n';
  const head = 'import { query } from "@anthropic-ai/claude-agent-sdk";\n';
  const { text } = await migrate({
    'src/bot.ts': `${head}${own}query({ prompt, options: { allowedTools: ["Task"] } });\n`,
  });
  expect(text).toBe(`${head}${own}query({ prompt, options: { allowedTools: ["Agent"] } });\n`);
});

test.each([
  ['"""Reads os.environ["CLAUDE_TOOL_INPUT"]."""', 0],
  ["def run():\n    '''\n    os.environ[\"CLAUDE_TOOL_INPUT\"]\n    '''", 0],
  ['x = 1 #os.environ["CLAUDE_TOOL_INPUT"]', 0],
  ['x = "#1" + os.environ["CLAUDE_TOOL_INPUT"]', 1],
  ['run(\n    """echo $CLAUDE_TOOL_INPUT"""\n)', 1],
])('only the code of a Python hook counts: %j', async (code, count) => {
  expect((await migrate({ '.claude/hooks/a.py': `${code}\n` })).findings).toHaveLength(count);
});

test.each(['\n', '\r\n'])('a here-document in a workflow hides no command after it, with %j', async (lineEnd) => {
  const script = [
    'cat > task <<EOF',
    'claude --mcp-debug is only text here',
    'EOF',
    'claude --mcp-debug -p "$(cat task)"',
  ];
  const lines = ['jobs:', '  a:', '    steps:', '      - run: |', ...script.map((line) => `          ${line}`), ''];
  const before = lines.join(lineEnd);
  const { text } = await migrate({ '.github/workflows/a.yml': before });
  expect(text).toBe(before.replace('--mcp-debug -p', '--debug -p'));
});

test('events beside other settings are put under "hooks"', async () => {
  const Stop = [{ hooks: [{ type: 'command', command: 'true' }] }];
  const saved = (settings) => `${JSON.stringify(settings, null, 2)}\n`;
  const { text } = await migrate({ '.claude/settings.json': saved({ model: 'opus', Stop, env: {} }) });
  expect(text).toBe(saved({ model: 'opus', hooks: { Stop }, env: {} }));
});
