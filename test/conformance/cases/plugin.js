import assert from 'node:assert/strict';
import { join } from 'node:path';
import { unpackPackage } from '../../support/package.js';
import { worked } from '../harness/expect.js';
import { scratchFolder } from '../harness/folders.js';
import { markOf, session } from '../harness/session.js';
import { COMMAND, call } from '../harness/steps.js';

const STALE = 'Track each step with the TodoWrite tool.\n';
const MENDED = 'Track each step in a checklist.\n';
const HEADLESS = `claude -p --output-format stream-json --verbose 'Go ${markOf('lead')}'`;

let unpacked;
function packed() {
  const scratch = scratchFolder();
  unpacked ??= unpackPackage(scratch, join(scratch, 'package'));
  return unpacked;
}

const shell = (script, options) => session({ limitMs: 90_000, ...options, command: ['bash', '-ec', script] });
const install = () => `node ${packed()}/dist/cli.js install-plugin >/dev/null`;
const tool = (name, input) => call(`mcp__plugin_cc-migrate_cc-migrate__${name}`, input);
const pluginCase = (name, shows, run) => ({ name: `plugin/${name}`, kind: 'works', shows, run });

/** What the hook printed at each start. */
const noticesIn = ({ stdout }) =>
  stdout
    .split('\n')
    .filter((line) => line.includes('"hook_response"'))
    .map((line) => JSON.parse(line))
    .map(({ stdout, stderr, exit_code }) => stdout + stderr + (exit_code || ''));

const mending = (path) => [
  tool('edit', { why: 'TodoWrite is gone', edits: [{ path, old: STALE, new: MENDED }] }),
  tool('diff'),
  tool('apply', { flagged: true }),
];

const ACCEPT = ['Up', 'Enter'];
const DECLINE = ['Enter'];

/** The user types the skill, and answers each of cc-migrate's dialogs. */
const skillSession = (options) =>
  shell(`${install()}; exec claude --permission-mode default '/cc-migrate ${markOf('lead')}'`, {
    interactive: true,
    files: { [COMMAND]: STALE },
    ...options,
  });

export const pluginCases = [
  pluginCase(
    'install',
    'The packed package validates strictly, and installs as it is or by `install-plugin`',
    async () => {
      const validate = ['plugin', 'marketplace'].map(
        (name) => `claude plugin validate --strict ${packed()}/.claude-plugin/${name}.json`,
      );
      const direct = `claude plugin marketplace add ${packed()}; claude plugin install cc-migrate@cc-migrate`;
      for (const script of [[...validate, direct].join(';'), `${install()}; ${install()}`]) {
        const { exitCode, stdout, stderr, startup, lead } = await shell(`${script}; ${HEADLESS}`);
        assert.equal(exitCode, 0, stdout + stderr);
        assert(startup.skills.includes('cc-migrate:cc-migrate'), startup.skills.join());
        assert(lead.tools.includes(tool('apply').name), lead.tools.join());
        assert.match(lead.instructions + lead.heard, /broke after the update/);
      }
    },
  ),

  pluginCase('hook', 'The hook speaks once on a stale project, and never on a clean one', async () => {
    const twice = `${install()}; ${HEADLESS}; ${HEADLESS}`;
    const [first, second] = noticesIn(await shell(twice, { files: { [COMMAND]: STALE } }));
    assert.match(JSON.parse(first).systemMessage, /1 place fails on 2\.1\.358, such as \.claude\/commands\/run\.md:1/);
    assert.equal(second, '');
    assert.deepEqual(noticesIn(await shell(twice, { files: { [COMMAND]: MENDED } })), ['', '']);
  }),

  pluginCase('no-node', 'Without Node the hook is silent', async () => {
    const withoutNode = 'mkdir ~/bin; ln -s "$(command -v claude)" /bin/sh /bin/bash ~/bin; PATH=~/bin';
    const report = await shell(`${install()}; ${withoutNode} ${HEADLESS}`, { files: { [COMMAND]: STALE } });
    assert.deepEqual(noticesIn(report), ['']);
  }),

  pluginCase('approved', "The skill's tools need no permission, and a yes in the dialog writes", async () => {
    const { lead, files, screen } = await skillSession({
      steps: [tool('start'), ...mending(COMMAND)],
      user: [{ sees: 'Write 1 file', types: ACCEPT }],
    });
    for (const one of lead.calls) worked(one);
    assert.match(screen, /1 place fails/);
    assert.equal(files[COMMAND], MENDED);
  }),

  pluginCase('declined', 'Enter alone declines, and nothing is written', async () => {
    const { lead, files } = await skillSession({
      steps: [tool('start'), ...mending(COMMAND)],
      user: [{ sees: 'Write 1 file', types: DECLINE }],
    });
    assert.match(lead.calls.at(-1).result, /Nothing was written/);
    assert.equal(files[COMMAND], STALE);
  }),

  pluginCase('unattended', 'Under `claude -p`, with every tool allowed, nothing is written', async () => {
    const { lead, files } = await shell(`${install()}; ${HEADLESS} --allowedTools mcp__plugin_cc-migrate_cc-migrate`, {
      files: { [COMMAND]: STALE },
      steps: [tool('start'), ...mending(COMMAND)],
    });
    assert.match(lead.calls.at(-1).result, /Nothing was written/);
    assert.equal(files[COMMAND], STALE);
  }),

  pluginCase('user-and-undo', 'The skill writes in ~/.claude, and takes that back', async () => {
    const { files, lead } = await skillSession({
      files: {},
      homeFiles: { [COMMAND]: STALE },
      steps: [tool('start', { user: true }), ...mending('commands/run.md'), tool('undo', { user: true })],
      user: [
        { sees: 'Write 1 file', types: ACCEPT },
        { sees: 'Restore 1 file', types: ACCEPT },
      ],
    });
    assert.deepEqual(files, {});
    assert.match(lead.calls.at(-2).result, /Wrote commands\/run\.md/);
    assert.match(lead.calls.at(-1).result, /restored/);
  }),
];
