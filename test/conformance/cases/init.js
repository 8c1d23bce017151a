import assert from 'node:assert/strict';
import { effectiveSettings } from '../harness/effective-settings.js';
import { loadedQuietly, notOffered, offered, refused, worked } from '../harness/expect.js';
import { internals } from '../harness/internals.js';
import { runProduct } from '../harness/product.js';
import { CLAUDE_LINE, markOf, session } from '../harness/session.js';
import {
  agent,
  agentCall,
  bash,
  CREATE_TASK,
  commandHook,
  marked,
  send,
  spawnTeammate,
  subagent,
  TEAMS_ON,
} from '../harness/steps.js';

const SETTINGS_FILE = /^\.claude\/settings(?:\.local)?\.json$/;
/** Options that choose how `init` writes, and not what. */
const NOT_SETTINGS = ['help', 'version', 'dry-run', 'print', 'force', 'to'];

/** Runs `init`, checks that the release takes all that it wrote, and gives a way to start sessions with it. */
async function initialised(options) {
  const written = await runProduct(['init', ...options.split(' ')]);
  const [files, homeFiles] = [written.files, written.homeFiles].map((all) =>
    Object.fromEntries(Object.entries(all).filter(([path]) => SETTINGS_FILE.test(path))),
  );
  const [text] = Object.values(options.includes('--scope user') ? homeFiles : files);
  assert(text, `init ${options} wrote no settings`);
  const effective = await effectiveSettings({ files, homeFiles });
  for (const [key, value] of Object.entries(JSON.parse(text)))
    assert.deepEqual(effective[key], value, `init ${options}: ${key} is not in force`);
  loadedQuietly(await session({ files, homeFiles }));
  return (more) => session({ ...more, files: { ...files, ...more?.files }, homeFiles });
}

/** `check` gets one way to start sessions for each line of options. */
const initCase = (name, lines, shows, check) => ({
  name: `init/${name}`,
  kind: 'works',
  shows,
  lines,
  async run() {
    const starters = [];
    for (const line of lines) starters.push(await initialised(line));
    await check(...starters);
  },
});

const valuesOf = (key) => Object.keys(internals.SETTINGS[key].values);
const NAMED_SPAWN = { interactive: true, steps: spawnTeammate('a') };

/** Once the lead is up, a second session sends it a message. One in another permission mode has its message held. */
const messaged = (options, mode = 'default') => ({
  ...options,
  interactive: true,
  env: { IS_SANDBOX: '1' },
  files: { '.claude/settings.local.json': { hooks: { UserPromptSubmit: commandHook('touch ready') } } },
  command: [
    'sh',
    '-c',
    `(until [ -f ready ]; do sleep 0.2; done; claude -p --permission-mode ${mode} '${markOf('sender')}') > sender.log 2>&1 &
    ${CLAUDE_LINE} --name target`,
  ],
  children: { sender: [send('target', 'Knock')] },
});

const cases = [
  initCase(
    'teams',
    ['project', 'local', 'user'].map((scope) => `--preset teams --scope ${scope}`),
    'In each scope a teammate starts, and `TaskCreate` is offered and works',
    async (...scopes) => {
      for (const start of scopes) {
        const steps = [CREATE_TASK, ...NAMED_SPAWN.steps];
        const { lead, agents } = await start({ interactive: true, steps });
        worked(lead.calls[0], /created/);
        assert(agents.a.isTeammate);
        for (const member of [lead, agents.a]) offered(member, 'TaskCreate');
      }
    },
  ),

  initCase(
    'subagents',
    ['--preset subagents'],
    'A named spawn is a plain subagent, even with teams on in the shell',
    async (start) => {
      const { agents } = await start({ ...NAMED_SPAWN, env: TEAMS_ON });
      assert.equal(agents.a.isTeammate, false);
    },
  ),

  initCase(
    'headless',
    ['--preset headless', '--background-tasks'],
    "A spawn returns the subagent's answer; with `--background-tasks` it returns at once",
    async (foreground, background) => {
      const steps = [marked(agentCall(), 'a')];
      worked((await foreground({ steps })).lead.calls[0], /Done\./);
      worked((await background({ steps })).lead.calls[0], /Async agent launched/);
    },
  ),

  initCase(
    'switches',
    ['--teams --task-tools --fork', '--no-teams --no-task-tools --no-fork'],
    '`--teams`, `--task-tools` and `--fork` and their negations switch `name`, `TaskCreate` and forks',
    async (startOn, startOff) => {
      const steps = [agentCall({ subagent_type: 'fork' })];
      const [on, off] = [(await startOn({ steps })).lead, (await startOff({ steps })).lead];
      assert.deepEqual(
        [on, off].map((lead) => lead.agentParameters.includes('name')),
        [true, false],
      );
      offered(on, 'TaskCreate');
      notOffered(off, 'TaskCreate');
      worked(on.calls[0]);
      refused(off.calls[0], /'fork' not found/);
    },
  ),

  initCase(
    'teammate-mode',
    ['in-process', 'auto', 'tmux', 'iterm2'].map((mode) => `--teams --teammate-mode ${mode}`),
    '`auto` and `tmux` open a pane and `in-process` does not; `iterm2` only loads',
    async (inProcess, auto, tmux) => {
      for (const [start, panes] of [
        [inProcess, 1],
        [auto, 2],
        [tmux, 2],
      ]) {
        const report = await start(NAMED_SPAWN);
        assert.deepEqual([report.agents.a.isTeammate, report.panes], [true, panes]);
      }
    },
  ),

  initCase(
    'subagent-model',
    ['--subagent-model haiku', '--subagent-model haiku --force-subagent-model'],
    'The model applies where a definition names none; forced, also where it does',
    async (unforced, forced) => {
      const options = {
        files: agent('coder', 'model: sonnet'),
        steps: [subagent('general-purpose', 'plain'), subagent('coder')],
      };
      const { agents } = await unforced(options);
      assert.match(`${agents.plain.model} ${agents.coder.model}`, /haiku.+sonnet/);
      assert.match((await forced(options)).agents.coder.model, /haiku/);
    },
  ),

  initCase(
    'limits',
    ['--max-concurrent 1 --max-depth 1'],
    'A second subagent at once is refused, and the first has no `Agent`',
    async (start) => {
      const { lead, agents } = await start({
        steps: [marked(agentCall(), 'first'), agentCall(), { awaits: 'first' }],
        children: { first: [{ pause: 3000 }] },
      });
      refused(lead.calls[1], /concurrent/i);
      notOffered(agents.first, 'Agent');
    },
  ),

  initCase(
    'cache-ttl',
    ['--cache-ttl 5m', '--cache-ttl 1h'],
    "A subagent's request asks for that cache lifetime",
    async (short, long) => {
      const steps = [subagent('general-purpose', 'a')];
      assert.equal((await short({ steps })).agents.a.cacheTtl ?? '5m', '5m');
      assert.equal((await long({ steps })).agents.a.cacheTtl, '1h');
    },
  ),

  initCase('env', ['--env GREETING=hello'], 'The variable reaches Bash', async (start) => {
    const options = { args: ['--allowedTools', 'Bash'], steps: [bash('printenv GREETING')] };
    worked((await start(options)).lead.calls[0], /^hello/);
  }),

  initCase(
    'cross-session-inbound',
    valuesOf('crossSessionInbound').map(
      (value) =>
        `--cross-session-inbound ${value} --scope ${internals.SETTINGS.crossSessionInbound.userOnly.includes(value) ? 'user' : 'project'}`,
    ),
    "Another session's message reaches the model, is held, or is dropped",
    async (accept, hold, refuse) => {
      await accept(messaged({ steps: [{ hears: 'Knock' }] }));
      const held = await hold(messaged({ user: [{ sees: 'Held peer message' }] }));
      const dropped = await refuse(
        messaged({
          steps: [{ awaits: 'sender' }, { pause: 2000 }, { says: 'Free' }],
          user: [{ sees: 'Free', types: ['Anything?', 'Enter'] }, { sees: 'Done\\.' }],
        }),
      );
      worked(dropped.agents.sender.calls[0]);
      assert.doesNotMatch(held.lead.heard + dropped.lead.heard + dropped.screen, /Knock/);
    },
  ),

  initCase(
    'dialog-expiry',
    valuesOf('dialogExpiry').map((value) => `--dialog-expiry ${value} --scope user`),
    'With `60s`, a held message is dropped within 90 s, where the default is 5 minutes. The other values only load',
    (start) =>
      start({ ...messaged({ user: [{ sees: 'nobody answered in time' }] }, 'bypassPermissions'), limitMs: 90_000 }),
  ),
];

const everyOptionHasACase = {
  name: 'init/coverage',
  kind: 'guard',
  shows: 'Each preset and each setting option in `init --help` is in a case above',
  async run() {
    const { stdout: help } = await runProduct(['init', '--help']);
    const options = [...help.matchAll(/^ +(?:-\w, )?--([\w-]+) {2}/gm)].map(([, name]) => name);
    const presets = JSON.parse(`[${/--preset[\s\S]+?choices:([^\]]+)/.exec(help)[1]}]`);
    assert(options.includes('preset'), 'the options could not be read from the help');
    const wanted = [
      ...options.filter((name) => !NOT_SETTINGS.includes(name)).map((name) => `--${name}`),
      ...presets.map((name) => `--preset ${name}`),
    ];
    const used = `${cases.flatMap(({ lines }) => lines).join(' ')} `;
    assert.deepEqual(
      wanted.filter((option) => !used.includes(`${option} `)),
      [],
    );
  },
};

export const initCases = [...cases, everyOptionHasACase];
