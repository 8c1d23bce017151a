import { describe, expect, test } from 'vitest';
import { COMMAND, migrate } from './support/migrate.js';

const hooksOn = (event) => ({ hooks: { [event]: [{ hooks: [{ type: 'command', command: 'true' }] }] } });
const SPAWN = 'Spawn a teammate: `Agent(name: "a", subagent_type: "Explore", prompt: "Look")`\n';

describe('an older target', () => {
  const lacking = async (files, to) =>
    (await migrate(files, { to, only: ['too-new'] })).findings.map(({ message }) => message);

  test.each([
    ['2.1.100', ['this whole file is ignored']],
    ['2.1.101', ['these hooks never run']],
    ['2.1.219', []],
  ])('%s and an event of 2.1.219', async (to, effects) =>
    expect(await lacking({ '.claude/settings.json': hooksOn('DirectoryAdded') }, to)).toEqual(
      effects.map((effect) => expect.stringContaining(effect)),
    ),
  );

  test('needs a team to be set up, in any file', async () => {
    expect(await lacking({ [COMMAND]: SPAWN }, '2.1.177')).toEqual([expect.stringContaining('starts a subagent')]);
    expect(await lacking({ [COMMAND]: SPAWN, 'CLAUDE.md': 'Call TeamCreate first.\n' }, '2.1.177')).toEqual([]);
  });
});

describe('the oldest release that a plugin needs', () => {
  const plugin = (home, name) => ({ [`${home}.claude-plugin/plugin.json`]: { name } });
  const floors = async (files) => (await migrate(files)).remarks.filter((remark) => remark.includes(' or later'));

  test('is that of its files after the fixes', async () => {
    const files = {
      'commands/run.md': SPAWN.replace('name:', 'team_name: "t", name:'),
      'hooks/hooks.json': hooksOn('TaskCreated'),
    };
    expect(await floors({ ...files, ...plugin('', 'kit') })).toEqual([
      'kit needs Claude Code 2.1.178 or later, for a team with no setup in commands/run.md.',
    ]);
  });

  test('is given for each plugin, and not for a project', async () => {
    const files = {
      '.claude/settings.json': hooksOn('Interrupt'),
      ...plugin('a/', 'first'),
      'a/hooks/hooks.json': hooksOn('Setup'),
      ...plugin('b/', 'second'),
      'b/hooks/hooks.json': hooksOn('StopFailure'),
    };
    expect(await floors(files)).toEqual([
      'second needs Claude Code 2.1.78 or later, for `StopFailure` in b/hooks/hooks.json.',
      'first needs Claude Code 2.1.10 or later, for `Setup` in a/hooks/hooks.json.',
    ]);
  });
});
