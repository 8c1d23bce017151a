import { expect, test } from 'vitest';
import { inTerminal } from './support/cli.js';
import { demo, project, read, readFiles } from './support/files.js';

const typed = (keys) => [...keys].map((key) => `${key}\n`);
const two = () =>
  project({
    '.claude/commands/a.md': '---\nallowed-tools: Task, Read, TeamCreate, TeamDelete\n---\n',
    '.claude/commands/b.md': '調査は Task ツールで行う。\n',
  });

test('applies the safe fixes after a confirmation, in colour', async () => {
  const cwd = demo();
  const { status, screen } = await inTerminal(cwd, '', typed('ay'));
  expect(status).toBe(0);
  expect(screen).toMatch(/would change.*Write 18 changes to 4 files\?.*17 fixed/s);
  expect(screen).toContain('\x1b[32m');
  expect(read(cwd, '.claude/commands/tdd.md')).not.toContain('TeamCreate');
});

test('honours NO_COLOR', async () => {
  process.env.NO_COLOR = '1';
  const { screen } = await inTerminal(demo(), '--dry-run', []);
  expect(screen).toContain('[safe] team-create');
  expect(screen).not.toContain('\x1b');
});

test.each([
  ['yes and no', 'rnnyyy', 'Task, Read, TeamCreate', 'Agent'],
  ['all of this rule', 'rayny', 'Agent, Read, TeamDelete', 'Agent'],
  ['skip this file', 'rsyy', 'Task, Read, TeamCreate, TeamDelete', 'Agent'],
  ['back, which takes back a whole "all"', 'rabnyyny', 'Task, Read', 'Task'],
  ['quit, which keeps the answers so far', 'ryqy', 'Agent, Read, TeamCreate, TeamDelete', 'Task'],
])('reviews with %s', async (_, keys, tools, japanese) => {
  const cwd = two();
  const { screen, unanswered } = await inTerminal(cwd, '', typed(keys));
  expect(unanswered).toEqual([]);
  expect(screen).toContain('Change 1 of 4');
  expect(read(cwd, '.claude/commands/a.md')).toBe(`---\nallowed-tools: ${tools}\n---\n`);
  expect(read(cwd, '.claude/commands/b.md')).toBe(`調査は ${japanese} ツールで行う。\n`);
});

test.each([
  ['quit', typed('q')],
  ['no at the confirmation', typed('an')],
  ['Ctrl-C', [...typed('ry'), '\x03']],
  ['the end of input', [...typed('ryyyy'), '\x04']],
])('writes nothing after %s', async (_, answers) => {
  const cwd = two();
  const before = readFiles(cwd);
  expect((await inTerminal(cwd, '', answers)).unanswered).toEqual([]);
  expect(readFiles(cwd)).toEqual(before);
});

test('init proposes what the files use', async () => {
  const cwd = project({ '.claude/commands/a.md': 'Spawn a teammate with the Agent tool, then use TaskCreate.\n' });
  const { screen } = await inTerminal(cwd, 'init', ['\n', '\n', 'tmux\n', '\n']);
  expect(screen).toContain('a.md uses agent teams');
  expect(JSON.parse(read(cwd, '.claude/settings.json'))).toMatchObject({
    env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1', CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' },
    teammateMode: 'tmux',
  });
});

test.each([
  ['y', 'auto'],
  ['n', 'tmux'],
])('init asks before it changes a value: %s', async (answer, mode) => {
  const cwd = project({ '.claude/settings.json': { teammateMode: 'tmux' } });
  await inTerminal(cwd, 'init --teammate-mode auto', typed(answer));
  expect(JSON.parse(read(cwd, '.claude/settings.json'))).toEqual({ teammateMode: mode });
});
