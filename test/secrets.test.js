import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cli } from './support/cli.js';
import { project, readFiles } from './support/files.js';
import { runs } from './support/generators.js';

const CAP = 'CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION';

/** Each `%` stands beside a finding, under a name that gives nothing away. */
const PLANTED = {
  '.claude/settings.json': `{ "env": { "A": "%", "${CAP}": "200", "B": "%" },\n "permissions": { "allow": ["Bash(login %)", "TeamCreate", "Task"] },\n "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "A=% claude --mcp-debug -p %" }] }] } }\n`,
  '.claude/settings.local.json': '{\n  "a": "%",\n  "teammateMode": "TMUX",\n  "model": { "b": "%" }\n}\n',
  'broken/.claude/settings.json': '{ "env": { "A": "%" % } }',
  '.env': `A=%\n${CAP}=200\nB=%\n`,
  'run.sh': `#!/bin/sh\nexport A=% ${CAP}=200 B="%"\nC=% claude --teammate-mode split '%' # %\n`,
  '.github/workflows/ci.yml': `jobs:\n  a:\n    env: { A: %, ${CAP}: 200 }\n    steps:\n      - run: claude --mcp-debug -p %\n      - run: echo %\n`,
  '.claude/hooks/a.py':
    'import json, sys\nd = json.load(sys.stdin)\nif d["tool_name"] == "Task" and d["a"] == "%":\n    print("%")\n',
  'bot.ts':
    'import { query } from "@anthropic-ai/claude-agent-sdk";\nquery({ prompt: "%", options: { allowedTools: ["Task"], env: { A: "%" } } });\nrun("%");\n',
  '.claude/agents/a.md':
    '---\nname: a\ndescription: Helps\nmcpServers:\n  db:\n    env:\n      A: %\ntools: Read, Task\n---\nRetry TeamDelete for a teammate. The password is `%1`.\n',
  Makefile: `ask:\n\tA=% ${CAP}=200 claude -p %\n`,
};

const COMMANDS = [
  '--dry-run --unsafe',
  '--check',
  '--format json',
  '--format sarif',
  '--format github',
  '--patch out/fixes.patch --unsafe',
  '--baseline out/known.json --update-baseline',
  'finish --no-send --dry-run',
  'doctor',
  'doctor --format json',
  'init --dry-run',
  '--write --unsafe',
  'undo --dry-run',
];

test('a random value beside a finding is in no output', () => {
  const values = fc.stringMatching(/^(?:[a-z]{9,14}|[A-Z][a-z]{8}|[1-9]\d{7}|[a-z]{5}-[a-z]{5})$/);
  fc.assert(
    fc.property(values, (value) => {
      const files = Object.entries(PLANTED).map(([path, text]) => [path, text.replaceAll('%', value)]);
      const cwd = project({ ...Object.fromEntries(files), 'out/.keep': '' });
      const outputs = COMMANDS.map((line) => cli(cwd, ...line.split(' '))).map(({ stdout, stderr }) => stdout + stderr);
      for (const path of Object.keys(PLANTED)) expect(outputs[0]).toContain(path);
      const all = [...outputs, ...Object.values(readFiles(`${cwd}/out`))].join('\n').split('\n');
      expect(all.filter((line) => line.includes(value))).toEqual([]);
    }),
    { ...runs(3), endOnFailure: true },
  );
});
