import { chmodSync, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { replaced, replacementOf } from '../src/finish/change.ts';
import { apply } from '../src/library/index.ts';
import { CLI, cli, inTerminal, json, system } from './support/cli.js';
import { COMMAND, drafted, MEND, STALE } from './support/draft.js';
import { FIXTURES, project, read, readFiles, writeFiles } from './support/files.js';
import { connect } from './support/mcp-client.js';

const TEXT = `${STALE}\n\nRun \`make check\`.\n`;
const MENDED = TEXT.replace(MEND.old, '');
const RISKY = { old: 'make check', new: 'make all' };
const finish = (cwd, ...args) => cli(cwd, 'finish', '--no-send', ...args);

function storedFile() {
  const folder = join(process.env.HOME, '.local/state/cc-migrate/drafts');
  return join(folder, readdirSync(folder)[0]);
}

/** A draft with one change that passed, and a flagged one in two files. */
async function twoChanges(files = {}) {
  const opened = await drafted({ [COMMAND]: TEXT, 'README.md': 'It runs the checks.\n', ...files });
  opened.change(MEND);
  opened.change(RISKY, { path: 'README.md', old: 'the checks', new: 'everything' });
  return opened;
}

describe('a stored draft', () => {
  it('opens format 1 whole', async () => {
    const { cwd } = await twoChanges();
    writeFileSync(storedFile(), read(FIXTURES, 'drafts/format-1.json'));
    const { finish: state, replies } = json(cwd, 'finish', '--no-send', '--write');
    expect(state.changes.map((one) => [one.number, one.state])).toEqual([
      [1, 'applied'],
      [2, 'waiting'],
    ]);
    expect(replies).toEqual([{ path: COMMAND, line: 3, kind: 'ask', text: 'Is this still the test?' }]);
    finish(cwd, '--write', '--unsafe');
    expect(readFiles(cwd)).toMatchObject({ [COMMAND]: MENDED, 'docs/setup.md': '# Set-up\n' });
    cli(cwd, 'undo');
    expect(existsSync(join(cwd, 'docs'))).toBe(false);
  });

  it.each([
    ['{ "formatVersion": 2 }', 'newer'],
    ['{ "formatVersion": 1, "changes": [1', 'damaged'],
  ])('refuses %s, until --fresh', async (text, fault) => {
    const { cwd } = await twoChanges();
    writeFileSync(storedFile(), text);
    expect(finish(cwd, '--write')).toMatchObject({ status: 2, stderr: expect.stringContaining(fault) });
    expect(finish(cwd, '--fresh', '--write', '--unsafe').status).toBe(0);
    expect(read(cwd, COMMAND)).toBe(TEXT);
  });

  it('is private, and takes a repeated call once', async () => {
    const { change, draft } = await twoChanges();
    expect(statSync(storedFile()).mode & 0o777).toBe(0o600);
    expect(change(MEND)).toBe('Change 1 is in the draft already.');
    expect(draft.plan({ unsafe: true }).accepted).toHaveLength(2);
  });

  it('finds a replacement again, and only once', () => {
    const text = fc
      .array(fc.constantFrom('a', 'b', '\n', '\n', 'a\n'), { maxLength: 14 })
      .map((parts) => parts.join(''));
    const property = fc.property(text, text, (old, now) => {
      fc.pre(old !== now);
      const replacement = replacementOf('a.md', old, now);
      expect(replaced(old, replacement)).toBe(now);
      expect(replaced(now, replacement)).toBeUndefined();
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('finish --no-send', () => {
  it('shows every change with its reason, and writes nothing', async () => {
    const { cwd } = await twoChanges();
    const { stdout } = finish(cwd, '--dry-run');
    expect(stdout).toMatch(/\[passed the guard\]\s+Change 1: The tool is gone\./);
    expect(stdout).toMatch(/README.md\s+model's change \[flagged\]\s+Change 2: .* Flagged, as it/);
    expect(read(cwd, COMMAND)).toBe(TEXT);
  });

  it('keeps what a write leaves, and gets back what is undone', async () => {
    const { cwd } = await twoChanges();
    finish(cwd, '--write');
    expect(readFiles(cwd)).toMatchObject({ [COMMAND]: MENDED, 'README.md': 'It runs the checks.\n' });
    expect(finish(cwd, '--write', '--unsafe').stdout).not.toContain('Dropped');
    const written = readFiles(cwd);
    expect(written['README.md']).toBe('It runs everything.\n');
    cli(cwd, 'undo');
    cli(cwd, 'undo');
    finish(cwd, '--write', '--unsafe');
    expect(readFiles(cwd)).toEqual(written);
  });

  it('drops and names a whole change if one of its lines was edited', async () => {
    const { cwd } = await twoChanges();
    writeFiles(cwd, { 'README.md': 'It runs my checks.\n', [COMMAND]: `# Ship\n\n${TEXT}` });
    expect(finish(cwd, '--write', '--unsafe').stdout).toMatch(/Dropped.*\n\s+Change 2/);
    expect(read(cwd, COMMAND)).toBe(`# Ship\n\n${MENDED}`);
  });

  it('writes no half of a change if one of its files is read-only', async () => {
    const { cwd } = await twoChanges();
    chmodSync(join(cwd, 'README.md'), 0o444);
    expect(finish(cwd, '--write', '--unsafe').status).toBe(2);
    expect(read(cwd, COMMAND)).toBe(MENDED);
  });

  it('keeps CRLF, a BOM and an open last line', async () => {
    const saved = (text) => `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`;
    const { cwd, change } = await drafted({ [COMMAND]: saved(TEXT) });
    expect(change(MEND)).toMatch(/^Passed/);
    change({ old: 'group.\n\nRun `make check`.', new: 'group.\n\nRun `make check`.\nReport.' });
    finish(cwd, '--write', '--unsafe');
    expect(read(cwd, COMMAND)).toBe(saved(`${MENDED}Report.`));
  });

  it('saves a patch that git applies, with a new file', async () => {
    const { cwd, change } = await twoChanges();
    change({ path: 'docs/setup.md', old: '', new: '# Set-up\n' });
    finish(cwd, '--patch', 'all.patch', '--unsafe');
    expect(system(cwd, 'git', 'apply', 'all.patch').stderr).toBe('');
    expect(readFiles(cwd)).toMatchObject({ 'README.md': 'It runs everything.\n', 'docs/setup.md': '# Set-up\n' });
  });

  it('shows what the model wrote in a script, and none of its constants', async () => {
    const { cwd, change } = await drafted({ '.claude/hooks/a.sh': 'LOGIN=zebra notify "$CLAUDE_CODE_TEAM_NAME"\n' });
    change({ path: '.claude/hooks/a.sh', old: '"$CLAUDE_CODE_TEAM_NAME"', new: 'lead; NEXT="make release"' });
    const { stdout } = finish(cwd, '--dry-run');
    expect(stdout).toContain('LOGIN=••• notify lead; NEXT="make release"');
    expect(stdout).not.toContain('zebra');
  });

  it("gives the model's changes and questions in the text of a pull request", async () => {
    const { cwd, ask } = await twoChanges();
    ask({ path: COMMAND, line: 3, text: 'Who runs this?' });
    const { stdout } = finish(cwd, '--write', '--format', 'markdown');
    expect(stdout).toMatch(/What changed.*Change 1: The tool is gone.*Questions for the author.*Who runs/s);
    expect(stdout).not.toContain('Change 2');
  });

  it('with --failing, makes no harmless fix', async () => {
    const harmless = 'Spawn a tester with the Task tool.\n';
    const { cwd, change } = await drafted({ [COMMAND]: `${TEXT}\n${harmless}` }, { failing: true });
    change(MEND);
    finish(cwd, '--failing', '--write', '--unsafe');
    expect(read(cwd, COMMAND)).toBe(`${MENDED}\n${harmless}`);
    finish(cwd, '--write');
    expect(read(cwd, COMMAND)).toContain('Agent tool');
  });

  it("says how to get the rules' fixes that need a review", async () => {
    const settings = { env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' } };
    const { cwd } = await drafted({ '.claude/settings.json': settings });
    expect(finish(cwd, '--write').stdout).toMatch(/cc-migrate +# review the rules' other fixes/);
  });

  it('leaves out the changes to workflows outside the paths', async () => {
    const { cwd } = await twoChanges({ '.claude/commands/other.md': 'Go.\n' });
    finish(cwd, '.claude/commands/other.md', '--write');
    expect(read(cwd, COMMAND)).toBe(TEXT);
  });

  it.each([
    ['all after the diff', ['a'], true, true],
    ['only what passed', ['p'], true, false],
    ['a yes to the flagged change', ['f', 'y', 'y'], true, true],
    ['a no to the first, taken back and given again', ['r', 'y', 'b', 'n', 'y', 'y'], false, true],
    ['nothing', ['q'], false, false],
  ])('writes, in a terminal, %s', async (_, keys, hasFirst, hasSecond) => {
    const { cwd } = await twoChanges();
    const { text, unanswered } = await inTerminal(cwd, 'finish --no-send', keys);
    expect(unanswered).toEqual([]);
    expect(text).toContain('Flagged, as it');
    expect(read(cwd, COMMAND).includes('TeamCreate')).toBe(!hasFirst);
    expect(read(cwd, 'README.md').includes('everything')).toBe(hasSecond);
  });
});

describe('the tools', () => {
  const call = '```\nAgent({ team_name: "qa", name: "t", description: "test", prompt: "Test it" })\n```\n';

  it('show the old team calls, whose safe fixes come with the write', async () => {
    const { draft, change, read: show } = await drafted({ [COMMAND]: `${TEXT}\n${call.replace('Agent', 'Task')}` });
    expect(show({ path: COMMAND })).toContain('Agent({ team_name: "qa"');
    change(MEND);
    expect(draft.plan().changes[0].after).toContain('Agent({ name: "t"');
  });

  it('hold back a safe fix that would spoil a waiting change', async () => {
    const { cwd, draft, change } = await drafted({ [COMMAND]: `${TEXT}\n${call}` });
    change(MEND);
    change({ old: 'Test it', new: 'Test all of it' });
    apply(draft.plan());
    apply(draft.plan({ unsafe: true }));
    expect(read(cwd, COMMAND)).toContain('Agent({ name: "t", description: "test", prompt: "Test all of it" })');
  });

  it('give identical copies once, and change them together', async () => {
    const text = `${TEXT}\n${call}\nCall TeamDelete and then report to the owner.\n`;
    const copies = ['kit/commands/ship.md', '.codex/prompts/ship.md'];
    const { draft, start, change } = await drafted({
      [COMMAND]: text,
      'kit/.claude-plugin/plugin.json': { name: 'kit' },
      [copies[0]]: text,
      [copies[1]]: text,
    });
    expect(start().match(/Every tester/g)).toHaveLength(1);
    expect(draft.jobs()).toHaveLength(1);
    change({ ...MEND, path: copies[0] }, MEND);
    const { changes } = draft.plan();
    expect(changes).toHaveLength(3);
    expect(new Set(changes.map(({ after }) => after)).size).toBe(1);
  });

  it('say where a dropped name is still used, and where a missed text is', async () => {
    const { change } = await drafted({
      [COMMAND]: `${STALE}\n\nTake \`group-label\` from the user.\n`,
      'README.md': 'Pass a group-label.\n',
    });
    expect(change({ old: 'Take `group-label` from the  user.', new: '' })).toContain('Line 3 comes close');
    expect(change({ old: '\nTake `group-label` from the user.\n', new: '' })).toContain(
      '`group-label` is still named at README.md:1',
    );
  });

  it('count a kept or questioned finding as answered, and a job as done once marked', async () => {
    const { draft, check, keep } = await drafted({
      [COMMAND]: `${TEXT}\nCall TeamDelete and then report to the owner.\n`,
    });
    const failing = () => Number(/Open: (\d+)/.exec(check())[1]);
    const before = failing();
    keep({ path: COMMAND, line: 5, text: 'It is our own tool' });
    expect(failing()).toBe(before - 1);
    draft.jobs()[0].markDone();
    expect(draft.jobs()).toEqual([]);
  });

  it('leave a job open while one of its workflows is untouched', async () => {
    const step = 'Read .claude/shared.md.\n\nCall TeamDelete and then report to the owner.\n';
    const files = {
      [COMMAND]: step,
      '.claude/commands/other.md': `# Other\n\n${step}`,
      '.claude/shared.md': 'Call TeamDelete and then rest.\n',
    };
    const { draft, change } = await drafted(files);
    change(
      { old: 'Call TeamDelete and then report', new: 'Report' },
      { path: '.claude/shared.md', old: 'Call TeamDelete and then rest', new: 'Rest' },
    );
    draft.jobs()[0].markDone();
    expect(draft.jobs()).toHaveLength(1);
    expect(
      draft
        .jobs()[0]
        .tools[0].call()
        .text.match(/^## Workflow.*/gm),
    ).toEqual(['## Workflow /other']);
  });

  it('give advice on teams only to a workflow that uses them', async () => {
    const { start } = await drafted({ [COMMAND]: 'Call TaskOutput to get the result of the build.\n' });
    expect(start()).toContain('TaskOutput');
    expect(start()).not.toContain('TeamCreate');
  });

  it('give a large project one workflow at a time, and each fact once', async () => {
    const steps = (name) =>
      Array.from({ length: 50 }, (_, n) => `Call TeamDelete for ${name} part ${n}, and report it.\n`).join('\n');
    const names = Array.from({ length: 20 }, (_, n) => `flow${n}`);
    const { start, read: show } = await drafted(
      Object.fromEntries(names.map((name) => [`.claude/commands/${name}.md`, steps(name)])),
    );
    const first = start();
    expect(first.match(/^### /gm)).toHaveLength(1);
    expect(first).toMatch(/call `start` with each.*\/flow7/);
    expect(start({ workflow: '/flow7' })).not.toContain('## Facts');
    expect(show({ path: 'flow7.md' })).toContain('Did you mean .claude/commands/flow7.md?');
  });

  it('stay under the size that Claude Code passes on', async () => {
    const text = Array.from(
      { length: 1000 },
      (_, n) => `## Part ${n}\n\nCall TeamDelete for part ${n}, and report that to the owner.\n`,
    ).join('\n');
    const { start, check, read: show, search } = await drafted({ [COMMAND]: text });
    const texts = [start(), check(), show({ path: COMMAND, from: 1 }), search({ pattern: '.', path: 'ship' })];
    for (const { length } of texts) expect(length).toBeLessThan(50_000);
  });

  it('fold what a long file says of other things, and open a fold on request', async () => {
    const filler = 'Keep each function short.\n'.repeat(100);
    const text = `# Ship\n\n${filler}\n## Review\n\nIf TeamCreate fails, work alone.\n\n${filler}Spawn a helper.\n`;
    const { read: show } = await drafted({ [COMMAND]: text });
    const rows = show({ path: COMMAND }).split('\n');
    expect(rows.slice(1, 6)).toEqual([
      '1|# Ship',
      '2-103 …',
      '104|## Review',
      '105|',
      '106|If TeamCreate fails, work alone.',
    ]);
    expect(rows.at(-1)).toBe('208|Spawn a helper.');
    expect(show({ path: COMMAND, from: 50, to: 50 })).toMatch(/\n50\|Keep each function short\.$/);
  });

  it('give a fact on the team folder only to a workflow that names one', async () => {
    const startOf = async (more) => (await drafted({ [COMMAND]: `If TeamCreate fails, stop. ${more}\n` })).start();
    expect(await startOf('')).not.toContain('ListAgents');
    expect(await startOf('Look in ~/.claude/tasks.')).toContain('ListAgents');
  });
});

it('cc-migrate mcp shares one draft between servers, follows the files, and ends with its input', async () => {
  const cwd = project({ [COMMAND]: TEXT });
  const server = { command: process.execPath, args: [CLI, 'mcp'], cwd };
  const [one, other] = await Promise.all([connect(server), connect(server)]);
  expect(one.names).toEqual(expect.arrayContaining(['start', 'search', 'read', 'edit', 'check', 'ask', 'keep']));
  await Promise.all([
    one.call('edit', { why: 'a', edits: [MEND] }),
    other.call('edit', { why: 'b', edits: [{ path: COMMAND, ...RISKY }] }),
  ]);
  writeFiles(cwd, { [COMMAND]: `${TEXT}\nAdded by hand.\n` });
  expect(await one.call('read', { path: COMMAND })).toMatch(/group\.\n.*\n.*make all.*\n.*\n5\|Added by hand/);
  one.close();
  other.close();
  expect(cli(cwd, 'mcp')).toMatchObject({ status: 0, stdout: '' });
});
