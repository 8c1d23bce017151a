import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { claudeProgram } from '../src/workspace/programs.js';
import { cli, fakeProgram, json } from './support/cli.js';
import { project, REPOSITORY, read, writeFiles } from './support/files.js';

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
