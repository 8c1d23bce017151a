import assert from 'node:assert/strict';
import { WITH_TEAM_TOOLS } from '../harness/packages.js';
import { session } from '../harness/session.js';
import { agent, subagent } from '../harness/steps.js';
import { reported } from '../harness/transform-case.js';

const RULE = 'Indent with three spaces';

export const olderCases = [
  reported(
    'too-new/field',
    `An agent with \`omitClaudeMd\` is sent CLAUDE.md on ${WITH_TEAM_TOOLS}, and now is not`,
    { '.cc-migrate.json': { to: WITH_TEAM_TOOLS }, 'CLAUDE.md': `${RULE}.\n`, ...agent('brief', 'omitClaudeMd: true') },
    async ({ before }) => {
      const hearsRule = async (release) =>
        (await session({ release, files: before, steps: [subagent('brief')].flat() })).agents.brief.heard.includes(
          RULE,
        );
      assert.deepEqual([await hearsRule(WITH_TEAM_TOOLS), await hearsRule()], [true, false]);
    },
  ),
];
