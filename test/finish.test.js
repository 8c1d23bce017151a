import { describe, expect, test } from 'vitest';
import { cli, inTerminal, json } from './support/cli.js';
import { callsMade, fakeClaude } from './support/fake-claude.js';
import { project, read, writeFiles } from './support/files.js';

const STALE = 'Track each step with the TodoWrite tool.\n';
const MENDED = 'Track each step in a checklist.\n';
const SHIP = '.claude/commands/ship.md';
const TEST = '.claude/commands/test.md';
const LOCAL = '.claude/settings.local.json';
const mend = (path) => ['edit', { why: 'That tool is gone', edits: [{ path, old: STALE, new: MENDED }] }];
const one = (more) => project({ [SHIP]: STALE, ...more });
const LONG_TEAM_STEPS = `Call TeamCreate and then wait for the owner.\n\n${'Run the next suite.\n\n'.repeat(3000)}`;
/** Too much work for one call. */
const two = () => one({ [SHIP]: `${STALE}\n${LONG_TEAM_STEPS}`, [TEST]: `# Test\n\n${STALE}` });
const finish = (cwd, ...args) => cli(cwd, 'finish', '--yes', '--write', '--unsafe', ...args);
const option = ({ args }, name) => args[args.indexOf(name) + 1];

describe('before the yes', () => {
  test('it names the workflows, files, provider, model, size and limits, and sends nothing', () => {
    fakeClaude({});
    writeFiles(process.env.HOME, { '.claude/settings.json': { model: 'opus', env: { CLAUDE_CODE_USE_VERTEX: '1' } } });
    const { stderr, status } = cli(one({ 'README.md': '# Shop\n', 'src/app.js': 'run()\n' }), 'finish');
    for (const part of ['/ship (1 failing', SHIP, 'README.md', 'Provider: Vertex. Model: opus.', '$10', '80 turns'])
      expect(stderr).toContain(part);
    expect(stderr).toMatch(/[\d,]+ to [\d,]+ tokens.* \d+ to \d+ minutes/);
    expect(stderr).not.toContain('app.js');
    expect([status, callsMade()]).toEqual([2, []]);
  });

  test('it does not ask if there is no claude', async () => {
    const { text, status } = await inTerminal(one(), 'finish', []);
    expect([text, status]).toEqual([expect.stringContaining('not on the PATH'), 2]);
  });

  test('a no sends nothing', async () => {
    fakeClaude({});
    expect((await inTerminal(one(), 'finish', ['n'])).text).toContain('Nothing was sent.');
    expect(callsMade()).toEqual([]);
  });

  test.each([
    [LOCAL, { env: { CLAUDE_CODE_USE_BEDROCK: '1' } }, 'CLAUDE_CODE_USE_BEDROCK'],
    ['.claude/settings.json', { env: { ANTHROPIC_BASE_URL: 'https://gateway.invalid' } }, 'ANTHROPIC_BASE_URL'],
    [LOCAL, { env: { ANTHROPIC_API_KEY: 'of-the-project' } }, 'ANTHROPIC_API_KEY'],
    [LOCAL, { apiKeyHelper: 'echo of-the-project' }, 'apiKeyHelper'],
    [LOCAL, '\uFEFF{ "env": { "CLAUDE_CODE_USE_VERTEX": "1", } }', 'CLAUDE_CODE_USE_VERTEX'],
  ])('%s with %j stops it', (path, settings, name) => {
    fakeClaude({});
    const { stderr, status } = finish(one({ [path]: settings }));
    expect(stderr).toContain(`${path} sets ${name}`);
    expect(stderr).not.toContain('of-the-project');
    expect([status, callsMade()]).toEqual([2, []]);
  });

  test('so does the provider of a package in a monorepo', () => {
    const files = { [`web/${SHIP}`]: STALE, [`web/${LOCAL}`]: { env: { CLAUDE_CODE_USE_BEDROCK: '1' } } };
    expect(finish(project(files)).stderr).toContain(`web/${LOCAL} sets`);
  });

  test("the project's provider is used once the shell has it too", () => {
    fakeClaude({});
    process.env.CLAUDE_CODE_USE_BEDROCK = '1';
    const env = { CLAUDE_CODE_USE_BEDROCK: '1', CLAUDE_CODE_USE_VERTEX: '0' };
    expect(finish(one({ [LOCAL]: { env } })).stderr).toContain('Provider: Bedrock.');
    expect(callsMade()).toHaveLength(1);
  });

  test.each(['--max-turns=0', '--timeout=soon', '--max-budget-usd=-1'])('%s is refused', (flag) =>
    expect(finish(project(), flag)).toMatchObject({ status: 2, stderr: expect.stringContaining('above 0') }),
  );
});

describe('the call', () => {
  test('is isolated, and its change is written', () => {
    fakeClaude({ calls: [['start'], mend(SHIP)] });
    writeFiles(process.env.HOME, { '.claude/settings.json': { enabledPlugins: { 'kit@market': true } } });
    Object.assign(process.env, { ANTHROPIC_API_KEY: 'made-up', LC_ALL: 'ja_JP.UTF-8' });
    const cwd = one();
    const { status, stderr } = finish(cwd, '--model', 'haiku');
    delete process.env.LC_ALL;
    expect([status, read(cwd, SHIP)]).toEqual([0, MENDED]);
    expect(stderr).toContain('[1/1] /ship: done (cost: about $0.25 at API prices)');
    const [call] = callsMade();
    expect(call.files).toEqual([]);
    expect(call.tools.sort()).toEqual(['ask', 'check', 'edit', 'keep', 'read', 'search', 'start']);
    expect(call.replies[0]).toContain('in Japanese');
    expect(['--tools', '--setting-sources', '--model'].map((name) => option(call, name))).toEqual([
      '',
      'user',
      'haiku',
    ]);
    expect(JSON.parse(option(call, '--settings'))).toMatchObject({
      disableAllHooks: true,
      enabledPlugins: { 'kit@market': false },
      env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
    });
    expect(call.args.join()).not.toContain('made-up');
  });

  test('each workflow is sent once, with what is left of the budget', () => {
    fakeClaude({ calls: [mend(SHIP)] }, { calls: [mend(TEST)] });
    const cwd = two();
    expect(json(cwd, 'finish', '--yes', '--max-budget-usd', '1').finish.costUsd).toBe(0.5);
    expect(cli(cwd, 'finish', '--write', '--unsafe').status).toBe(0);
    expect(callsMade().map((call) => option(call, '--max-budget-usd'))).toEqual(['1', '0.75']);
    expect(read(cwd, TEST)).toContain(MENDED);
  });

  test('small workflows share one call', () => {
    fakeClaude({ calls: [mend(SHIP), mend(TEST)] });
    const cwd = one({ [TEST]: `# Test\n\n${STALE}` });
    expect(finish(cwd).stderr).toContain('[1/1] /ship, /test: done');
    expect(callsMade()).toHaveLength(1);
    expect([read(cwd, SHIP), read(cwd, TEST)]).toEqual([MENDED, `# Test\n\n${MENDED}`]);
  });

  test('one unknown cost makes the total unknown', () => {
    fakeClaude({ result: { total_cost_usd: null } }, {});
    expect(json(two(), 'finish', '--yes').finish.costUsd).toBeNull();
  });

  test('a workflow that uses what a newer release changed is sent, and its change is flagged', () => {
    const edit = { why: 'Renamed', edits: [{ path: SHIP, old: 'WebSearch', new: 'Lookup' }] };
    fakeClaude({ calls: [['start'], ['edit', edit]] });
    writeFiles(process.env.HOME, { '.claude/cache/changelog.md': '## 9.0.0\n- Renamed WebSearch to "Lookup"\n' });
    const cwd = project({ [SHIP]: 'Find the notes with WebSearch.\n' });
    cli(cwd, 'finish', '--yes', '--write');
    const [start, verdict] = callsMade()[0].replies;
    expect(start).toContain(`9.0.0: "Renamed WebSearch to \\"Lookup\\"", used in ${SHIP}`);
    expect(verdict).toMatch(/^Flagged.*changelog of 9\.0\.0/);
    expect(read(cwd, SHIP)).toContain('WebSearch');
  });
});

describe('a failure', () => {
  const apiError = (status, result) => ({ result: { is_error: true, api_error_status: status, result } });

  test.each([
    [apiError(401, 'Invalid API key'), '(Invalid API key). Check your key'],
    [apiError(null, 'Not logged in'), 'claude auth login'],
    [apiError(400, 'Credit balance is too low'), 'Credit balance is too low'],
    [apiError(429, 'Weekly limit reached'), '(Weekly limit reached). Try again later'],
    [apiError(404, 'No such model'), '--model'],
    [{ stderr: "error: unknown option '--tools'" }, 'claude update'],
    [{ stderr: 'Not allowed when an enterprise MCP config is present' }, 'administrator'],
    [{ tools: [], hangs: true }, 'did not load our tools'],
    [{ tools: ['Bash'], hangs: true }, 'not ours (Bash)'],
  ])('%j is told, and the next workflow is not tried', (script, cause) => {
    fakeClaude(script);
    const { stderr, status } = finish(two());
    expect(stderr).toContain(cause);
    expect(stderr).not.toContain('[2/2]');
    expect(status).toBe(2);
  });

  test('is shown in a terminal, which offers no empty review', async () => {
    fakeClaude(apiError(401, 'Invalid API key'));
    const { text, status } = await inTerminal(one(), 'finish', ['y']);
    expect([text, status]).toEqual([expect.stringContaining('Invalid API key'), 2]);
  });

  test('is masked in JSON', () => {
    fakeClaude(apiError(401, 'Bad key sk-ant-abcdefgh12345678'));
    const report = JSON.stringify(json(one(), 'finish', '--yes'));
    expect(report).toContain('Bad key •••');
    expect(report).not.toContain('abcdefgh');
  });

  test('at the limit on turns, the next workflow still goes', () => {
    fakeClaude({ result: { subtype: 'error_max_turns', is_error: true } }, {});
    expect(finish(two()).stderr).toMatch(/--max-turns.*\n\[2\/2\] .*done/);
  });
});

describe('a stop', () => {
  test('at the budget keeps the call that it cut off, and the next run goes on', () => {
    fakeClaude({ cutOff: [mend(SHIP)], result: { subtype: 'error_max_budget_usd', is_error: true } }, {});
    const cwd = one();
    expect(cli(cwd, 'finish', '--yes').status).toBe(2);
    expect([finish(cwd).status, read(cwd, SHIP), callsMade().length]).toEqual([0, MENDED, 2]);
  });

  test('between two workflows, at the budget, sends no more', () => {
    fakeClaude({});
    expect(finish(two(), '--max-budget-usd', '0.2').stderr).toMatch(/\[2\/2\].*budget is used up/);
    expect(callsMade()).toHaveLength(1);
  });

  test('at the time limit ends claude, and does not count as free', () => {
    fakeClaude({ hangs: true });
    const { stdout, stderr } = cli(one(), 'finish', '--yes', '--timeout', '0.5', '--format', 'json');
    expect(stderr).toMatch(/--timeout \(cost: unknown\)/);
    expect(JSON.parse(stdout).finish.costUsd).toBeNull();
  });

  test.each([true, false])('by Ctrl-C writes nothing and loses nothing (mid-call: %s)', (hangs) => {
    fakeClaude({ calls: [mend(SHIP)], signals: 'SIGINT', hangs });
    const cwd = one();
    expect([finish(cwd).status, read(cwd, SHIP)]).toEqual([130, STALE]);
    expect(callsMade()).toMatchObject([{ isRunning: false }]);
    finish(cwd, '--no-send');
    expect(read(cwd, SHIP)).toBe(MENDED);
  });
});
