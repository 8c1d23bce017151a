import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { claudeProgram } from '../src/workspace/programs.js';
import { CLI, cli, fakeProgram, json } from './support/cli.js';
import { project, REPOSITORY, read, writeFiles } from './support/files.js';
import { connect } from './support/mcp-client.js';

const COMMAND = '.claude/commands/run.md';
const STALE = 'Track each step with the TodoWrite tool.\n';

test('the plugin has the version of the package, as users get an update only when it changes', () => {
  const versionIn = (path) => JSON.parse(read(REPOSITORY, path)).version;
  expect(versionIn('.claude-plugin/plugin.json')).toBe(versionIn('package.json'));
});

describe('session-start', () => {
  const notice = (cwd) => JSON.parse(cli(cwd, 'session-start').stdout || '{}').systemMessage;
  const update = (release) => Object.assign(process.env, { AI_AGENT: `claude-code_${release}_harness` });
  beforeEach(() => {
    update('2-1-300');
  });

  test('speaks once for each release and project', () => {
    const cwd = project({ [COMMAND]: STALE });
    expect(notice(cwd)).toBe(
      `cc-migrate: In this project, 1 place fails on 2.1.300, such as ${COMMAND}:1. Type /cc-migrate to mend that.`,
    );
    expect(notice(cwd)).toBeUndefined();
    expect(notice(project({ [COMMAND]: STALE }))).toContain('1 place fails');
    update('2-1-301');
    expect(notice(cwd)).toContain('2.1.301');
  });

  test('is silent while the release still runs the files, or they are only stale', () => {
    update('2-1-100');
    expect(notice(project({ [COMMAND]: STALE }))).toBeUndefined();
    update('2-1-300');
    expect(notice(project({ '.claude/settings.json': { permissions: { allow: ['Task'] } } }))).toBeUndefined();
  });

  test("goes by this machine's flags", () => {
    const files = { [COMMAND]: 'Call TaskCreate for each item.\n' };
    expect(notice(project(files))).toContain('fails');
    process.env.CLAUDE_CODE_ENABLE_TODO_TOOLS = '1';
    expect(notice(project(files))).toBeUndefined();
  });

  test('scans again only after a change', () => {
    const cwd = project({ [COMMAND]: 'Ship it.\n' });
    const folder = join(process.env.HOME, '.local/state/cc-migrate/sessions');
    const record = () => statSync(join(folder, readdirSync(folder)[0])).mtimeMs;
    expect(notice(cwd)).toBeUndefined();
    const first = record();
    expect([notice(cwd), record()]).toEqual([undefined, first]);
    expect(notice(writeFiles(cwd, { [COMMAND]: STALE }))).toContain('1 place fails');
  });

  test('tells of ~/.claude once, and not in each project', () => {
    writeFiles(process.env.HOME, { [COMMAND]: STALE });
    expect(notice(process.env.HOME)).toMatch(/^cc-migrate: In ~\/\.claude, 1 place fails/);
    expect(notice(project())).toBeUndefined();
  });

  test('what `claude -p` was told, a person is told too', () => {
    const cwd = project({ [COMMAND]: STALE });
    for (const entry of ['sdk-cli', 'cli']) {
      process.env.CLAUDE_CODE_ENTRYPOINT = entry;
      expect(notice(cwd)).toContain('1 place fails');
    }
  });

  test('quotes a change that is newer than the rules', () => {
    update('9-0-0');
    const cwd = project({ [COMMAND]: 'Look it up with WebSearch.\n' });
    expect(notice(cwd)).toBeUndefined();
    writeFiles(process.env.HOME, { '.claude/cache/changelog.md': '## 9.0.0\n- Removed the WebSearch tool\n' });
    expect(notice(cwd)).toContain(`${COMMAND} uses what 9.0.0 changed: "Removed the WebSearch tool"`);
  });
});

describe('apply', () => {
  const MENDED = 'Track each step in a checklist.\n';
  const edit = (path, text = MENDED) => ({ why: 'It is gone', edits: [{ path, old: STALE, new: text }] });
  async function serve(cwd, answer) {
    const server = await connect({ command: process.execPath, args: [CLI, 'mcp'], cwd }, answer);
    onTestFinished(server.close);
    return server;
  }

  test('writes after a yes to its own summary, and undo asks too', async () => {
    const cwd = project({ [COMMAND]: STALE });
    const shown = [];
    const server = await serve(cwd, (message) => {
      const diffFile = /diff: (.*)/.exec(message)?.[1];
      shown.push(message, diffFile && read(diffFile));
      return 'accept';
    });
    await server.call('edit', edit(COMMAND, 'Publish it.\n'));
    expect(await server.call('diff')).toContain('Publish it.');
    expect(await server.call('apply')).toBe('There is nothing to write. 1 change waits in the draft.');
    await server.call('apply', { flagged: true, summary: 'Only a typo' });
    expect(read(cwd, COMMAND)).toBe('Publish it.\n');
    expect(shown[0]).toContain(
      `Write 1 file in ${cwd}?\n${COMMAND}\nThe safe fixes, and 1 change by the model (1 flagged).`,
    );
    expect(shown.join()).not.toContain('typo');
    expect(shown[1]).toContain('Publish it.');
    await server.call('undo');
    expect([shown[2], read(cwd, COMMAND)]).toEqual([expect.stringContaining('Restore 1 file'), STALE]);
  });

  test("says how to get the rules' fixes that need a review", async () => {
    const settings = { env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' } };
    const server = await serve(project({ '.claude/settings.json': settings }));
    expect(await server.call('apply')).toContain('`cc-migrate` in a terminal offers 1 more fix to review');
  });

  test.each(['decline', 'cancel', undefined])('writes nothing after %s', async (action) => {
    const cwd = project({ [COMMAND]: STALE });
    const server = await serve(cwd, action && (() => action));
    await server.call('edit', edit(COMMAND));
    expect(await server.call('apply', { flagged: true })).toContain('Nothing was written');
    expect(read(cwd, COMMAND)).toBe(STALE);
  });

  test('leaves a file that changed while the dialog was open', async () => {
    const cwd = project({ [COMMAND]: STALE });
    const server = await serve(cwd, () => writeFiles(cwd, { [COMMAND]: 'Mine.\n' }) && 'accept');
    await server.call('edit', edit(COMMAND));
    expect(await server.call('apply', { flagged: true })).toContain('changed');
    expect(read(cwd, COMMAND)).toBe('Mine.\n');
  });

  test('covers ~/.claude', async () => {
    const home = writeFiles(process.env.HOME, { [COMMAND]: STALE, '.claude/plans/a.md': 'private TodoWrite\n' });
    const server = await serve(project(), () => 'accept');
    expect(await server.call('start', { user: true })).toContain('commands/run.md');
    expect(await server.call('search', { pattern: 'private' })).not.toContain('plans');
    await server.call('edit', edit('commands/run.md'));
    await server.call('apply', { flagged: true });
    expect(read(home, COMMAND)).toBe(MENDED);
    expect(await server.call('start', { user: false })).not.toContain('run.md');
    await server.call('undo', { user: true });
    expect(read(home, COMMAND)).toBe(STALE);
  });

  test('in the home folder, shows nothing but ~/.claude', async () => {
    const home = writeFiles(process.env.HOME, { [COMMAND]: STALE, 'notes/diary.md': STALE });
    const found = await (await serve(home)).call('search', { pattern: 'Track' });
    expect(found).toContain('commands/run.md');
    expect(found).not.toContain('diary');
  });

  test('inside an older release, keeps what that still needs', async () => {
    process.env.AI_AGENT = 'claude-code_2-1-170_harness';
    const server = await serve(project({ [COMMAND]: '1. Call TeamCreate.\n2. Ship it.\n' }));
    expect(await server.call('diff')).toBe('The draft changes nothing.');
  });
});

describe('install-plugin', () => {
  test('adds a copy that runs by itself', () => {
    fakeProgram('claude', 'echo "$@"');
    const { stdout, status } = cli(project(), 'install-plugin');
    const [, copy] = /^plugin marketplace add (.+)\nplugin install cc-migrate@cc-migrate$/m.exec(stdout);
    expect(status).toBe(0);
    for (const path of ['.claude-plugin/plugin.json', 'dist/cli.js', 'node_modules/ts-morph/package.json'])
      expect(existsSync(join(copy, path)), path).toBe(true);
  });

  test('fails when claude does', () => {
    expect(cli(project(), 'install-plugin')).toMatchObject({ status: 2, stderr: expect.stringContaining('PATH') });
    fakeProgram('claude', 'exit 1');
    expect(cli(project(), 'install-plugin')).toMatchObject({ status: 2, stderr: expect.stringContaining('failed') });
  });
});

describe('finding claude', () => {
  function plant(folder, path, release) {
    chmodSync(join(writeFiles(folder, { [path]: `#!/bin/sh\necho ${release}\n` }), path), 0o755);
  }

  test("a scanned project's own is never run", () => {
    const cwd = project();
    plant(cwd, 'claude', '1.1.1');
    plant(cwd, 'node_modules/.bin/claude', '1.1.1');
    process.env.PATH = ['.', '', join(cwd, 'node_modules/.bin'), process.env.PATH].join(delimiter);
    expect(json(cwd, 'doctor').installed).toBeNull();
  });

  test('one that is only an alias is found', () => {
    plant(process.env.HOME, '.claude/local/claude', '2.1.200');
    expect(json(project(), 'doctor').installed).toBe('2.1.200');
    plant(process.env.HOME, 'tools/cc', '2.1.201');
    process.env.CLAUDE_CODE_EXECPATH = join(process.env.HOME, 'tools/cc');
    expect(json(project(), 'doctor').installed).toBe('2.1.201');
  });

  test('on Windows, an npm install gives the program behind claude.cmd', () => {
    const program = 'node_modules/@anthropic-ai/claude-code/bin/claude.exe';
    writeFiles(process.env.PATH, { claude: '', 'claude.cmd': '', [program]: '' });
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    const found = claudeProgram();
    platform.mockRestore();
    expect(found).toBe(join(process.env.PATH, program));
  });
});
