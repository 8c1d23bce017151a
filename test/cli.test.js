import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compareReleases, NEWEST_RELEASE } from '../src/catalogue/releases.js';
import { CLI, cli, fakeProgram, json, system } from './support/cli.js';
import { demo, everyFixture, project, read, readFiles, writeFiles } from './support/files.js';
import { COMMAND } from './support/migrate.js';

const ESCAPE = '\x1b';

describe('modes', () => {
  test.each([[[]], [['--dry-run']], [['--dry-run', '--write', '--unsafe', '--patch', 'p']]])(
    '%j shows the diff and writes nothing',
    (args) => {
      const cwd = demo();
      const before = readFiles(cwd);
      const { stdout, status } = cli(cwd, ...args);
      expect(status).toBe(0);
      expect(stdout).toMatch(/model-override \[fix to review\]\n +This overrides/);
      expect(stdout).toMatch(/11 - 1\. Use the `TeamCreate`/);
      expect(stdout).toMatch(/Next:\n(?:.*\n)? {2}cc-migrate --write/);
      expect(stdout).not.toContain(ESCAPE);
      expect(readFiles(cwd)).toEqual(before);
      expect(readFiles(process.env.HOME)).toEqual({});
    },
  );

  test('--write applies the safe fixes, --unsafe the rest, and --check fails until the last step is mended', () => {
    const cwd = demo();
    expect(cli(cwd, '--check').status).toBe(1);
    expect(cli(cwd, '--write').stdout).toMatch(/\d+ fixed in \d files, \d left/);
    expect(read(cwd, '.claude/commands/tdd.md').match(/model: "opus"/g)).toHaveLength(1);
    expect(json(cwd, '--write').files.changed).toBe(0);
    expect(cli(cwd, '--check').status).toBe(1);
    cli(cwd, '--write', '--unsafe');
    expect(read(cwd, '.claude/commands/tdd.md')).not.toContain('model: "opus"');
    expect(json(cwd, '--failing').findings.map(({ rule }) => rule)).toEqual(['team-check']);
    writeFiles(cwd, {
      '.claude/skills/audit/SKILL.md': '---\nname: audit\ndescription: Audits\n---\nAudit each package.\n',
    });
    expect(cli(cwd, '--check').status).toBe(0);
  });

  test('an empty folder is no error', () => expect(cli(project()).stdout).toMatch(/^0 files scanned/));

  test.each([
    ['LF', (text) => text],
    ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['no final line end', (text) => text.trimEnd()],
  ])('git apply of --patch equals --write, with %s', (_, saveAs) => {
    const [patched, written] = [everyFixture(saveAs), everyFixture(saveAs)];
    for (const cwd of [patched, written])
      writeFiles(cwd, {
        '.claude/commands/調査 1.md': saveAs('Start a subagent with the Task tool.\n'),
        '.env': saveAs('CLAUDE_CODE_ENABLE_AUTO_MODE=1\n'),
      });
    const { stderr } = cli(patched, '--patch', 'fixes.patch', '--unsafe');
    const leftOut = [...stderr.matchAll(/^Left out (.*?): /gm)].map(([, path]) => path);
    expect(leftOut.filter((path) => path.endsWith('.md'))).toEqual([]);
    expect(read(patched, '.env')).toContain('AUTO_MODE');
    expect(system(patched, 'git', 'apply', 'fixes.patch')).toMatchObject({ status: 0 });
    rmSync(join(patched, 'fixes.patch'));
    const kept = Object.fromEntries(leftOut.map((path) => [path, read(written, path)]));
    cli(written, '--write', '--unsafe');
    expect(readFiles(patched)).toEqual({ ...readFiles(written), ...kept });
  });
});

describe('--patch', () => {
  test('replaces an earlier patch, and no other file', () => {
    const cwd = demo();
    expect([1, 2].map(() => cli(cwd, '--patch', 'p').status)).toEqual([0, 0]);
    const before = readFiles(cwd);
    expect(cli(cwd, '--patch', '.claude/settings.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is not a patch'),
    });
    expect(readFiles(cwd)).toEqual(before);
  });

  test('leaves out a file that git ignores, and says so', () => {
    const cwd = project({ '.gitignore': '.claude/\n', [COMMAND]: 'Start a subagent with the Task tool.\n' });
    expect(cli(cwd, '--patch', 'p').stderr).toContain(`Left out ${COMMAND}: it is ignored by git`);
    expect(read(cwd, 'p')).toBe('');
  });

  test('is not written through a link that leaves the project', () => {
    const [cwd, outside] = [demo(), project({ 'a.patch': '' })];
    symlinkSync(join(outside, 'a.patch'), join(cwd, 'p'));
    expect(cli(cwd, '--patch', 'p').status).toBe(2);
    expect(read(outside, 'a.patch')).toBe('');
  });
});

describe('selection', () => {
  const rulesOf = (...args) => [...new Set(json(demo(), ...args).findings.map(({ rule }) => rule))].sort();

  test('--only and --skip take lists, and leave a path after them alone', () => {
    expect(rulesOf('--only', 'team-name,task-tool', '--only', 'spawn-limit', '.claude', '--skip', 'task-tool')).toEqual(
      ['spawn-limit', 'team-name'],
    );
  });

  test('--from keeps errors, and what belongs to no release', () => {
    const { findings } = json(demo(), '--from', '2.1.300');
    expect(findings.filter(({ impact, release }) => impact !== 'error' && release !== null)).toEqual([]);
    expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['team-create', 'model-override']));
  });

  test('--to 2.1.177 proposes nothing newer', () => {
    const cwd = everyFixture();
    const before = JSON.stringify(readFiles(cwd));
    const { findings } = json(cwd, '--to', '2.1.177', '--write', '--unsafe');
    expect(findings.length).toBeGreaterThan(50);
    expect(findings.filter(({ release }) => release && compareReleases(release, '2.1.177') > 0)).toEqual([]);
    const newer = /ENABLE_TODO_TOOLS|MODEL_FORCE|enableArtifact|iterm2|needs no setup/g;
    expect(JSON.stringify(readFiles(cwd)).match(newer)).toEqual(before.match(newer));
  });

  test('--to installed asks claude', () => {
    expect(cli(demo(), '--to', 'installed')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('gave no release'),
    });
    fakeProgram('claude', 'echo "2.1.100 (Claude Code)"');
    expect(json(demo(), '--to', 'installed').target).toBe('2.1.100');
  });

  test('list, explain and completion', () => {
    const cwd = project();
    expect(cli(cwd, 'list', '--from', '2.1.177', '--to', '2.1.178').stdout).toMatch(/2\.1\.178 +team-create/);
    expect(cli(cwd, 'list', '--from', '2.1.177', '--to', '2.1.178').stdout).not.toMatch(/task-tool|spawn-limit/);
    expect(cli(cwd, 'explain', 'team-name').stdout).toContain('+Agent(name: "lint"');
    expect(cli(cwd, 'completion')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--get-yargs-completions'),
    });
    expect(cli(cwd, 'finish', '--help').stdout).toContain('--no-send');
    expect(cli(cwd, '--version').stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
    expect(cli(cwd, '--get-yargs-completions', 'cc-migrate', '--dr').stdout).toContain('--dry-run');
  });
});

describe('bad input', () => {
  test.each([
    [['--dryrun'], 'Did you mean "--dry-run"?'],
    [['--to'], '--to needs a value'],
    [['--no-to'], 'no option --no-to'],
    [['--update-baseline'], 'needs --baseline'],
    [['--dry-run=yes'], '--dry-run takes no value'],
    [['--only', 'team-nam'], 'Did you mean "team-name"?'],
    [['--to', '2.10'], '"2.10"'],
    [['--from', '2.1.200', '--to', '2.1.100'], 'newer than --to'],
    [['--format', 'xml'], 'xml'],
    [['.', 'missing'], 'missing: it does not exist'],
    [['docter'], 'Did you mean "doctor"?'],
    [['--user', '.'], '--user takes the place of paths'],
  ])('%j exits with 2 and writes nothing', (args, cause) => {
    const cwd = demo();
    const before = readFiles(cwd);
    expect(cli(cwd, '--write', ...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
    expect(readFiles(cwd)).toEqual(before);
  });

  test.each([
    ['{\n  "env": {},\n}\n', 'line 3, column 1: a trailing comma. Claude Code ignores the whole file'],
    ['{ // why\n}\n', 'line 1, column 3: a comment'],
    ['{ "env": { "A": "1"', 'the file ends too early'],
    ['{\n<<<<<<< ours\n}\n', 'a merge conflict marker'],
    ['[]', 'the top level is not an object'],
    ['{ "env": {}, "env": {} }', 'a key that is already set above'],
  ])('the settings %j are left alone while the others are fixed', (settings, cause) => {
    const cwd = writeFiles(demo(), { '.claude/settings.json': settings });
    expect(cli(cwd, '--write')).toMatchObject({ status: 2, stdout: expect.stringContaining(cause) });
    expect(read(cwd, '.claude/settings.json')).toBe(settings);
    expect(read(cwd, '.claude/commands/tdd.md')).not.toContain('TeamCreate');
  });
});

describe('formats', () => {
  test('json places each finding in the file before any edit', () => {
    const report = json(demo(), '--write');
    expect(report).toMatchObject({
      schemaVersion: 1,
      target: NEWEST_RELEASE,
      files: { scanned: 6, changed: 3, skipped: [] },
      totals: { fixed: 17, left: 2 },
    });
    expect(report.findings[0].impact).toBe('silent');
    expect(report.findings).toContainEqual(
      expect.objectContaining({
        rule: 'team-name',
        release: '2.1.178',
        path: '.claude/commands/tdd.md',
        line: 18,
        column: 6,
        endLine: 18,
        impact: 'stale',
        fix: 'safe',
        message: expect.any(String),
      }),
    );
  });

  const awkward = () => project({ '.claude/commands/a,b: 100%.md': '`SendMessage(recipient: "a", content: "b")`\n' });

  test('sarif encodes paths and braces', () => {
    const { version, runs } = JSON.parse(cli(awkward(), '--format', 'sarif').stdout);
    const [{ ruleId, ruleIndex, level, message, locations }] = runs[0].results;
    expect([version, ruleId, level]).toEqual(['2.1.0', runs[0].tool.driver.rules[ruleIndex].id, 'error']);
    expect(Object.keys(runs[0].results[0].partialFingerprints)).toEqual(['ccMigrateLine/v1']);
    expect(message.text).toContain('{{to, message}}');
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe('.claude/commands/a%2Cb%3A%20100%25.md');
  });

  test('github escapes its properties', () => {
    expect(cli(awkward(), '--format', 'github').stdout).toMatch(
      /^::error file=\.claude\/commands\/a%2Cb%3A 100%25\.md,line=1,endLine=1,col=2,endColumn=43,title=send-message[^:\n]*::SendMessage takes[^\n]*\n$/,
    );
  });

  test.runIf(process.platform === 'linux')('a full disk on stdout is one line and exit 2', () => {
    const { status, stderr } = system(demo(), 'sh', '-c', `'${process.execPath}' '${CLI}' --dry-run > /dev/full`);
    expect([status, stderr]).toEqual([2, 'cc-migrate: Cannot write to standard output: the disk is full.\n']);
  });

  test('large output arrives whole, and ends quietly under head', () => {
    const cwd = project({ [COMMAND]: 'Start a subagent with the Task tool.\n\n'.repeat(6000) });
    const piped = (tail) =>
      system(cwd, 'bash', '-c', `set -o pipefail; '${process.execPath}' '${CLI}' --format json | ${tail}`);
    expect(Number(piped('(sleep 0.5; grep -c task-tool)').stdout)).toBe(6000);
    expect(piped('head -n 1')).toMatchObject({ status: 0, stdout: '{\n', stderr: '' });
  });
});

describe("users' text", () => {
  const settings = {
    env: {
      before: 'hunter2',
      CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: '2',
      DB_PIN: 'hunter2',
      CLAUDE_CODE_OAUTH_TOKEN: 'hunter2',
    },

    permissions: { allow: ['Bash(mysql -phunter2)', 'TeamCreate', 'WebFetch(https://x.test/?k=hunter2)'] },
    hooks: { PreToolUse: [{ matcher: 'TeamCreate', hooks: [{ type: 'command', command: 'notify hunter2' }] }] },
  };
  const hostile = () =>
    project({
      '.claude/settings.json': { ...settings, teammateMode: 'x' },
      '.claude/settings.local.json': JSON.stringify({ ...settings, teammateMode: 'auto' }),
      'broken/.claude/settings.json': '{ "env": { "A": "hunter2" hunter2 } }',
      '.env': 'A=hunter2\nCLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION=2\nexport B="hunter2"\n',
      [`.claude/agents/${ESCAPE}[2J\u009b\u202e.md`]: `---\nname: "a\\e[2J"\ndescription: d\nmodel: "\\e[2J"\n---\napi_key = hunter2hunter2\nTeamCreate ${ESCAPE}[31m\u202e\r for the teammate, with the Task tool @/etc/passwd\n`,
    });

  test.each([
    '--dry-run',
    '--check',
    '--write',
    '--format json',
    '--format sarif',
    '--format github',
    '--format markdown',
    'doctor',
    'doctor --format json',
    'init --dry-run',
    'init --scope local --dry-run',
    `no${ESCAPE}[2J`,
  ])('%j shows no secret and no raw control', (line) => {
    const { stdout, stderr } = cli(hostile(), ...line.split(' '));
    const output = stdout + stderr;
    expect(output.length).toBeGreaterThan(30);
    for (const forbidden of ['hunter2', ESCAPE, '\r', '\u009b', '\u202e']) expect(output).not.toContain(forbidden);
  });
});
