const command =
  (piece, around = (text) => text) =>
  (units) => ({
    '.claude/commands/big.md': `# Big\n\n${around(repeated(piece, units))}`,
  });
const fenced = (text) => `\`\`\`\n${text}\`\`\`\n`;
const repeated = (piece, units) => Array.from({ length: units }, (_, index) => piece.replaceAll('%', index)).join('');
const file = (path, head, piece) => (units) => ({ [path]: head + repeated(piece, units) });

/** One file that repeats a piece, with its number in place of `%`. Each piece holds a finding. */
export const SHAPES = {
  'nested lists': command('## Part\n\n- one\n  - two\n    - Call TeamDelete to clean up\n\n'),
  'long table': command(
    '| `TeamCreate` | Creates the team for the teammates |\n',
    (rows) => `| Tool | Use |\n| --- | --- |\n${rows}`,
  ),
  'one long line': command('Spawn a teammate with the Task tool after TeamCreate, '),
  calls: command('Task(subagent_type: "Explore", team_name: "t", name: "a", prompt: "Look")\n', fenced),
  'teammate names': command('Agent(name: "code reviewer", prompt: "Look")\n', fenced),
  'renamed variables': file('.claude/hooks/setup.sh', '#!/bin/sh\n', 'export DISABLE_BUG_COMMAND=1\n'),
  'removed variables': file('setup.sh', '#!/bin/sh\n', 'export CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION=500\necho %\n'),
  'workflow variables': file(
    '.github/workflows/ci.yml',
    'jobs:\n',
    '  job%:\n    env:\n      CI: 1\n      CLAUDE_CODE_ENABLE_AUTO_MODE: 1\n',
  ),
  'shell hook': file(
    '.claude/hooks/log.sh',
    '#!/bin/bash\nTOOL=$(jq -r .tool_name)\n',
    'if [ "$TOOL" = "Task" ]; then echo %; fi\n',
  ),
  'Python hook': file(
    '.claude/hooks/log.py',
    'import json, sys\ndata = json.load(sys.stdin)\n',
    'if data["tool_name"] == "Task":\n    print(%)\n',
  ),
  'query calls': file(
    'bot.ts',
    'import { query } from "@anthropic-ai/claude-agent-sdk";\n',
    'query({ prompt: "Go %", options: { customSystemPrompt: "Be brief", allowedTools: ["Task"] } });\n',
  ),
};
