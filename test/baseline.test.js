import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, json } from './support/cli.js';
import { demo, project, REPOSITORY, read, readFiles, writeFiles } from './support/files.js';
import { COMMAND } from './support/migrate.js';

const FILE = 'known.json';
const HOOK = '.claude/hooks/log.sh';
const PROBE = 'Try TeamCreate, and work alone where that fails.\n';
const OTHER = 'Stop here unless TeamCreate is available.\n';
const script = (line) => `#!/bin/sh\n${line}\n`;
const check = (cwd, ...more) => cli(cwd, '--check', '--baseline', FILE, ...more);

function recorded(files) {
  const cwd = project(files);
  expect(check(cwd).stderr).toContain('--update-baseline');
  expect(check(cwd, '--update-baseline').stderr).toMatch(/Recorded [1-9]/);
  return cwd;
}

test('passes what it records, also after lines move and are renumbered, and fails a new finding', () => {
  const cwd = recorded({ [COMMAND]: `# Run\n\n1. ${PROBE}` });
  writeFiles(cwd, { [COMMAND]: `# Go\n\n1. Read the plan.\n2. ${PROBE}` });
  expect(check(cwd)).toMatchObject({ status: 0, stdout: expect.stringContaining('holds 1 older finding') });
  writeFiles(cwd, { [COMMAND]: `1. ${PROBE}\n${OTHER}` });
  const { status, stdout } = check(cwd);
  expect([status, stdout.match(/│ .*\n/g)]).toEqual([1, [`│ ${OTHER}`]]);
});

test('an entry passes one finding, and not a second like it', () => {
  const cwd = recorded({ [COMMAND]: PROBE });
  expect(check(writeFiles(cwd, { [COMMAND]: `${PROBE}\n${PROBE}` })).status).toBe(1);
});

test('still passes after --write has changed the rest of a recorded line', () => {
  const cwd = recorded({ [COMMAND]: '`Task(subagent_type: "Plan", mode: "plan", prompt: "Go")`\n' });
  cli(cwd, '--write');
  expect(read(cwd, COMMAND)).toContain('Agent(');
  expect(check(cwd)).toMatchObject({ status: 0, stdout: expect.stringContaining('holds 1 older finding') });
});

test('an entry for a script does not pass another line', () => {
  const cwd = recorded({ [HOOK]: script('mkdir "$CLAUDE_CODE_TEAM_NAME"') });
  expect(check(writeFiles(cwd, { [HOOK]: script('rmdir "$CLAUDE_CODE_TEAM_NAME"') })).status).toBe(1);
});

test.each([
  [HOOK, script('login -p SECRET "$CLAUDE_CODE_TEAM_NAME"')],
  [HOOK, script('PIN=SECRET run --team "$CLAUDE_CODE_TEAM_NAME" "SECRET"')],
  [COMMAND, `The password is SECRET . ${PROBE}`],
  [COMMAND, `Export DB=SECRET first. ${PROBE}`],
])('%s: the hash does not depend on the secret in %j', (path, text) => {
  const baselines = ['4711', 'tulip'].map((secret) =>
    read(recorded({ [path]: text.replaceAll('SECRET', secret) }), FILE),
  );
  expect(baselines[0]).toBe(baselines[1]);
});

test.each([[['.claude/hooks']], [['--only', 'task-tool']], [['--to', '2.1.100']], [['--from', '2.1.300']]])(
  'an update with %j keeps what it did not look at',
  (narrowing) => {
    const cwd = recorded({ [COMMAND]: PROBE, [HOOK]: script('echo "$CLAUDE_CODE_TEAM_NAME"') });
    const before = read(cwd, FILE);
    check(cwd, '--update-baseline', ...narrowing);
    expect(read(cwd, FILE)).toBe(before);
  },
);

test('an update drops what is mended', () => {
  const cwd = recorded({ [COMMAND]: PROBE });
  check(writeFiles(cwd, { [COMMAND]: 'Go.\n' }), '--update-baseline');
  expect(JSON.parse(read(cwd, FILE))).toEqual({ formatVersion: 2, findings: {} });
});

test('follows a renamed file, but not a copy', () => {
  const cwd = recorded({ [COMMAND]: PROBE });
  renameSync(join(cwd, COMMAND), join(cwd, '.claude/commands/go.md'));
  expect(check(cwd).status).toBe(0);
  expect(check(writeFiles(cwd, { [COMMAND]: PROBE })).status).toBe(1);
});

test('has the same paths through a link to the project, and for a linked .claude', () => {
  const [cwd, elsewhere] = [project(), project({ [COMMAND]: PROBE })];
  symlinkSync(elsewhere, join(cwd, 'link'));
  cli(cwd, 'link', '--baseline', `link/${FILE}`, '--update-baseline');
  expect(Object.keys(JSON.parse(read(elsewhere, FILE)).findings)).toEqual([COMMAND]);
  symlinkSync(join(elsewhere, '.claude'), join(cwd, '.claude'));
  check(cwd, '--update-baseline');
  expect(read(cwd, FILE)).toBe(read(elsewhere, FILE));
  expect(check(cwd).status).toBe(0);
});

describe('format 1', () => {
  // Its known.json was written by the release that had this format.
  const stored = () => project(readFiles(join(REPOSITORY, 'test/stored/baseline-1')));

  test('holds before and after --write, and through a narrow update', () => {
    const cwd = stored();
    expect(JSON.parse(read(cwd, FILE)).formatVersion).toBe(1);
    expect(cli(cwd, '--check').status).toBe(1);
    expect(json(cwd, '--check', '--baseline', FILE).findings.filter(({ impact }) => impact !== 'stale')).toEqual([]);
    check(cwd, '--update-baseline', '.claude/hooks');
    cli(cwd, '--write');
    expect(check(cwd).status).toBe(0);
  });

  test('fails a reworded line', () => {
    const cwd = stored();
    expect(check(writeFiles(cwd, { [COMMAND]: read(cwd, COMMAND).replace(PROBE, OTHER) })).status).toBe(1);
  });
});

test.each([
  ['{ "formatVersion": 3 }', 'newer cc-migrate'],
  ['{ "name": "kit" }', 'is not a baseline'],
  ['{ "formatVersion": 2, "findings": { "a.md": [1] } }', 'is not a baseline'],
])('%s is not overwritten', (text, cause) => {
  const cwd = writeFiles(demo(), { [FILE]: text });
  expect(check(cwd, '--update-baseline')).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(read(cwd, FILE)).toBe(text);
});
