import { describe, expect, test } from 'vitest';
import { changesIn } from '../src/doctor/changelog.js';
import { cli, fakeProgram, json } from './support/cli.js';
import { project, writeFiles } from './support/files.js';

const namesIn = (entry) => changesIn(`## 3.0.1\n\n- ${entry}\n`, '3.0.0').flatMap(({ names }) => names);

test.each([
  ['Removed the WebSearch tool in favor of `Lookup`', ['WebSearch']],
  ['Hooks: renamed `PreCompact` to `BeforeCompact`', ['PreCompact']],
  ['The `argument-hint` field is now ignored; write `hint` instead', ['argument-hint']],
  ['Deprecated MAX_THINKING_TOKENS', ['MAX_THINKING_TOKENS']],
  ['Removed the Glob and Grep tools', ['Glob', 'Grep']],
  ['CronCreate/List are no longer offered', ['CronCreate', 'CronList']],
  ['Replaced `statusLine` with `footer`', ['statusLine']],
  ['Added `Browse`; `WebFetch` is deprecated', ['WebFetch']],
  ['Changed `context: fork` to wait by default', ['context: fork']],
  ['Removed `/verify`', ['/verify']],
  ['Fixed `WebFetch` no longer following redirects', []],
  ['Added `WebFetch` caching, on by default', []],
  ['Changed `/status` to show the plan', []],
  ['Removed the `/model` picker border', []],
  ['Removed the extra line under each Agent tool call', []],
  ['[VSCode] Removed `SendMessage` badges', []],
])('%s', (entry, names) => expect(namesIn(entry)).toEqual(names));

describe('doctor', () => {
  const CHANGELOG = [
    '## 9.0.3\n- Removed the Skill tool',
    '## 9.0.2\n- Removed the `isolation` parameter\n- Removed `/verify` \x1b[2J\n- Removed the LSP tool',
    '## 2.1.100\n- Removed the Skill tool\n',
  ].join('\n\n');
  const files = {
    '.claude/commands/ship.md': 'Use the Skill tool.\nThen run /verify.\n',
    '.claude/commands/other.md': 'Test in isolation: use scripts/verify and /verify-all.\n',
    'src/app.md': 'GET /verify\n',
  };

  test.each(['\n', '\r\n'])('shows what the files use, up to the installed release (%j)', (lineEnd) => {
    fakeProgram('claude', 'echo 9.0.2');
    writeFiles(process.env.HOME, { '.claude/cache/changelog.md': CHANGELOG.replaceAll('\n', lineEnd) });
    const cwd = project(files);
    expect(json(cwd, 'doctor').newerChanges).toMatchObject([
      { release: '9.0.2', names: ['/verify'], places: [{ path: '.claude/commands/ship.md', line: 2 }] },
    ]);
    expect(cli(cwd, 'doctor').stdout).toContain('9.0.2: Removed `/verify` \\u001b[2J\n  .claude/commands/ship.md:2');
  });

  test('needs no changelog', () => {
    fakeProgram('claude', 'echo 9.0.2');
    expect(json(project(files), 'doctor')).toMatchObject({ isNewerThanFacts: true, newerChanges: [] });
  });
});
