import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { Project, ts } from 'ts-morph';
import { writeFiles } from '../../support/files.js';
import { scratchFolder } from '../harness/folders.js';
import { CLI_PACKAGE, CURRENT, CURRENT_SDK, fetchPackage, SDK_PACKAGE } from '../harness/packages.js';
import { session } from '../harness/session.js';
import { fixed, reported, weaker } from '../harness/transform-case.js';

const VERSIONS = { [CLI_PACKAGE]: CURRENT, [SDK_PACKAGE]: CURRENT_SDK };

/** A project with the pinned version of each package that its package.json names. */
async function installed(files) {
  const folder = writeFiles(scratchFolder(), files);
  const { dependencies = { [SDK_PACKAGE]: '*' } } = JSON.parse(files['package.json'] ?? '{}');
  for (const name of Object.keys(dependencies)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(await fetchPackage(name, VERSIONS[name]), link);
  }
  return folder;
}

/** Errors in that file alone: the SDK's peer dependencies are not installed. */
function typeErrors(folder, path) {
  const compilerOptions = {
    strict: true,
    allowJs: true,
    checkJs: true,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    skipLibCheck: true,
    noEmit: true,
  };
  const diagnostics = new Project({ compilerOptions }).addSourceFileAtPath(join(folder, path)).getPreEmitDiagnostics();
  return diagnostics.map((one) => ts.flattenDiagnosticMessageText(one.compilerObject.messageText, '\n')).join('\n');
}

/** Loads the module in the sandbox. It only defines functions, so the SDK sends nothing. */
function load(folder, path) {
  const outfile = join(folder, 'loaded.mjs');
  buildSync({ entryPoints: [join(folder, path)], format: 'esm', outfile });
  return session({ command: ['node', outfile] });
}

const botOn = (name) => ({
  'package.json': JSON.stringify({ dependencies: { [name]: 'latest' } }),
  'bot.ts': `import { query } from '${name}';
export const ask = () => query({ prompt: 'Hi', options: { systemPrompt: { type: 'preset', preset: 'claude_code' } } });
`,
});

export const sdkCases = [
  reported(
    'sdk-package/old-package',
    `The old import does not load; the new one loads, and type-checks against SDK ${CURRENT_SDK}`,
    botOn(CLI_PACKAGE),
    botOn(SDK_PACKAGE),
    async ({ before, after }) => {
      assert.match((await load(await installed(before), 'bot.ts')).stderr, /Cannot find package.+claude-code/);
      const now = await installed(after);
      const { exitCode, stderr } = await load(now, 'bot.ts');
      assert.equal(exitCode, 0, stderr);
      assert.equal(typeErrors(now, 'bot.ts'), '');
    },
  ),

  fixed(
    'sdk-package/old-option',
    '`customSystemPrompt` is a type error; `systemPrompt` is not',
    {
      'bot.mjs': `import { query } from '${SDK_PACKAGE}';\nquery({ prompt: 'Hi', options: { customSystemPrompt: 'Be brief' } });\n`,
    },
    async ({ before, after }) => {
      assert.match(typeErrors(await installed(before), 'bot.mjs'), /customSystemPrompt/);
      assert.equal(typeErrors(await installed(after), 'bot.mjs'), '');
    },
  ),

  fixed(
    'sdk-env/options',
    'The program that the SDK starts has lost the variables of its parent; with the spread it has them',
    {
      'bot.mjs': `import { query } from '${SDK_PACKAGE}';
const run = query({ prompt: 'Hi', options: { pathToClaudeCodeExecutable: './program.sh', env: { STAGE: 'test' } } });
await run.next().catch(() => {});
`,
      'program.sh': '#!/bin/sh\necho "$STAGE $LANG" > env.log\n',
    },
    async ({ before, after }) => {
      const sdk = await fetchPackage(SDK_PACKAGE, CURRENT_SDK);
      const script = `mkdir -p node_modules/@anthropic-ai && ln -s "$0" node_modules/${SDK_PACKAGE} && node bot.mjs; rm -r node_modules`;
      const environmentUnder = async (files) =>
        (await session({ files, command: ['sh', '-c', script, sdk] })).files['env.log'];
      assert.equal(await environmentUnder(before), 'test \n');
      assert.equal(await environmentUnder(after), 'test C.UTF-8\n');
    },
  ),

  weaker(
    'python-sdk/options',
    "The rewrite runs against a stand-in module, and its `system_prompt` has the TypeScript SDK's type. The Python SDK is not run",
    {
      'bot.py': 'from claude_code_sdk import ClaudeCodeOptions\n\nClaudeCodeOptions()\n',
    },
    async ({ after }) => {
      const standIn = 'import json\ndef ClaudeAgentOptions(system_prompt): print(json.dumps(system_prompt))\n';
      const { stdout } = await session({
        files: { ...after, 'claude_agent_sdk.py': standIn },
        command: ['python3', 'bot.py'],
      });
      const typed = `import type { Options } from '${SDK_PACKAGE}';\nexport const options: Options = { systemPrompt: ${stdout} };`;
      assert.equal(typeErrors(await installed({ 'bot.ts': typed }), 'bot.ts'), '');
    },
  ),
];
