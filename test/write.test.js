import { execFile } from 'node:child_process';
import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { apply, plan, undo } from '../src/library/index.js';
import { applyRun } from '../src/plan/apply.js';
import { runOf } from '../src/plan/run.js';
import { survey } from '../src/plan/survey.js';
import { keyOf } from '../src/write/records.js';
import { found, replace, safe } from '../transforms/common/kit.js';
import { CLI, cli } from './support/cli.js';
import { demo, FIXTURES, project, read, readFiles, writeFiles } from './support/files.js';
import { killDuringWrite, staleCommands } from './support/kill.js';
import { COMMAND } from './support/migrate.js';

const STALE = 'Spawn it with the Task tool.\n';
const FIXED = 'Spawn it with the Agent tool.\n';
const OTHER = '.claude/commands/other.md';
const recordsFolder = () => join(process.env.HOME, '.local/state/cc-migrate/undo');

describe('writing', () => {
  test.each([0o600, 0o755])('keeps the mode %o, and a link a link', async (mode) => {
    const cwd = project({ 'real.md': STALE });
    chmodSync(join(cwd, 'real.md'), mode);
    symlinkSync('real.md', join(cwd, 'CLAUDE.md'));
    apply(await plan({ cwd }));
    expect([
      read(cwd, 'CLAUDE.md'),
      statSync(join(cwd, 'real.md')).mode & 0o777,
      lstatSync(join(cwd, 'CLAUDE.md')).isSymbolicLink(),
    ]).toEqual([FIXED, mode, true]);
  });

  test('keeps mixed line ends, and a missing last one', async () => {
    const cwd = project({
      [COMMAND]: 'a\r\nSpawn it with the Task tool.\nb\r\n',
      '.env': 'A=1\r\nCLAUDE_CODE_ENABLE_AUTO_MODE=1',
    });
    apply(await plan({ cwd }));
    expect(readFiles(cwd)).toEqual({ [COMMAND]: 'a\r\nSpawn it with the Agent tool.\nb\r\n', '.env': 'A=1' });
  });

  test.each([
    ['changed since it was read', (cwd) => writeFiles(cwd, { [COMMAND]: `${STALE}More.\n` })],
    ['read-only', (cwd) => chmodSync(join(cwd, COMMAND), 0o444)],
    ['hard links', (cwd) => linkSync(join(cwd, COMMAND), join(cwd, 'twin'))],
  ])('skips a file and carries on: %s', async (reason, interfere) => {
    const cwd = project({ [COMMAND]: STALE, [OTHER]: STALE });
    const planned = await plan({ cwd });
    interfere(cwd);
    expect(apply(planned)).toEqual({
      written: [OTHER],
      skipped: [{ path: COMMAND, reason: expect.stringContaining(reason), loaded: true }],
    });
    expect(read(cwd, COMMAND)).toContain(STALE);
    expect(undo({ cwd }).refused).toEqual([]);
  });

  test('writes nothing where the originals cannot be recorded', () => {
    const cwd = project({ [COMMAND]: STALE });
    writeFiles(process.env.HOME, { '.local': 'a file' });
    expect(cli(cwd, '--write')).toMatchObject({ status: 2, stderr: expect.stringContaining('XDG_STATE_HOME') });
    expect(read(cwd, COMMAND)).toBe(STALE);
  });

  test('two runs at once make one write', async () => {
    const before = staleCommands(200);
    const cwd = project(before);
    await Promise.all([1, 2].map(() => promisify(execFile)(process.execPath, [CLI, '--write'], { cwd })));
    expect(readdirSync(recordsFolder())).toHaveLength(1);
    cli(cwd, 'undo');
    expect(readFiles(cwd)).toEqual(before);
  });

  test.each([
    [1, false],
    [150, false],
    [400, true],
  ])('killed after %i changes, no file is damaged and undo restores all (rerun: %s)', async (events, reruns) => {
    const before = staleCommands(400);
    const cwd = project(before);
    await killDuringWrite(cwd, events);
    for (const [path, text] of Object.entries(before))
      expect([text, text.replace('Task', 'Agent')]).toContain(read(cwd, path));
    if (reruns) expect([cli(cwd, '--write').status, cli(cwd, '--check').status]).toEqual([0, 0]);
    expect(cli(cwd, 'undo').status).toBe(0);
    expect(readFiles(cwd)).toEqual(before);
  });
});

describe('undo', () => {
  test('goes back one write at a time, from anywhere in the project, and --dry-run only shows it', () => {
    const cwd = demo();
    const original = readFiles(cwd);
    cli(cwd, '--write');
    const safe = readFiles(cwd);
    cli(cwd, '--write', '--unsafe');
    expect(cli(cwd, 'undo', '--dry-run').stdout).toContain('would restore .claude/commands/tdd.md');
    expect(readFiles(cwd)).not.toEqual(safe);
    cli(join(cwd, 'docs'), 'undo');
    expect(readFiles(cwd)).toEqual(safe);
    expect(cli(project(), 'undo').stdout).toContain('no write to undo');
    cli(project(), 'undo', cwd);
    expect(readFiles(cwd)).toEqual(original);
  });

  test('refuses a file that was edited since, and restores the others', () => {
    const cwd = project({ [COMMAND]: STALE, [OTHER]: STALE });
    cli(cwd, '--write');
    writeFiles(cwd, { [COMMAND]: 'Mine.\n' });
    expect(cli(cwd, 'undo')).toMatchObject({ status: 2, stdout: expect.stringContaining('it was edited since') });
    expect(readFiles(cwd)).toEqual({ [COMMAND]: 'Mine.\n', [OTHER]: STALE });
  });

  test('removes what init created', () => {
    const cwd = project();
    cli(cwd, 'init', '--scope', 'local');
    expect(readdirSync(cwd)).toEqual(['.claude', '.gitignore']);
    cli(cwd, 'undo');
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('keeps its records private, and only the last ten', async () => {
    const cwd = project();
    for (let round = 0; round < 12; round++) apply(await plan({ cwd: writeFiles(cwd, { [COMMAND]: STALE + round }) }));
    const modes = readdirSync(recordsFolder()).map((name) => statSync(join(recordsFolder(), name)).mode & 0o777);
    expect(modes).toEqual(Array(10).fill(0o600));
    expect(statSync(recordsFolder()).mode & 0o777).toBe(0o700);
  });

  test('opens a record of format 1, and names one from a newer release', () => {
    const cwd = project({ [COMMAND]: 'Use the Agent tool.\n' });
    const record = read(FIXTURES, 'undo-records', 'format-1.json').replaceAll('/project', cwd);
    const name = `${Date.now()}-${keyOf(cwd)}-${keyOf(cwd)}.json`;
    writeFiles(recordsFolder(), { [name]: record.replace('"formatVersion": 1', '"formatVersion": 99') });
    expect(() => undo({ cwd })).toThrow('from a newer cc-migrate');
    writeFiles(recordsFolder(), { [name]: record });
    undo({ cwd });
    expect(read(cwd, COMMAND)).toBe('\uFEFFUse the Task tool.\n');
  });
});

test('a fix that only a real Markdown parser sees to be harmful is not written', () => {
  const text = 'Title\n=====\n\nUse TeamCreate.\n';
  const cwd = project({ '.claude/commands/a.md': text });
  // The outline knows no underlined heading, so it lets the underline go.
  const dropsUnderline = {
    id: 'drops-underline',
    triggers: ['TeamCreate'],
    find: (doc) =>
      doc.text === text ? [found({ start: 6, end: 11 }, 'stale', 'x', safe(replace({ start: 6, end: 12 }, '')))] : [],
  };
  const { written, skipped } = applyRun(runOf({ ...survey({ cwd }), transforms: [dropsUnderline] }, false));
  expect(written).toEqual([]);
  expect(skipped.map(({ reason }) => reason)).toEqual(['not written: the change loses a heading']);
  expect(read(cwd, '.claude/commands/a.md')).toBe(text);
});
