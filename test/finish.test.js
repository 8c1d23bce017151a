import { spawn } from 'node:child_process';
import { existsSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { apply, finish } from '../src/library/index.js';
import { CLI, cli, inTerminal, json } from './support/cli.js';
import { callsMade, fakeClaude, success } from './support/fake-claude.js';
import { project, read, readFiles, writeFiles } from './support/files.js';
import { agent, COMMAND } from './support/migrate.js';

const CLAIM = 'Call TeamDelete twice if a teammate is slow.';
const MENDED = 'Wait for a teammate that is slow.';
const textOf = (title, tool, step) => `# ${title}\n\nStart each teammate with the ${tool} tool.\n\n${step}\n`;
const [BEFORE, AFTER] = [textOf('Run', 'Task', CLAIM), textOf('Run', 'Agent', MENDED)];
const ANSWER = { edits: [{ from: 5, to: 5, text: MENDED, why: 'cleanup is automatic' }], keep: [], ask: [] };
const one = () => project({ [COMMAND]: BEFORE });
const several = (count) =>
  project(
    Object.fromEntries(
      [...Array(count).keys()].map((n) => [`.claude/commands/${n}.md`, textOf(`Run ${n}`, 'Task', CLAIM)]),
    ),
  );
const answersFolder = () => join(process.env.HOME, '.local/state/cc-migrate/answers');

describe('tasks', () => {
  async function tasksFor(files) {
    return (await finish({ cwd: project(files), answer: () => undefined })).unanswered;
  }

  test('hold the facts, the findings, the file after its safe fixes, and the agents that it names', async () => {
    const [task] = await tasksFor({
      [COMMAND]: `${BEFORE}\n\`Agent(subagent_type: "a", prompt: "Go")\`\n\npassword: hunter2hunter2\n`,
      '.claude/agents/a.md': agent('tools: Read', 'Its own prompt.'),
    });
    expect(task.text).toMatch(
      /shutdown_request.*Line 5 \(error\).*>tools: Read.*\n3\|Start each teammate with the Agent/s,
    );
    expect(task.text).not.toMatch(/hunter2|Its own prompt|Agent teams:\*\*/);
  });

  test('are never made of settings, env files or the application', async () => {
    const stale = 'CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION';
    const files = {
      '.claude/settings.json': { env: { [stale]: '5' }, permissions: { deny: ['TeamCreate'] } },
      '.env': `${stale}=5\n`,
      'src/run.js': `console.log(process.env.${stale});\n`,
    };
    expect(await tasksFor(files)).toEqual([]);
  });

  test('a very long file goes in sections', async () => {
    const filler = `## Part\n\n${'Read the code and report what it does. '.repeat(50)}\n\n`.repeat(40);
    const tasks = await tasksFor({ [COMMAND]: `${BEFORE}\n${filler}${CLAIM}\n` });
    expect(tasks.map(({ text }) => text.includes('edit only them') && text.length < 80_000)).toEqual([true, true]);
  });

  test('identical copies are asked about once, and both are mended', async () => {
    const [cwd, answer] = [project({ [COMMAND]: BEFORE, '.claude/commands/copy.md': BEFORE }), vi.fn(() => ANSWER)];
    expect(apply(await finish({ cwd, answer })).written).toHaveLength(2);
    expect([answer.mock.calls.length, read(cwd, '.claude/commands/copy.md')]).toEqual([1, AFTER]);
  });

  test('a finding that the answer passes over is sent back once', async () => {
    const answer = vi.fn(({ text }) => (text.includes('Line 5 is not mended') ? ANSWER : { edits: [] }));
    expect((await finish({ cwd: one(), answer })).changes[0].after).toBe(AFTER);
    const never = vi.fn(() => ({ edits: [] }));
    await finish({ cwd: one(), answer: never });
    expect([answer.mock.calls.length, never.mock.calls.length]).toEqual([2, 2]);
  });
});

describe('through claude', () => {
  test('sends nothing without a yes, and no other command sends anything', () => {
    fakeClaude(success(ANSWER));
    const cwd = one();
    const { status, stderr } = cli(cwd, 'finish', '--write', '--model', 'sonnet');
    expect([status, read(cwd, COMMAND)]).toEqual([2, BEFORE]);
    expect(stderr).toMatch(/run\.md.*about [\d,]+ tokens, sent to the model sonnet.*Nothing was sent/s);
    for (const command of ['prompt', '--write']) cli(cwd, command);
    expect(callsMade()).toEqual([]);
  });

  test('a write applies what the dry run showed at no further cost, and one undo takes it all back', () => {
    fakeClaude(success(ANSWER));
    const cwd = one();
    const { stdout } = cli(cwd, 'finish', '--yes', '--dry-run');
    expect(stdout).toMatch(/model's edit \[passed the guard\]\n +cleanup is automatic\..*It cost \$0\.10/s);
    expect(read(cwd, COMMAND)).toBe(BEFORE);
    expect(cli(cwd, 'finish', '--write').status).toBe(0);
    expect([read(cwd, COMMAND), callsMade().length, cli(cwd, '--check').status]).toEqual([AFTER, 1, 0]);
    cli(cwd, 'undo');
    expect(read(cwd, COMMAND)).toBe(BEFORE);
  });

  test('takes away a note that is no longer needed, also in a patch', () => {
    fakeClaude(success(ANSWER));
    const cwd = one();
    cli(cwd, '--write');
    cli(cwd, 'finish', '--yes', '--patch', 'p');
    expect(read(cwd, 'p')).toMatch(/^-> \*\*Agent teams.*^\+Wait for a teammate/ms);
    cli(cwd, 'finish', '--write');
    expect(read(cwd, COMMAND)).toBe(AFTER);
  });

  test('runs it in an empty folder, with no tools and nothing of the project', () => {
    fakeClaude(success(ANSWER));
    cli(one(), 'finish', '--yes');
    const [{ args, files, env }] = callsMade();
    expect(args.join(' ')).toMatch(/-p --safe-mode --setting-sources user --strict-mcp-config .*--tools {2}/);
    expect([files, env.CLAUDE_CODE_DISABLE_ATTACHMENTS]).toEqual([[], '1']);
  });

  test('shows keeps and questions as text, and their findings stay open', () => {
    fakeClaude(success({ edits: [], keep: [], ask: [{ line: 5, question: 'How slow?\x1b[2J\n::error::x' }] }));
    const { stdout, status } = cli(one(), 'finish', '--yes', '--check');
    expect(stdout).toMatch(/Questions for the author\n.*run\.md:5: How slow\?\\u001b\[2J ::error/);
    expect(status).toBe(1);
  });

  test('after a write, a question has the line that its finding has then', () => {
    fakeClaude(success({ edits: [], keep: [], ask: [{ line: 5, question: 'How slow?' }] }));
    expect(cli(one(), 'finish', '--yes', '--write').stdout).toMatch(/ 7 │ Call TeamDelete.*run\.md:7: How slow/s);
  });

  test('stores answers privately, and lets them expire', () => {
    fakeClaude(success(ANSWER));
    cli(one(), 'finish', '--yes');
    const file = join(answersFolder(), readdirSync(answersFolder())[0]);
    expect([answersFolder(), file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
    utimesSync(file, new Date(), new Date(Date.now() - 31 * 86_400_000));
    cli(one(), 'finish', '--yes');
    expect(callsMade()).toHaveLength(2);
  });

  test.each([
    [undefined, 'it is not on the PATH'],
    [{ stderr: "error: unknown option '--safe-mode'" }, 'has no --safe-mode'],
    [{ stdout: { is_error: true, result: 'Not logged in · Please run /login' } }, 'claude auth login'],
    [{ stdout: { is_error: true, api_error_status: 429, result: 'Rate limit' } }, 'Run it again later'],
    [{ stdout: { is_error: false, result: 'Here is my plan' } }, 'answered in prose'],
    [success({ edits: [{ from: 'five' }] }), 'the wrong shape'],
    [{ hangs: true }, 'raise --timeout'],
  ])('after %j, says "%s", still makes the safe fixes and exits with 2', (reply, message) => {
    if (reply) fakeClaude(reply);
    const cwd = one();
    const { stdout, status } = cli(cwd, 'finish', '--yes', '--write', '--timeout', reply?.hangs ? '0.5' : '60');
    expect([status, callsMade().length]).toEqual([2, reply ? 1 : 0]);
    expect(stdout).toContain(message);
    expect(read(cwd, COMMAND)).toContain('with the Agent tool');
  });

  test("one file's failure leaves the others finished", () => {
    fakeClaude(success(ANSWER), { 'Run 1': { stderr: 'crashed' } });
    const cwd = several(3);
    expect(json(cwd, 'finish', '--yes', '--write').files.skipped).toMatchObject([{ path: '.claude/commands/1.md' }]);
    expect(Object.values(readFiles(cwd)).map((text) => text.includes(MENDED))).toEqual([true, false, true]);
  });

  test('stops at the budget, and a second run goes on from there', () => {
    fakeClaude(success(ANSWER));
    const cwd = several(6);
    const { status, stdout } = cli(cwd, 'finish', '--yes', '--max-budget-usd', '0.2');
    expect([status, callsMade().length, stdout.includes('budget of $0.2 is used up')]).toEqual([2, 2, true]);
    expect([cli(cwd, 'finish', '--yes').status, callsMade().length]).toEqual([0, 6]);
  });

  test('Ctrl-C keeps the answers so far, writes nothing and leaves no child running', async () => {
    fakeClaude(success(ANSWER), { 'Run 1': { hangs: true } });
    const cwd = several(2);
    const before = readFiles(cwd);
    const child = spawn(process.execPath, [CLI, 'finish', '--yes', '--write'], { cwd, stdio: 'ignore' });
    const isHalfDone = () =>
      callsMade().length === 2 && readdirSync(answersFolder()).some((name) => /^\w+\.json$/.test(name));
    await vi.waitUntil(isHalfDone, 30_000);
    child.kill('SIGINT');
    expect(await new Promise((resolve) => child.on('exit', resolve))).toBe(130);
    await vi.waitFor(() => expect(callsMade().filter(({ isRunning }) => isRunning)).toEqual([]), 10_000);
    expect(readFiles(cwd)).toEqual(before);
    expect(cli(cwd, 'finish').stderr).toContain('sends 1 file');
  });

  test('in a terminal, asks before it sends, and the review covers its edits', async () => {
    fakeClaude(success(ANSWER));
    const cwd = one();
    await inTerminal(cwd, 'finish', ['n']);
    expect(callsMade()).toEqual([]);
    const { text } = await inTerminal(cwd, 'finish', [...'yrnyy']);
    expect(text).toMatch(/Send\?.*1\/1, \$0\.10 so far.*\+ Wait for a teammate.*It\s+cost\s+\$0\.10.*\[a\]pply/s);
    expect(read(cwd, COMMAND)).toBe(textOf('Run', 'Task', MENDED));
  });
});

describe('--exchange', () => {
  test('writes each task, starts no claude, and takes the answer beside it', () => {
    fakeClaude(success(ANSWER));
    const cwd = one();
    const [{ id }] = json(cwd, 'finish', '--exchange', 'tasks').finish.waiting;
    expect(read(cwd, 'tasks', `${id}.md`)).toContain(`5|${CLAIM}`);
    writeFiles(cwd, { [`tasks/${id}.json`]: 'Sure, here it is' });
    expect(cli(cwd, 'finish', '--exchange', 'tasks')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining(`${id}.json: it is not valid JSON`),
    });
    writeFiles(cwd, { [`tasks/${id}.json`]: `\uFEFF${JSON.stringify(ANSWER)}` });
    expect(cli(cwd, 'finish', '--exchange', 'tasks', '--write').status).toBe(0);
    expect([read(cwd, COMMAND), callsMade(), existsSync(answersFolder())]).toEqual([AFTER, [], false]);
  });
});
