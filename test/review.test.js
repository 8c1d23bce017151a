import { describe, expect, test } from 'vitest';
import { widthOf } from '../src/support/width.js';
import { cli, fakeProgram, inTerminal } from './support/cli.js';
import { demo, project, read, readFiles } from './support/files.js';
import { COMMAND } from './support/migrate.js';

const [A, B] = ['.claude/commands/a.md', '.claude/commands/b.md'];
const [ENTER, DOWN] = ['\r', '\x1b[B'];
const toolsAnd = (tools, tool) => `---\nallowed-tools: ${tools}\n---\nStart a subagent with the ${tool} tool.\n`;
const two = () =>
  project({
    [A]: toolsAnd('Read, TeamCreate, TeamDelete', 'Task'),
    [B]: 'サブエージェントは Task ツールで起動する。\n',
  });

test('applies the safe fixes after a confirmation, in colour', async () => {
  const cwd = demo();
  const { status, screen, text } = await inTerminal(cwd, '', [...'ay']);
  expect(status).toBe(0);
  expect(text).toMatch(
    /With --write: (\d+) fixed in (\d) files.*Fix \1 findings, in \2 files\?.*Written: +\1 fixed in \2/s,
  );
  expect(screen).toContain('\x1b[32m');
  expect(read(cwd, '.claude/commands/tdd.md')).not.toContain('TeamCreate');
});

test('marks the changed words, and honours NO_COLOR', async () => {
  expect((await inTerminal(two(), '--dry-run', [])).screen).toContain('サブエージェントは \x1b[7mAgent\x1b[27m ツール');
  process.env.NO_COLOR = '1';
  const { screen } = await inTerminal(demo(), '--dry-run', []);
  expect(screen).toContain('team-create (2.1.178) [safe fix]');
  expect(screen).not.toContain('\x1b');
});

test.each([60, 80, 160])('no line is wider than a terminal of %i columns', async (columns) => {
  const cwd = project({
    [COMMAND]: `${'調査の結果をまとめてから、'.repeat(12)}Task ツールでサブエージェントを起動する。\n`,
  });
  const { text } = await inTerminal(cwd, '--dry-run', [], columns);
  expect(text).toContain('Agent');
  expect(text.split('\r\n').filter((line) => widthOf(line) > columns)).toEqual([]);
});

describe('the review', () => {
  test.each([
    ['yes and no, with one question for a line', 'rynyy', 'Read', 'Task', 'Agent'],
    ['all of this rule', 'rnay', 'Read, TeamCreate, TeamDelete', 'Agent', 'Agent'],
    ['skip this file', 'rsyy', 'Read, TeamCreate, TeamDelete', 'Task', 'Agent'],
    ['back, which takes back a whole "skip"', 'rsbyyny', 'Read', 'Agent', 'Task'],
    ['help, and quit, which keeps the answers so far', 'r?yqy', 'Read', 'Task', 'Task'],
  ])('takes %s', async (_, keys, tools, english, japanese) => {
    const cwd = two();
    const { text, unanswered } = await inTerminal(cwd, '', [...keys]);
    expect(unanswered).toEqual([]);
    expect(text).toContain('place 1 of 3');
    expect([read(cwd, A), read(cwd, B)]).toEqual([
      toolsAnd(tools, english),
      `サブエージェントは ${japanese} ツールで起動する。\n`,
    ]);
  });

  test.each([
    ['quit', ['q']],
    ['no at the confirmation', [...'an']],
    ['Ctrl-C', [...'ry', '\x03']],
    ['the end of input', [...'ryyy', '\x04']],
  ])('writes nothing after %s', async (_, answers) => {
    const cwd = two();
    const before = readFiles(cwd);
    expect((await inTerminal(cwd, '', answers)).unanswered).toEqual([]);
    expect(readFiles(cwd)).toEqual(before);
  });

  test('takes the safe fixes as a whole, and asks only about the rest', async () => {
    const cwd = project({ [A]: toolsAnd('Read, TeamCreate', 'Task'), [B]: CLAIM });
    const { text, unanswered } = await inTerminal(cwd, '', [...'tny']);
    expect([unanswered, text.match(/place \d of \d/g)]).toEqual([[], ['place 1 of 1']]);
    expect([read(cwd, A), read(cwd, B)]).toEqual([toolsAnd('Read', 'Agent'), CLAIM]);
  });

  const spawns = (...tools) =>
    tools.map((tool, index) => `Start subagent ${index} with the ${tool} tool.\n`).join('\nGo.\n\n');

  test.each([
    ['ryy', 'Agent', 'Agent'],
    ['ronyyy', 'Task', 'Agent'],
  ])('asks once for identical findings, unless told not to: %s', async (keys, first, second) => {
    const cwd = project({ [A]: spawns('Task', 'Task'), [B]: spawns('Task') });
    const { text, unanswered } = await inTerminal(cwd, '', [...keys]);
    expect(unanswered).toEqual([]);
    expect(text).toMatch(/place 1 of 3, and 2 like it.*subagent 1.*The same in \.claude\/commands\/b\.md:1/s);
    expect([read(cwd, A), read(cwd, B)]).toEqual([spawns(first, second), spawns('Agent')]);
  });

  test('leaves out a clone that lies in the project', async () => {
    const cwd = project({ [A]: spawns('Task'), 'kit/.git/HEAD': '', [`kit/${A}`]: spawns('Task') });
    expect((await inTerminal(cwd, '', [...'ryy'])).text).toMatch(/place 1 of 1.*Checkouts.*1 harmless {2}kit/s);
    expect([read(cwd, A), read(cwd, 'kit', A)]).toEqual([spawns('Agent'), spawns('Task')]);
  });

  test('offers finish where a model can help', async () => {
    expect((await inTerminal(two(), '', ['q'])).text).not.toContain('finish');
    fakeProgram('claude', 'echo "2.1.358 (Claude Code)"');
    const cwd = project({ [COMMAND]: 'Call TeamCreate with the members below.\n' });
    const { text, unanswered } = await inTerminal(cwd, '', [...'fn']);
    expect(unanswered).toEqual([]);
    expect(text).toMatch(/f {2}finish.*Nothing was sent/s);
  });

  const CLAIM = 'TeamDelete fails while a teammate is active.\n';

  test('shows a manual finding, and `i` suppresses it with a reason', async () => {
    const cwd = project({ [COMMAND]: CLAIM });
    const { text } = await inTerminal(cwd, '', [...'ri', `for old releases${ENTER}`, 'y']);
    expect(text).toContain('│ TeamDelete fails');
    expect(read(cwd, COMMAND)).toBe(`<!-- cc-migrate-disable-next-line team-delete -- for old releases -->\n${CLAIM}`);
    expect(cli(cwd).stdout).toContain('nothing to migrate');
  });

  test('`e` opens the place in the editor, and scans again', async () => {
    const cwd = project({ [COMMAND]: `# Run\n\n${CLAIM}` });
    fakeProgram('editor', 'echo "At $1, start a subagent with the Task tool." > "$2"');
    Object.assign(process.env, { VISUAL: '', EDITOR: 'editor' });
    await inTerminal(cwd, '', [...'reyy']);
    expect(read(cwd, COMMAND)).toBe('At +3, start a subagent with the Agent tool.\n');
  });
});

describe('init', () => {
  const SETTINGS = '.claude/settings.json';

  test('is a form that proposes what the files use, and reaches the other options', async () => {
    const cwd = project({ [COMMAND]: 'Spawn a teammate with the Agent tool, then use TaskCreate.\n' });
    const { text, unanswered } = await inTerminal(cwd, 'init', [
      ['Which settings file?', ENTER],
      ['run.md uses it', ENTER],
      ['task list', ENTER],
      ['Change anything else?', ` ${ENTER}`],
      ['leave unset', `${DOWN}${ENTER}`],
      ['[Y/n]', 'y'],
    ]);
    expect(unanswered).toEqual([]);
    expect(text).toContain('+   "teammateMode"');
    expect(JSON.parse(read(cwd, SETTINGS))).toMatchObject({
      env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1', CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' },
      teammateMode: 'in-process',
    });
  });

  test.each([
    [{}, { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1', CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' }],
    [{ 'CLAUDE.md': 'Be brief.\n' }, { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' }],
  ])('Enter at each step, beside %j, sets %j', async (files, env) => {
    const cwd = project(files);
    const questions = ['Which settings file?', 'leave unset', 'no task list without it', 'Change anything else?'];
    await inTerminal(
      cwd,
      'init',
      [...questions, '[Y/n]'].map((question) => [question, ENTER]),
    );
    expect(JSON.parse(read(cwd, SETTINGS)).env).toEqual(env);
    expect(cli(cwd, '--check', '--strict').status).toBe(0);
  });

  test('writes nothing after Ctrl-C in the form', async () => {
    const cwd = project();
    expect((await inTerminal(cwd, 'init', [['Which settings file?', '\x03']])).text).toContain('nothing was written');
    expect(readFiles(cwd)).toEqual({});
  });

  test.each([
    ['y', 'auto'],
    ['n', 'tmux'],
  ])('asks before it changes a value: %s', async (answer, mode) => {
    const cwd = project({ [SETTINGS]: { teammateMode: 'tmux' } });
    await inTerminal(cwd, 'init --teammate-mode auto', [answer]);
    expect(JSON.parse(read(cwd, SETTINGS))).toEqual({ teammateMode: mode });
  });
});
