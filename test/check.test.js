import { describe, expect, test } from 'vitest';
import { cli, json } from './support/cli.js';
import { project, read, readFiles, writeFiles } from './support/files.js';
import { agent, COMMAND } from './support/migrate.js';

const ALIAS = 'Start a subagent with the Task tool.\n';
const PROBE = 'Try TeamCreate, and work alone where that fails.\n';
const OLD_CALL = '`SendMessage(recipient: "team-lead", content: "Done")`\n';

describe('what fails', () => {
  test.each(['text', 'json', 'github', 'sarif', 'markdown'])(
    'a harmless finding fails only --strict, as %s',
    (format) => {
      const cwd = project({ [COMMAND]: ALIAS });
      expect(cli(cwd, '--check', '--format', format).status).toBe(0);
      expect(cli(cwd, '--check', '--strict', '--format', format)).toMatchObject({
        status: 1,
        stdout: expect.stringContaining('task-tool'),
      });
    },
  );

  test('--strict alone is refused', () => expect(cli(project(), '--strict').stderr).toContain('needs --check'));

  test('an override fails under --strip-models, although its removal is safe', () => {
    const cwd = project({
      '.claude/agents/a.md': agent('model: opus'),
      [COMMAND]: '`Agent(subagent_type: "a", description: "d", model: "opus", prompt: "Go")`\n',
    });
    expect([[], ['--strip-models']].map((more) => cli(cwd, '--check', ...more).status)).toEqual([0, 1]);
  });

  test('--failing limits the report and the write', () => {
    const cwd = project({ [COMMAND]: `${ALIAS}\n${OLD_CALL}` });
    expect(json(cwd, '--failing').findings.map(({ rule }) => rule)).toEqual(['send-message']);
    expect(cli(cwd, '--failing').stdout).toContain('cc-migrate --write --failing');
    cli(cwd, '--failing', '--write');
    expect(read(cwd, COMMAND)).toMatch(/Task tool.*to: "team-lead"/s);
  });

  test('JSON tells what a write would change, also under --check', () => {
    const cwd = project({ [COMMAND]: OLD_CALL });
    expect(json(cwd, '--check')).toMatchObject({ files: { changed: 1 }, totals: { fixed: 1, left: 0 } });
  });

  test('a clean run says where it did not look', () => {
    expect(cli(project()).stdout).toMatch(/nothing to migrate\.\n\nNot looked at:\n {2}cc-migrate --user/);
    writeFiles(process.env.HOME, { '.claude/CLAUDE.md': 'Be brief.\n' });
    expect(cli(project(), '--user').stdout).toMatch(/Not looked at:\n.*each project/);
  });
});

describe('the baseline of .cc-migrate.json', () => {
  test('is found from a folder below, and hides findings only from the check', () => {
    const cwd = project({ '.git/HEAD': '', '.cc-migrate.json': { baseline: 'known.json' }, [COMMAND]: PROBE });
    expect(cli(cwd, '--check').stderr).toContain('known.json does not exist');
    expect(cli(cwd, '--update-baseline').status).toBe(0);
    expect(cli(`${cwd}/.claude`, '--check').status).toBe(0);
    expect(json(cwd).findings.map(({ rule }) => rule)).toContain('team-check');
  });

  test('records harmless findings under --strict', () => {
    const cwd = project({ '.cc-migrate.json': { baseline: 'known.json' }, [COMMAND]: ALIAS });
    cli(cwd, '--update-baseline');
    expect(cli(cwd, '--check', '--strict').status).toBe(1);
    cli(cwd, '--update-baseline', '--strict');
    expect(cli(cwd, '--check', '--strict').status).toBe(0);
  });

  test.each(['../known.json', '/known.json', 7])('%j is refused', (baseline) =>
    expect(cli(project({ '.cc-migrate.json': { baseline } }), '--update-baseline')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"baseline" must be a path in this folder'),
    }),
  );
});

describe('a folder of checkouts', () => {
  const checkout = (name, files) =>
    Object.fromEntries(Object.entries({ '.git/HEAD': '', ...files }).map(([path, text]) => [`${name}/${path}`, text]));
  const folder = (more) =>
    project({
      ...checkout('shop', { [COMMAND]: OLD_CALL }),
      ...checkout('old/blog', { [COMMAND]: `${ALIAS}\n${PROBE}`, '.cc-migrate.json': { to: '2.1.100' } }),
      ...more,
    });

  test.each([[{}], [{ '.git/HEAD': '', 'CLAUDE.md': 'Be brief.\n' }]])(
    'gets a row for each, by its own configuration, beside %j',
    (own) => {
      const { status, stdout } = cli(folder(own), '--check');
      expect(status).toBe(1);
      expect(stdout).toMatch(
        /0 failing +0 harmless {2}old\/blog \(\d files?, for 2\.1\.100\)\n +1 failing +0 harmless {2}shop /,
      );
    },
  );

  test('is changed only where it is named', () => {
    const cwd = folder();
    const before = readFiles(cwd);
    expect(cli(cwd, '--write').stdout).toContain('cc-migrate old/blog  # a checkout is changed only when you name it');
    expect(readFiles(cwd)).toEqual(before);
    expect(json(cwd, '.', 'shop', 'old/blog', '--write').totals).toMatchObject({ fixed: 2, left: 0 });
    expect(read(cwd, 'old/blog', COMMAND)).toBe(`${ALIAS.replace('Task', 'Agent')}\n${PROBE}`);
    cli(cwd, 'undo');
    expect(readFiles(cwd)).toEqual(before);
  });

  test('uses the baseline of each, or one for all', () => {
    const cwd = folder({ 'shop/.cc-migrate.json': { baseline: 'known.json' } });
    cli(`${cwd}/shop`, '--update-baseline');
    expect(cli(cwd, '--check').status).toBe(0);
    cli(cwd, '--update-baseline', '--baseline', 'all.json');
    expect(Object.keys(JSON.parse(read(cwd, 'all.json')).findings)).toEqual([`shop/${COMMAND}`]);
    expect(cli(cwd, '--check', '--baseline', 'all.json').status).toBe(0);
  });

  test('goes on after one with a bad configuration', () => {
    const { status, stdout } = cli(folder({ 'old/blog/.cc-migrate.json': '{' }), '--check');
    expect(status).toBe(2);
    expect(stdout).toMatch(/^Skipped.*old\/blog.*send-message/s);
  });

  test("a project's submodule is named, and does not fail its check", () => {
    const cwd = project({
      '.git/HEAD': '',
      'CLAUDE.md': 'Be brief.\n',
      'kit/.git': 'gitdir: x',
      [`kit/${COMMAND}`]: PROBE,
    });
    expect(cli(cwd, '--check')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('kit: a checkout of its own'),
    });
  });
});
