import assert from 'node:assert/strict';
import { loadedQuietly, notOffered, offered, onlyAfter, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import { agentCall, commandHook, readsOutputOf, SETTINGS, spawned, TEAMS_ON, WITH_STARTUP } from '../harness/steps.js';
import { fixed, reported, same, weaker } from '../harness/transform-case.js';

const USER_ONLY = {
  CLAUDE_CODE_ENABLE_TELEMETRY: '1',
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_PLUGIN_CACHE_DIR: 'cache',
};
const ATTRIBUTION = [/Co-Authored-By/, /Generated with/];

function voidsTheFile({ lead, stderr }) {
  assert.match(stderr, /settings did not load/);
  offered(lead, 'WebFetch');
}

const ignoredInProject = (name, mode) =>
  reported(name, `\`${mode}\` is ignored in project settings, and applies from user settings`, async ({ before }) => {
    // The namespace's user is root, who may bypass permissions only in a sandbox.
    const options = { mode: null, args: WITH_STARTUP, env: { IS_SANDBOX: '1' } };
    const modeWith = async (where) => (await session({ ...options, ...where })).startup.permissionMode;
    assert.notEqual(await modeWith({ files: before }), mode);
    assert.equal(await modeWith({ homeFiles: before }), mode);
  });

const withEnv = (env) => ({ [SETTINGS]: { env } });
const teamsAreOn = ({ lead }) => lead.agentParameters.includes('name');

/** The user waits for the first answer, types, and waits for `pattern`. */
const typing = (types, pattern) => ({ interactive: true, user: [{ sees: 'Done\\.', types }, { sees: pattern }] });

export const settingCases = [
  fixed(
    'delegate-mode/setting',
    '`delegate` voids the file with its deny rule; without it the rule applies',
    async ({ both }) => {
      const [old, now] = await both();
      voidsTheFile(old);
      loadedQuietly(now);
      notOffered(now.lead, 'WebFetch');
    },
  ),

  reported(
    'cleanup-period/setting',
    '0 voids the file with its deny rule; with 1 the rule applies',
    async ({ before }) => {
      voidsTheFile(await session({ files: before }));
      const files = { [SETTINGS]: { ...JSON.parse(before[SETTINGS]), cleanupPeriodDays: 1 } };
      notOffered((await session({ files })).lead, 'WebFetch');
    },
  ),

  ignoredInProject('project-auto-mode/setting', 'auto'),
  ignoredInProject('project-bypass-mode/setting', 'bypassPermissions'),

  same(
    'co-authored-by/setting',
    'Both forms take the commit and pull request lines out of the prompt',
    async ({ both }) => {
      const linesIn = ({ lead }) => ATTRIBUTION.filter((line) => line.test(lead.instructions + lead.heard));
      assert.deepEqual(linesIn(await session({})), ATTRIBUTION);
      assert.deepEqual((await both()).map(linesIn), [[], []]);
    },
  ),

  fixed(
    'skill-description-limit/setting',
    "The old key leaves a skill's description whole; the new one cuts it",
    async ({ both }) => {
      const skill = {
        '.claude/skills/long/SKILL.md': `---\ndescription: Opening ${'word '.repeat(20)}ending\n---\nGo.\n`,
      };
      const reports = await both((files) => ({ files: { ...files, ...skill } }));
      const [old, now] = reports.map(({ lead }) => /- long: Opening.*/.exec(lead.heard)[0]);
      assert.match(old, /ending$/);
      assert.doesNotMatch(now, /ending$/);
    },
  ),

  same('voice-enabled/setting', 'With either key, and only then, the prompt offers dictation', async ({ both }) => {
    const options = { ...typing([], 'for shortcuts'), login: 'stored' };
    const reports = [await session(options), ...(await both((files) => ({ ...options, files })))];
    assert.deepEqual(
      reports.map(({ screen }) => screen.includes('hold space to speak')),
      [false, true, true],
    );
  }),

  weaker(
    'disable-artifact/setting',
    'Both load with no warning, and the new key is type-checked. Artifacts are not offered here',
    async ({ after, both }) => {
      for (const report of await both()) loadedQuietly(report);
      // An unknown key loads quietly too, so a wrong type must show that the release knows this one.
      const mistyped = after[SETTINGS].replace('false', '"text"');
      assert.match((await session({ files: { [SETTINGS]: mistyped } })).stderr, /Expected boolean/);
    },
  ),

  same(
    'unused-settings/setting',
    'With `keybindingFlavor` at either value or without it, Ctrl-W deletes the same text. The other keys are not tried',
    { [SETTINGS]: { keybindingFlavor: 'classic' } },
    async ({ before, after }) => {
      for (const homeFiles of [before, { [SETTINGS]: { keybindingFlavor: 'readline' } }, after]) {
        const { screen } = await session({ ...typing(['one two/three', 'C-w', 'four'], 'one .*four'), homeFiles });
        assert.match(screen, /one four/);
      }
    },
  ),

  same(
    'unused-variables/setting',
    "With the variables or without, a slow reply is awaited and a task's output is read whole. The other variables are not tried",
    withEnv({ CLAUDE_CODE_CONNECT_TIMEOUT_MS: '200', TASK_MAX_OUTPUT_LENGTH: '100' }),
    async ({ both }) => {
      const steps = [{ pause: 1500 }, ...readsOutputOf('seq 500')];
      for (const { lead } of await both((files) => ({ files, steps, interactive: true })))
        worked(lead.calls[1], /^1\t1\n[\s\S]+\t500\n/);
    },
  ),

  same(
    'renamed-variables/setting',
    '`/feedback` opens without the variable, and is disabled under either name',
    async ({ both }) => {
      const options = {
        ...typing(['/feedback', 'Enter'], 'Describe the issue|has been disabled'),
        env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '' },
      };
      assert.match((await session(options)).screen, /Describe the issue/);
      const [old, now] = await both((files) => ({ ...options, files }));
      assert.match(old.screen, /disabled via the DISABLE_BUG_COMMAND/);
      assert.match(now.screen, /disabled via the DISABLE_FEEDBACK_COMMAND/);
    },
  ),

  fixed(
    'flag-outside-env/teams',
    'At the top level the flag does nothing and draws no warning; under `env` it applies',
    { [SETTINGS]: TEAMS_ON },
    async ({ both }) => {
      const reports = await both();
      loadedQuietly(reports[0]);
      onlyAfter(reports, teamsAreOn);
    },
  ),

  reported(
    'flag-value/flag',
    '`enabled` leaves teams off, and `yes` turns them on',
    ...['enabled', 'yes'].map((value) => withEnv({ CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: value })),
    async ({ both }) => onlyAfter(await both(), teamsAreOn),
  ),

  reported(
    'flag-value/ignored',
    'An invalid cache lifetime is ignored and the session starts; `1h` applies',
    ...['60m', '1h'].map((value) => ({ [SETTINGS]: { subagentPromptCacheTtl: value } })),
    async ({ both }) => {
      const reports = await both((files) => ({ files, interactive: true, steps: spawned(agentCall(), 'a') }));
      onlyAfter(reports, ({ agents }) => agents.a.cacheTtl === '1h');
    },
  ),

  reported(
    'flag-value/dialog',
    'An invalid `crossSessionInbound` stops start-up with a dialog; `hold` does not',
    ...['ask', 'hold'].map((value) => ({ [SETTINGS]: { crossSessionInbound: value } })),
    async ({ both }) => onlyAfter(await both((files) => ({ files, interactive: true })), ({ lead }) => lead),
  ),

  reported(
    'project-scope/variables',
    'Three of the variables reach a hook from user settings, and not from project settings. The keys are not tried',
    withEnv(USER_ONLY),
    async ({ before, findings }) => {
      assert.equal(findings.length, Object.keys(USER_ONLY).length);
      const files = { '.claude/settings.local.json': { hooks: { Stop: commandHook('env > env.log') } } };
      const reports = [await session({ files: { ...files, ...before } }), await session({ files, homeFiles: before })];
      for (const name of Object.keys(USER_ONLY))
        onlyAfter(reports, (report) => report.files['env.log'].includes(`${name}=`));
    },
  ),
];
