import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { demo, project, REPOSITORY, read, readFiles } from './support/files.js';
import { COMMAND } from './support/migrate.js';

const action = parse(read(REPOSITORY, 'action.yml'));

/** Runs the Action's steps as a runner does, up to the first that fails. */
function runAction(cwd, inputs = {}) {
  const temporary = project({ output: '', summary: '' });
  const withInputs = (text) =>
    text.replace(/\$\{\{ inputs\.(\w+) \}\}/g, (_, name) => inputs[name] ?? action.inputs[name].default);
  const runner = {
    PATH: process.env.SYSTEM_PATH,
    GITHUB_ACTION_PATH: REPOSITORY,
    RUNNER_TEMP: temporary,
    GITHUB_OUTPUT: join(temporary, 'output'),
    GITHUB_STEP_SUMMARY: join(temporary, 'summary'),
  };
  let result;
  for (const step of action.runs.steps) {
    expect(step.run).not.toContain('${{');
    const own = Object.entries(step.env ?? {}).map(([name, value]) => [name, withInputs(value)]);
    const env = { ...process.env, ...runner, ...Object.fromEntries(own) };
    result = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
      cwd,
      env,
      encoding: 'utf8',
    });
    if (result.status !== 0) break;
  }
  const outputs = [...read(temporary, 'output').matchAll(/^(\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]);
  return { ...result, outputs: Object.fromEntries(outputs), summary: read(temporary, 'summary') };
}

test('check annotates, fails and writes nothing', () => {
  const cwd = demo();
  const before = readFiles(cwd);
  const { status, stdout, summary, outputs } = runAction(cwd);
  expect([status, outputs.changed]).toEqual([1, '0']);
  expect(stdout).toMatch(/^::error file=\.claude\/commands\/tdd\.md,line=11,/m);
  expect(summary).toContain('### What is broken');
  expect(readFiles(cwd)).toEqual(before);
});

test('fix writes, and gives the count of files and the text of a pull request', () => {
  const cwd = demo();
  const before = readFiles(cwd);
  const { status, outputs } = runAction(cwd, { mode: 'fix' });
  const changed = Object.entries(readFiles(cwd)).filter(([path, text]) => text !== before[path]);
  expect([status, Number(outputs.changed)]).toEqual([0, changed.length]);
  expect(Object.keys(outputs)).toEqual(Object.keys(action.outputs));
  expect(read(outputs.report)).toMatch(/### What was broken.*### What changed, and why.*tdd\.md/s);
  expect(runAction(cwd, { mode: 'fix' }).outputs.changed).toBe('0');
});

test('takes a path with a space, and options', () => {
  const cwd = project({
    [`my kit/${COMMAND}`]: 'Start a subagent with the Task tool.\n',
    [COMMAND]: 'Call TeamCreate.\n',
  });
  expect(runAction(cwd, { path: 'my kit' }).status).toBe(0);
  expect(runAction(cwd, { path: 'my kit', options: '--strict\n--to 2.1.240' }).status).toBe(1);
});

test.each([[{ mode: 'write' }], [{ mode: 'fix', path: 'missing' }], [{ options: '--stict' }]])(
  '%j fails with 2',
  (inputs) => expect(runAction(demo(), inputs).status).toBe(2),
);
