import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { describe, expect, test } from 'vitest';
import { cli, inTerminal, json } from './support/cli.js';
import { everyFixture, project } from './support/files.js';
import { agent, COMMAND } from './support/migrate.js';

const ALIAS = 'Start a subagent with the Task tool.\n';
const STEP = 'Call TeamCreate with the members below.\n';
const PROBE = 'Try TeamCreate, and work alone where that fails.\n';

const numbersIn = (line) => line.match(/\d+(?= (?!files?\b)[a-z])/g).map(Number);
const totalsIn = (stdout) => /^\d+ findings in .*(?:\n {2}.*)+/m.exec(stdout)[0].split('\n');
const opening = (cwd, ...args) => cli(cwd, ...args).stdout.split('\n\n')[0];
const many = (count, pathOf, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [pathOf(index), text]));

test('files come worst first, and a manual finding shows its line', () => {
  const { stdout } = cli(
    project({ '.claude/commands/a.md': ALIAS, '.claude/commands/b.md': STEP, '.claude/commands/c.md': PROBE }),
  );
  expect(stdout.match(/(?<=^── .*)\w\.md/gm)).toEqual(['c.md', 'b.md', 'a.md']);
  expect(stdout).toMatch(/1 │ Call TeamCreate with the members below\.\n {13}\^{10}\n/);
});

test('a reason is given once for forty renames', () => {
  const { stdout } = cli(project({ [COMMAND]: `${ALIAS}\nGo.\n\nGo.\n\n`.repeat(40) }));
  expect([/old name of Agent/g, /\+ Start a subagent/g].map((text) => stdout.match(text).length)).toEqual([1, 40]);
});

test('every command gives the same counts, and each line of them adds up', () => {
  const cwd = everyFixture();
  const { findings, totals } = json(cwd);
  const [dryRun, ...others] = ['--dry-run', '--summary', '--write'].map((flag) =>
    totalsIn(cli(cwd, flag).stdout.replace('Written:     ', 'With --write:')),
  );
  for (const other of others) expect(other).toEqual(dryRun);
  expect(dryRun[0]).toMatch(`${findings.length} findings`);
  for (const line of dryRun.slice(1)) expect(numbersIn(line).reduce((a, b) => a + b)).toBe(findings.length);
  expect(numbersIn(dryRun[3])).toEqual([totals.fixed, totals.left]);
});

describe('the problems', () => {
  test('fit the first 2 KB of any report, and --summary fits two screens', () => {
    const cwd = everyFixture();
    const { stdout } = cli(cwd, '--summary');
    const [problems] = stdout.split('\n\n');
    expect(stdout.split('\n').length).toBeLessThan(49);
    expect(problems).toMatch(/^\d+ problems on Claude Code .*\n- and \d+ more\n\d+ findings are harmless today/ms);
    expect(Buffer.byteLength(problems)).toBeLessThan(2048);
    expect(opening(cwd, '--dry-run')).toBe(problems);
  });

  test('are one for each fact, worst first, with the harmless findings in one line below', () => {
    const cwd = project({
      ...many(23, (index) => `.claude/commands/c${index + 10}.md`, STEP),
      [COMMAND]: `${ALIAS}\n${PROBE}`,
    });
    const lines = opening(cwd, '--only', 'team-create,team-check,task-tool').split('\n');
    expect(lines).toEqual([
      expect.stringMatching(/^2 problems/),
      expect.stringMatching(/^- In 1 command: .*\(team-check, at \.claude\/commands\/run\.md:3\)$/),
      expect.stringMatching(/^- \/c10 stops at line 1, \/c11 at line 1, and 21 more: TeamCreate .* and 22 more\)$/),
      '1 finding is harmless today: task-tool.',
    ]);
  });

  test.each([
    [`1. Read the plan.\n2. ${STEP}`, 'step 2'],
    [`1. Read the plan.\n2. Begin.\n   - ${STEP}`, 'step 2'],
    [`## Phase 3: Start\n\n1. ${STEP}`, 'phase 3'],
    [`## **4.** Start\n\n${STEP}`, 'step 4'],
    [`## ステップ2 開始\n\n${STEP}`, 'step 2'],
    [`## 3 ways to start\n\n${STEP}`, 'line 3'],
  ])('%j stops at %s', (text, step) =>
    expect(opening(project({ [COMMAND]: text }))).toContain(`/run stops at ${step}:`),
  );

  test('name the skill that reads a failing file', () => {
    const cwd = project({
      '.claude-plugin/plugin.json': { name: 'kit' },
      'skills/audit/SKILL.md': '---\nname: audit\ndescription: Audits\n---\nFollow steps.md.\n',
      'skills/audit/steps.md': STEP,
    });
    expect(opening(cwd)).toContain('/kit:audit stops in steps.md:');
  });

  test.each([
    [11, '- 11 hook scripts read variables that are always empty. ('],
    [1, '- In 1 hook script: Claude Code does not set CLAUDE_CODE_TEAM_NAME'],
  ])("take a rule's own words for several files: %i", (count, sentence) => {
    const cwd = project(many(count, (index) => `.claude/hooks/h${index}.sh`, 'echo "$CLAUDE_CODE_TEAM_NAME"\n'));
    expect(opening(cwd)).toContain(sentence);
  });

  test('give the place of the step that they name', () => {
    const cwd = project({ '.claude/agents/a.md': agent('', STEP), [COMMAND]: STEP });
    expect(opening(cwd)).toMatch(/\/run stops at line 1: .* at \.claude\/commands\/run\.md:1 and 1 more/);
  });

  test('say so when nothing is broken, and after a write tell what is left', () => {
    expect(opening(project({ [COMMAND]: ALIAS }))).toBe('Nothing is broken. 1 finding is harmless today: task-tool.');
    const cwd = project({ [COMMAND]: `${PROBE}\n\`SendMessage(recipient: "team-lead", content: "Done")\`\n` });
    expect(opening(cwd, '--write', '--only', 'team-check,send-message')).toMatch(
      /^1 problem left on .*\n- [^\n]*team-check[^\n]*$/,
    );
  });

  test('come below a long diff in a terminal', async () => {
    const { text } = await inTerminal(
      project({ [COMMAND]: `${ALIAS}\nGo.\n\nGo.\n\n`.repeat(40) + PROBE }),
      '--dry-run',
      [],
    );
    expect(text).toMatch(/^── .*\+ Start a subagent.* on Claude Code .*findings in/s);
  });
});

describe('--format markdown', () => {
  const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

  test.each([
    '@octocat #12 GH-3 :tada: www.example.test me@example.test',
    '<img src=x> [a](b) ![c](d) <!-- &amp; $x$',
    'a` @octocat ``b`` `@c *d* _e_ ~~f~~ \\` #1',
    'line\n# @octocat\n- [x] | a |',
  ])('keeps %j as text', (name) => {
    const cwd = project({
      [`.claude/commands/${name}.md`]: `${STEP}\n${ALIAS}`,
      '.claude/agents/a.md': `---\nname: a\ndescription: Helps\ntools: ${JSON.stringify(name)}\n---\nHelp.\n`,
    });
    const { stdout } = cli(cwd, '--write', '--format', 'markdown');
    const nodes = nodesOf(unified().use(remarkParse).parse(stdout));
    const text = nodes.flatMap(({ type, value }) => (type === 'text' ? value.replace(/^\[ \] /, '') : [])).join(' ');
    expect(stdout).toContain(name.slice(-4));
    expect(new Set(nodes.map(({ type }) => type))).toEqual(
      new Set(['root', 'heading', 'paragraph', 'list', 'listItem', 'text', 'inlineCode']),
    );
    expect(text).not.toMatch(/[@#<&$*_~[|\\`]|GH-\d|:\w+:|www\./);
  });

  test("fits GitHub's limit, and counts what it leaves out", () => {
    const agents = Array.from({ length: 300 }, (_, index) => [
      `.claude/agents/${'調査'.repeat(20)}${index}.md`,
      `---\nname: a${index}\ndescription: Helps\n---\n\`SendMessage(recipient: "x", content: "y")\`\n`,
    ]);
    const broken = many(300, (index) => `p${index}/${'深'.repeat(60)}/.claude/settings.json`, '{,');
    const { stdout } = cli(project({ ...Object.fromEntries(agents), ...broken }), '--format', 'markdown');
    expect(stdout).toMatch(/### Not checked.*\n- and \d+ more/s);
    expect(Buffer.byteLength(stdout)).toBeLessThan(65_536);
  });
});
