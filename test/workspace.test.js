import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apply, plan } from '../src/library/index.js';
import { MAX_FILE_BYTES } from '../src/workspace/read.js';
import { scan } from '../src/workspace/scan.js';
import { system } from './support/cli.js';
import { demo, project, read, writeFiles } from './support/files.js';
import { agent, COMMAND, migrate, migrateCommand } from './support/migrate.js';

const STALE = 'Start a subagent with the Task tool.\n';
const gradesOf = ({ findings }) => Object.fromEntries(findings.map(({ path, fix }) => [path, fix]));

describe('roles', () => {
  test.each([
    ['CLAUDE.md', 'safe'],
    ['apps/web/.claude/agents/a.md', 'safe'],
    ['.claude/commands/test/plans.md', 'safe'],
    ['kit/skills/test/SKILL.md', 'safe'],
    ['docs/rules/team.md', 'safe'],
    ['NEWS.md', undefined],
    ['docs/guide.md', 'review'],
    ['.claude/agents/README.md', 'review'],
    ['CHANGELOG.md', undefined],
    ['docs/plans/next.md', undefined],
    ['docs/2026-02-01-notes.md', undefined],
    ['docs/202604151830-meetup/notes.md', undefined],
    ['docs/2026-04_meetup/notes.md', undefined],
    ['slides/teams.md', undefined],
    ['tests/fixtures/.claude/commands/a.md', undefined],
    ['node_modules/kit/CLAUDE.md', undefined],
    ['.claude/worktrees/a/CLAUDE.md', undefined],
    ['.claude/projects/a/memory.md', undefined],
  ])('%s is graded %s', async (path, grade) => {
    expect(gradesOf(await migrate({ [path]: STALE, 'package.json': {} }))[path]).toBe(grade);
  });

  test.each([
    '[Skip to main content](#content-area)',
    'Source: https://code.claude.com/docs/en/sub-agents',
    '<!-- Downloaded from https://docs.anthropic.com/en/docs/claude-code -->',
    '> Fetch the complete documentation index at: https://code.claude.com/docs/llms.txt',
  ])('a saved page that starts with %j is left alone', async (head) => {
    const page = `${head}\n\n${STALE}`;
    expect((await migrate({ 'docs/a.md': page })).listed).toEqual([]);
  });

  test('in a skill, a saved page is left alone, but not a summary that names its source', async () => {
    const files = {
      'x/SKILL.md': 'Go\n',
      'x/saved.md': `Skip to main content\n\n${STALE}`,
      'x/summary.md': `Source: https://code.claude.com/docs\n\n${STALE}`,
    };
    expect(gradesOf(await migrate(files))).toEqual({ 'x/summary.md': 'safe' });
  });

  test('a doc that only links to the manual is no saved page', async () => {
    const files = { 'docs/a.md': `See https://code.claude.com/docs/en/hooks.\n\n${STALE}` };
    expect(gradesOf(await migrate(files))).toEqual({ 'docs/a.md': 'review' });
  });

  test.each([
    ['scripts/link.sh', 'DEST="$HOME/.claude"\nln -sf "$PWD/agents" "$DEST/"\n', 'stale manual'],
    ['Makefile', 'install:\n\trsync -a agents ~/.claude/\n', 'stale manual'],
    ['README.md', 'Copy the agents folder into `~/.claude`.\n', 'stale manual'],
    ['README.md', 'It has two agents.\n\nCopy settings.json to `.claude`.\n', 'error review'],
  ])("with %s holding %j, a plugin agent's bare name is %s", async (path, text, expected) => {
    const files = {
      '.claude-plugin/plugin.json': { name: 'kit' },
      'agents/a.md': agent(),
      'commands/go.md': 'Agent(subagent_type: "a", description: "help", prompt: "Help")\n',
      [path]: text,
    };
    expect((await migrate(files)).listed).toEqual([`agent-type ${expected}`]);
  });

  test('support files, imports and named files are live', async () => {
    const files = {
      'x/SKILL.md': 'Go\n',
      'x/references/a.md': STALE,
      'CLAUDE.md': '@docs/a.md\n',
      'docs/a.md': 'See @b.md\n',
      'docs/b.md': STALE,
      'CHANGELOG.md': STALE,
    };
    expect(gradesOf(await migrate(files))).toEqual({ 'x/references/a.md': 'safe', 'docs/b.md': 'safe' });
    expect(gradesOf(await migrate(files, { paths: ['CHANGELOG.md'] }))).toEqual({ 'CHANGELOG.md': 'safe' });
  });

  test("a skill's news.md is live, and its changelog is not", async () => {
    const files = { 'x/SKILL.md': 'Go\n', 'x/news.md': STALE, 'x/CHANGELOG.md': STALE };
    expect(gradesOf(await migrate(files))).toEqual({ 'x/news.md': 'safe' });
  });

  test('history is judged below the path given', async () => {
    const files = { 'tests/demo/.claude/commands/a.md': STALE };
    expect((await migrate(files, { paths: ['tests/demo'] })).listed).toEqual(['task-tool stale safe']);
  });

  test('definitions are resolved from the root when one file is named', async () => {
    const { findings } = await plan({ cwd: demo(), paths: ['.claude/commands/tdd.md'], only: ['model-override'] });
    expect(findings.map(({ fix }) => fix)).toEqual(['safe', 'review']);
  });
});

describe('what is left out', () => {
  test(".gitignore holds, except for Claude Code's own files", async () => {
    const result = await migrate({
      '.gitignore': 'build/\nnotes.md\n.claude/\n',
      'build/CLAUDE.md': STALE,
      'notes.md': STALE,
      [COMMAND]: STALE,
    });
    expect(gradesOf(result)).toEqual({ [COMMAND]: 'safe' });
    expect(result.remarks.join()).toContain('ignored by git');
  });

  test('a nested checkout is entered only when the run starts inside it', async () => {
    const files = { 'vendor/kit/.git/HEAD': '', 'vendor/kit/CLAUDE.md': STALE };
    expect((await migrate(files)).listed).toEqual([]);
    expect((await migrate(files, { paths: ['vendor/kit'] })).listed).toHaveLength(1);
  });

  test('the scan names the checkouts that it passed over, but not ignored ones', () => {
    const cwd = project({ 'a/.git/HEAD': '', 'b/c/.git': '', 'build/d/.git/HEAD': '', '.gitignore': 'build/\n' });
    const none = () => new Set();
    const options = { cwd, excluded: () => undefined, triggers: { own: none, other: none, quoted: none } };
    expect(scan({ ...options, paths: ['.'] }).checkouts).toEqual([join(cwd, 'a'), join(cwd, 'b/c')]);
    expect(scan({ ...options, paths: ['.', 'a'] }).checkouts).toEqual([join(cwd, 'b/c')]);
  });

  test.each([
    ['Shift_JIS', Buffer.concat([Buffer.from(STALE), Buffer.from([0x83, 0x60])]), 'not UTF-8'],
    ['UTF-16', Buffer.from(STALE, 'utf16le'), 'not UTF-8'],
    ['bare CR', STALE.replace('\n', '\r'), 'bare CR'],
    ['huge', 'x'.repeat(MAX_FILE_BYTES + 1), 'larger than the limit of 4 MiB'],
  ])('a %s file is skipped with the reason', async (_, content, reason) => {
    expect((await migrate({ [COMMAND]: content })).skipped).toEqual([
      { path: COMMAND, reason: expect.stringContaining(reason), loaded: true },
    ]);
  });

  test('a NUL inside the text is kept', async () => {
    const { text } = await migrateCommand(`${STALE.repeat(2)}Split at "\0".\n`);
    expect(text).toMatch(/Agent tool\.\nSplit at "\0"/);
  });

  test('a pipe, a dangling link and a loop are reported and do not block', async () => {
    const cwd = project({ [COMMAND]: STALE });
    system(cwd, 'mkfifo', '.claude/commands/pipe.md');
    symlinkSync('gone.md', join(cwd, '.claude/commands/dangling.md'));
    symlinkSync('..', join(cwd, '.claude/commands/loop'));
    const { skipped, findings } = await plan({ cwd });
    expect(skipped.map(({ path }) => path)).toEqual(['.claude/commands/dangling.md', '.claude/commands/pipe.md']);
    expect(findings).toHaveLength(1);
  });
});

describe('links', () => {
  test('two names for one file give one edit', async () => {
    const cwd = project({ 'AGENTS.md': STALE });
    symlinkSync('AGENTS.md', join(cwd, 'CLAUDE.md'));
    expect(apply(await plan({ cwd })).written).toEqual(['AGENTS.md']);
  });

  test('a link that leaves the root is written only when it is named', async () => {
    const [cwd, outside] = [project(), project({ 'shared.md': STALE })];
    symlinkSync(join(outside, 'shared.md'), join(cwd, 'CLAUDE.md'));
    const scanned = await plan({ cwd, unsafe: true });
    expect(scanned.skipped[0].reason).toContain('a link that leaves');
    expect(apply(scanned).written).toEqual([]);
    apply(await plan({ cwd, paths: ['CLAUDE.md'] }));
    expect(read(outside, 'shared.md')).toContain('Agent tool');
  });

  test('--user visits only configuration, and writes through dotfile links', async () => {
    const dotfiles = project({ 'CLAUDE.md': STALE });
    const folder = writeFiles(join(process.env.HOME, 'config'), {
      'commands/a.md': STALE,
      'projects/p/CLAUDE.md': STALE,
      'plugins/p/commands/a.md': STALE,
    });
    symlinkSync(join(dotfiles, 'CLAUDE.md'), join(folder, 'CLAUDE.md'));
    process.env.CLAUDE_CONFIG_DIR = folder;
    expect(apply(await plan({ cwd: project() })).written).toEqual([]);
    expect(apply(await plan({ cwd: folder, user: true })).written).toEqual(['CLAUDE.md', 'commands/a.md']);
    expect(read(dotfiles, 'CLAUDE.md')).toContain('Agent tool');
  });
});

describe('suppression and configuration', () => {
  test.each([
    [`<!-- cc-migrate-disable-next-line -->\n${STALE}${STALE}`, [3]],
    [`<!-- cc-migrate-disable-next-line team-name, task-tool -->\n${STALE}`, []],
    [`<!-- cc-migrate-disable-next-line team-name -->\n${STALE}`, [2]],
    [`${STALE}<!-- cc-migrate-disable-file task-tool -->\n`, []],
  ])('%j leaves lines %j', async (text, lines) => {
    expect((await migrateCommand(text)).findings.map(({ line }) => line)).toEqual(lines);
  });

  test('.cc-migrate.json ignores paths, skips transforms and sets the target', async () => {
    const config = { ignore: ['old.md'], skip: ['multi-edit'], to: '2.1.100' };
    const result = await migrate({
      '.cc-migrate.json': config,
      '.claude/commands/old.md': STALE,
      [COMMAND]: '---\nallowed-tools: Task, Edit, MultiEdit, TeamCreate\n---\n',
    });
    expect([result.target, ...result.listed]).toEqual(['2.1.100', 'task-tool stale safe']);
  });

  test.each([
    ['{ "skip": ["task-tol"] }', 'Did you mean "task-tool"?'],
    ['{ "ignored": [] }', 'unknown key "ignored"'],
    ['{ "ignore": "docs" }', '"ignore" must be a list'],
    ['{ "to": "latest" }', 'takes a release'],
    ['{ "to": "2.1.1", }', 'line 1, column 18: a trailing comma'],
  ])('the configuration %s is refused', (config, cause) =>
    expect(migrate({ '.cc-migrate.json': config })).rejects.toThrow(cause),
  );
});
