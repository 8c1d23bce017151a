import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COMMAND, drafted, STALE } from './support/draft.js';
import { project, readFiles, writeFiles } from './support/files.js';

/** Each has its secrets in the first list, and in the second code that has to stay readable. */
const SCRIPTS = {
  'a.py': [
    [
      'LOGIN: str = "zebra"',
      'phrase = "plain zebra words"',
      'HOSTS = ("one.zebra", \'two.zebra\')',
      'mode = os.getenv("MODE", "zebra")',
      'client = Client(user="zebra")',
      'conf = {"user": "zebra"}',
      'url = f"zebra://{host}?zebra"',
      'SEED = b64decode("zebra")',
      'text = """first\nzebra"""',
      'def run(user="zebra"): pass',
      'ok = token == "zebra"',
      '# OLD_LOGIN = "zebra"',
    ],
    [
      'token = os.environ["DEPLOY_TOKEN"]',
      'name = data.get("tool_input", {}).get("team_name", "")',
      'out = subprocess.run(["git", "status"])',
      'LIMIT = 200',
      'LOG = "./logs/run.log"',
      'if tool in ("Task", "TeamCreate"): print("blocked here")',
    ],
  ],
  'a.sh': [
    [
      'LOGIN=zebra',
      "export PHRASE='plain zebra words'",
      'local user="zebra$SUFFIX"',
      'HOSTS=(one.zebra "two zebra")',
      'echo "${MODE:-zebra}"',
      'env LOGIN=zebra ./run',
      'API_TOKEN=$(echo zebra)',
      'cat <<END\nLOGIN=zebra\nEND',
    ],
    [
      'NAME=$(echo "$INPUT" | jq -r \'.tool_input.name // empty\')',
      'DIR="$HOME/.claude/teams/$NAME"',
      '[ "$TOOL" = "TeamCreate" ] && echo "not now" >&2',
      'COUNT=0',
    ],
  ],
  'a.js': [
    [
      'const login = "zebra";',
      'const mode = process.env.MODE ?? "zebra";',
      'const url = `zebra://${host}?zebra`;',
      'const conf = { user: "zebra", "other": ["zebra"] };',
      'conf.user = "zebra";',
      'function run(user = "zebra") {}',
    ],
    [
      'const fs = require("node:fs");',
      'const key = input.tool_input["team_name"];',
      'const check = () => { console.error("not now"); };',
      'const why = "Call TeamCreate first";',
    ],
  ],
};

const hooks = Object.fromEntries(
  Object.entries(SCRIPTS).map(([name, lines]) => [`.claude/hooks/${name}`, `${lines.flat().join('\n')}\n`]),
);

const PRIVATE = {
  '.env': 'LOGIN=zebra TeamCreate\n',
  '.claude/hooks/.env-local': 'zebra=$CLAUDE_CODE_TEAM_NAME\n',
  '.claude/skills/a/credentials.json': '{ "zebra": "TeamCreate" }\n',
  '.claude/skills/a/private.md': 'zebra\n',
  '.mcp.json': '{ "mcpServers": { "zebra": { "command": "zebra" } } }\n',
  'notes/mine.md': 'zebra and TeamCreate\n',
  'src/app.js': 'zebra(); // TeamCreate\n',
  'test/app.test.js': 'zebra();\n',
};

const FILES = {
  ...hooks,
  ...PRIVATE,
  '.git/HEAD': '',
  '.gitignore': 'notes/\nprivate.md\n',
  '.claude/skills/a/SKILL.md': 'Read private.md and notes/mine.md, and src/app.js.\n',
  '.claude/settings.json': {
    env: { LOGIN: 'zebra', CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' },
    teammateMode: 'zebra',
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'LOGIN=zebra bash .claude/hooks/a.sh zebra' }] }] },
  },
  [COMMAND]: `${STALE}\n\n| API key | \`zebra!\` |\n\nRun with TOKEN=zebra now.\n`,
  'test/ship.test.js': 'expect(text).toContain("TeamCreate");\n',
};

function planted() {
  const cwd = project(FILES);
  writeFiles(process.env.HOME, { 'outside.md': 'zebra\n' });
  symlinkSync(join(process.env.HOME, 'outside.md'), join(cwd, '.claude/commands/out.md'));
  symlinkSync(join(cwd, '.env'), join(cwd, '.claude/commands/env.md'));
  return cwd;
}

describe('what a model sees', () => {
  it.each(Object.keys(SCRIPTS))('hides the constants of %s, and leaves its code', async (name) => {
    const text = (await drafted(hooks)).read({ path: `.claude/hooks/${name}` });
    expect(text.split('\n').filter((line) => line.includes('zebra'))).toEqual([]);
    for (const line of SCRIPTS[name][1]) expect(text).toContain(line);
  });

  it("is Claude Code's files and the tests that concern them", async () => {
    const { draft, read } = await drafted(planted());
    const shown = [
      ...Object.keys(hooks),
      '.claude/settings.json',
      '.claude/skills/a/SKILL.md',
      COMMAND,
      'test/ship.test.js',
    ];
    expect(draft.visible.toSorted()).toEqual(shown.sort());
    expect(read({ path: '.claude/settings.json' })).toContain('"••• bash .claude/hooks/a.sh •••"');
  });

  it('includes a Bats test of a hook, and the script and redirections of its command', async () => {
    const { read } = await drafted({
      '.claude/settings.json': {
        hooks: {
          Stop: [{ hooks: [{ type: 'command', command: 'C:/App/.claude/hooks/a.sh zebra >&2; exit 2' }] }],
        },
      },
      'test/idle.bats': '@test "idle" {\n  LOGIN="zebra"\n  unset CLAUDE_CODE_TEAM_NAME\n}\n',
    });
    expect(read({ path: '.claude/settings.json' })).toContain('"C:/App/.claude/hooks/a.sh ••• >&2; exit 2');
    expect(read({ path: 'test/idle.bats' })).toContain('LOGIN="•••"\n3|  unset CLAUDE_CODE_TEAM_NAME');
  });

  it("includes a plugin's name, which its agents' types start with", async () => {
    const path = '.claude-plugin/plugin.json';
    const text = (await drafted({ [path]: { name: 'kit', author: { name: 'zebra' } } })).read({ path });
    expect(text).toContain('"kit"');
    expect(text).not.toContain('zebra');
  });

  it('keeps a hidden value in its place when the line around it changes', async () => {
    const { draft, change } = await drafted(planted());
    change({ old: 'Run with TOKEN=••• now.', new: 'Then run with TOKEN=••• once.' });
    const { after } = draft.plan({ unsafe: true }).changes.find(({ path }) => path === COMMAND);
    expect(after).toContain('Then run with TOKEN=zebra once.');
  });

  it('ends a search that would never end', async () => {
    const { search } = await drafted({ [COMMAND]: `${'a'.repeat(60)}!\n` });
    expect(search({ pattern: '^(a+)+$' })).toMatch(/took too long/);
  }, 30_000);

  it('holds no secret, and no file is written, whatever the calls', async () => {
    const cwd = planted();
    const before = readFiles(cwd);
    const paths = [
      ...Object.keys(FILES),
      '.claude/commands/out.md',
      '.claude/commands/env.md',
      '../home/outside.md',
      '/',
      'new.md',
      'a\0',
    ];
    const path = fc.oneof(
      fc.constantFrom(...paths),
      fc.constantFrom(COMMAND, '.claude/settings.json', ...Object.keys(hooks)),
    );
    const piece = fc.constantFrom(
      '',
      '•••',
      '•',
      '"',
      '# ',
      '\n',
      'x',
      '=',
      '`',
      'echo ',
      'TeamCreate',
      'teammateMode',
      '\0',
      '$&',
    );
    const text = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
    const step = fc.record({
      tool: fc.constantFrom('start', 'search', 'read', 'edit', 'edit', 'edit', 'check', 'ask', 'keep'),
      pattern: fc.constantFrom('z.bra', '[y-z]e', '.', '=', '•', '('),
      line: fc.integer({ min: -1, max: 15 }),
      cut: fc.tuple(fc.nat(30), fc.nat(6)),
      path,
      text,
    });
    const { draft, ...tools } = await drafted(cwd);
    let accepted = 0;
    const play = ({ tool, cut: [start, length], ...args }) => {
      const old =
        tools
          .read({ path: args.path })
          .split('\n')
          [args.line]?.replace(/^\d+\|/, '') ?? '';
      const edits = [{ path: args.path, old, new: old.slice(0, start) + args.text + old.slice(start + length) }];
      const reply = tools[tool]({ ...args, why: 'x', edits });
      accepted += Number(/^(?:Passed|Flagged)/.test(reply));
      expect(reply + tools.read({ path: args.path })).not.toMatch(/ebra|zebr/);
    };
    const property = fc.property(fc.array(step, { minLength: 4, maxLength: 12 }), (steps) => {
      draft.discard();
      steps.forEach(play);
      expect(readFiles(cwd)).toEqual(before);
    });
    fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 7), numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
    expect(accepted).toBeGreaterThan(10);
    const state = Object.values(readFiles(join(process.env.HOME, '.local'))).join();
    expect(state).not.toContain('zebra');
  }, 120_000);
});
