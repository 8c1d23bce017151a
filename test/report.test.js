import { expect, test } from 'vitest';
import { cli, json } from './support/cli.js';
import { everyFixture, project } from './support/files.js';
import { COMMAND } from './support/migrate.js';

const numbersIn = (line) => line.match(/\d+(?= (?!files?\b)[a-z])/g).map(Number);
const totalsIn = (stdout) => /^\d+ findings in .*\n.*\n.*\n.*/m.exec(stdout)[0].split('\n');

test('files come worst first, and a manual finding shows its line', () => {
  const { stdout } = cli(
    project({
      '.claude/commands/a.md': 'Start a subagent with the Task tool.\n',
      '.claude/commands/b.md': 'Call TeamCreate with the members below.\n',
      '.claude/commands/c.md': 'Try TeamCreate, and work alone where that fails.\n',
    }),
  );
  expect(stdout.match(/(?<=^── .*)\w\.md/gm)).toEqual(['c.md', 'b.md', 'a.md']);
  expect(stdout).toMatch(/1 │ Call TeamCreate with the members below\.\n {13}\^{10}\n/);
});

test('a reason is given once for forty renames', () => {
  const { stdout } = cli(project({ [COMMAND]: 'Start a subagent with the Task tool.\n\nGo.\n\nGo.\n\n'.repeat(40) }));
  expect([/old name of Agent/g, /\+ Start a subagent/g].map((text) => stdout.match(text).length)).toEqual([1, 40]);
});

test('every command gives the same counts, and each line of them adds up', () => {
  const cwd = everyFixture();
  const { findings, totals } = json(cwd);
  const [dryRun, ...others] = ['--dry-run', '--check', '--summary', '--write'].map((flag) =>
    totalsIn(cli(cwd, flag).stdout.replace('Written:     ', 'With --write:')),
  );
  for (const other of others) expect(other).toEqual(dryRun);
  expect(dryRun[0]).toMatch(`${findings.length} findings`);
  for (const line of dryRun.slice(1)) expect(numbersIn(line).reduce((a, b) => a + b)).toBe(findings.length);
  expect(numbersIn(dryRun[3])).toEqual([totals.fixed, totals.left]);
});

test('--summary fits two screens, and a long dry run ends with it', () => {
  const cwd = everyFixture();
  const { stdout } = cli(cwd, '--summary');
  expect(stdout.split('\n').length).toBeLessThan(49);
  expect(stdout).toMatch(/Change first.*Worst files.*findings in.*Next:\n {2}cc-migrate finish/s);
  expect(cli(cwd, '--dry-run').stdout).toContain(stdout.slice(stdout.indexOf('Change first')));
});
