import assert from 'node:assert/strict';
import { loadedQuietly, notOffered, offered } from '../harness/expect.js';
import { session } from '../harness/session.js';
import { WITH_STARTUP } from '../harness/steps.js';
import { fixed, reported, same, weaker } from '../harness/transform-case.js';

const SETTINGS = '.claude/settings.json';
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

/** An unknown key loads quietly too, so a wrong type must show that the release knows the new one. */
async function loadsAsKnownKey({ after, both }) {
  for (const report of await both()) loadedQuietly(report);
  const mistyped = after[SETTINGS].replace(/true|false/, '"text"');
  assert.match((await session({ files: { [SETTINGS]: mistyped } })).stderr, /Expected boolean/);
}

async function loadsAlike({ both }) {
  const [old, now] = await both();
  for (const report of [old, now]) loadedQuietly(report);
  assert.deepEqual(now.lead.tools, old.lead.tools);
}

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

  weaker(
    'voice-enabled/setting',
    'Both load with no warning, and the new key is type-checked. Voice is not run',
    loadsAsKnownKey,
  ),
  weaker(
    'disable-artifact/setting',
    'Both load with no warning, and the new key is type-checked. Artifacts are not offered here',
    loadsAsKnownKey,
  ),
  weaker(
    'unused-settings/setting',
    'Both load with no warning and offer the same tools. That the keys do nothing is not shown',
    loadsAlike,
  ),
  weaker(
    'unused-variables/setting',
    'Both load with no warning and offer the same tools. That the variables do nothing is not shown',
    loadsAlike,
  ),
  weaker(
    'renamed-variables/setting',
    'Both load with no warning and offer the same tools. `/feedback` is off here in any case',
    loadsAlike,
  ),
];
