import { join } from 'node:path';
import { expect, test } from 'vitest';
import { system } from './support/cli.js';
import { demo, REPOSITORY, writeFiles } from './support/files.js';
import { unpackPackage } from './support/package.js';

/** The demo project, with the packed build unpacked where npm would put it. */
function withPackage() {
  const cwd = demo();
  unpackPackage(process.env.SANDBOX, join(cwd, 'node_modules', 'cc-migrate'));
  return cwd;
}

const PROGRAM = `
import { type Change, type Diagnosis, type Finding, type Plan, type DraftJob, type WriteResult } from 'cc-migrate';
import { apply, diagnose, openDraft, plan, planSettings, UsageError, undo } from 'cc-migrate';

const all: Plan = await plan({ paths: ['.claude'] });
const renames: Plan = all.select(({ rule }: Finding) => rule === 'task-tool');
const changes: readonly Change[] = [...renames.changes, ...planSettings({ maxDepth: 2 }).changes];
const written: WriteResult = apply(renames);
const diagnosis: Diagnosis = await diagnose();
const draft = await openDraft();
const jobs: DraftJob[] = draft.jobs();
jobs[0]?.tools.find(({ name }) => name === 'ask')?.call({ path: '.claude/commands/tdd.md', line: 1, text: 'Still in use?' });
const { replies } = draft.plan();
// @ts-expect-error: there is no such option
const refusal = await plan({ from: 'new', nonsense: true }).catch((error) => error instanceof UsageError && error.message);

console.log(changes.map(({ path }) => path), written.written.length, undo()?.restored.length, diagnosis.agents.length);
console.log(renames.patch().paths.length, replies.length, refusal);
`;

test('a TypeScript program compiles against the packed types, and runs', () => {
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', types: [], skipLibCheck: false };
  const cwd = writeFiles(withPackage(), {
    'use.mts': PROGRAM,
    'tsconfig.json': { compilerOptions, files: ['use.mts'] },
  });
  expect(system(cwd, join(REPOSITORY, 'node_modules/.bin/tsc'))).toMatchObject({ status: 0, stdout: '' });
  // On this PATH, `diagnose` finds no `claude`.
  const { stdout, stderr } = system(cwd, 'env', `PATH=${process.env.PATH}`, 'node', 'use.mjs');
  expect(stderr).toBe('');
  expect(stdout).toMatch(/^\[ '\.claude\/commands\/tdd\.md', '\.claude\/settings\.json' \] 1 1 2\n1 1 `from`/);
});
