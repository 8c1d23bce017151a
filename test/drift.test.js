import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { differencesOf } from '../scripts/drift/differences.js';
import { recordsOf } from '../scripts/drift/records.js';
import { surfaceOf } from '../scripts/drift/surface.js';
import * as history from '../src/catalogue/history.js';
import { NEWEST_RELEASE } from '../src/catalogue/releases.js';
import { project, REPOSITORY } from './support/files.js';

const PACKAGES = {
  'sdk.d.ts': `export declare const BUILTIN_TOOL_NAMES: readonly ['Bash', 'Read'];
export declare const HOOK_EVENTS: readonly ['Stop'];
export declare type AgentDefinition = { tools?: string[] };
export declare interface Settings { tui?: 'default'; voice?: { enabled?: boolean } }`,
  'sdk-tools.d.ts': 'export interface BashInput {\n  command: string;\n  timeout?: number;\n}',
  'sdk.mjs': 'env.CLAUDE_CODE_QUIET; args.push("--verbose");',
  claude: '\0\xff--flag--model <name>Some text',
};

const RECORDS = recordsOf({
  ...history,
  CURRENT_TOOLS: ['Bash', 'Read'],
  TOOLS: { Bash: { parameters: { timeout: {} } }, Read: {}, LS: { until: '1.0.0' } },
  EVENT_RECORDS: { Stop: {} },
  FIELD_RECORDS: { tools: {} },
  VARIABLE_RECORDS: { CLAUDE_CODE_QUIET: {} },
  settingRecords: () => new Map([['tui', { type: 'string', oneOf: 'default' }]]),
});

function surfaceWith(old = '', changed = '') {
  const sdk = project(
    Object.fromEntries(Object.entries(PACKAGES).map(([name, text]) => [name, text.replace(old, changed)])),
  );
  return surfaceOf({ sdk, binary: join(sdk, 'claude') });
}

test('the release that the records describe has no difference', () =>
  expect(differencesOf(RECORDS, surfaceWith(), surfaceWith())).toEqual([]));

test.each([
  ["'Read'", "'Open'", ['tools that have a record but are not published: Read', 'tools that have no record: Open']],
  ["'Read'", "'Read', 'LS'", ['tools that are recorded as gone but are published: LS']],
  ['timeout?', 'timeout_ms?', ['parameters removed: Bash.timeout', 'parameters added: Bash.timeout_ms']],
  ['  command', '  /** @deprecated */\n  command', ['parameters deprecated: Bash.command']],
  ['enabled?: boolean', 'enabled?: number', ['settings that no longer take: voice.enabled: boolean']],
  ["'default'", "'default' | 'wide'", ['settings whose record refuses: tui: "wide"']],
  ["'Stop'", "'Stop', 'Pause'", ['hook events that have no record: Pause']],
  ['tools?', 'toolbox?', ['agent fields removed: tools']],
  ['CODE_QUIET', 'CODE_SILENT', ['variables that have a record but are not published: CLAUDE_CODE_QUIET']],
  ['--model', '--engine', ['options removed: --model', 'options added: --engine']],
  ['--verbose', '--loud', ['options removed: --verbose']],
])('%s becomes %s', (old, changed, expected) =>
  expect(differencesOf(RECORDS, surfaceWith(), surfaceWith(old, changed))).toEqual(expect.arrayContaining(expected)),
);

/** Runs the script with a stand-in for npm, which publishes the made-up packages. */
function drift(npmScript) {
  const folder = project({ ...PACKAGES, 'npm.cjs': npmScript });
  const env = { ...process.env, npm_execpath: join(folder, 'npm.cjs') };
  return spawnSync(process.execPath, [join(REPOSITORY, 'scripts/drift/run.js')], { env, encoding: 'utf8' });
}

test('the script exits with 1 on a difference', () => {
  const npm = `const [command, , field] = process.argv.slice(2);
if (command === 'view') console.log(field === 'version' ? '${NEWEST_RELEASE}' : '["${NEWEST_RELEASE}"]');
const prefix = process.argv[process.argv.indexOf('--prefix') + 1];
for (const name of command === 'install' ? ['agent-sdk', 'code-linux-x64'] : [])
  require('node:fs').cpSync(__dirname, prefix + '/node_modules/@anthropic-ai/claude-' + name, { recursive: true });`;
  expect(drift(npm)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('hook events that have a record but'),
  });
});

test('the script exits with 2 where npm fails', () =>
  expect(drift('process.exit(1)')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('could not be compared'),
  }));
