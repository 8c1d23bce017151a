import { VARIABLES } from '../../src/catalogue/variables.js';
import { says } from '../../src/prose/sentence.js';
import { hookGroupsOf } from '../../src/syntax/hooks.js';
import { stringRange } from '../../src/syntax/json.js';
import { toolListsOf } from '../../src/syntax/tool-lists.js';
import { type Context, type Document, type Draft, found, matchesOf, rangeOf, type Transform } from '../common/kit.js';
import { foundInProse } from '../common/prose.js';
import { TEAM_FACTS } from '../common/team-facts.js';
import { holdsName, toolNameTests } from '../common/tool-name-tests/index.js';
import { isProbe } from './team-tools/entries.js';
import { teamUsesOf, tellsOfRemoval } from './team-tools/uses.js';

const NEW_TEST = `Test whether the Agent tool offers \`name\`, which it does when ${VARIABLES.teams.name} is on.`;
const MESSAGES = {
  TeamCreate: `TeamCreate is gone, so this test always takes its fallback. ${NEW_TEST}`,
  TeamDelete: 'TeamDelete is gone, so this test always takes its fallback. Remove the test: cleanup is automatic.',
  probe: `This search never finds the team tools, so it cannot tell whether teams are on. ${NEW_TEST}`,
  matcher:
    'This matches only the removed team tools, so the hook never fires. Match Agent, and test `tool_input.name` in the hook.',
  hook: 'No tool of this name is called any more, so this branch never runs. Test for "Agent" with `tool_input.name` set instead.',
};

function probes(doc: Document): Draft[] {
  const loaders = new Set(
    toolListsOf(doc)
      .filter((list) => list.purpose === 'select' && !isProbe(doc, list))
      .map((list) => list.entries[0]?.start),
  );
  return matchesOf(/select:[\w, ]{0,80}?Team(?:Create|Delete)/g, doc.text)
    .filter((match) => !loaders.has(match.index + 'select:'.length))
    .map((match) => found(rangeOf(match), 'silent', MESSAGES.probe));
}

const conditions = (doc: Document, context: Context): Draft[] =>
  teamUsesOf(doc).flatMap(({ mention, stance, tool }) => {
    if (!mention || stance !== 'check') return [];
    // "If the flag is set or TeamCreate is there" still has a half that works.
    const flag = VARIABLES.teams.name.toLowerCase();
    const isHarmless = tellsOfRemoval(doc) || says(mention.sentence, `${flag} ... or|or ... ${flag}`);
    return [foundInProse(mention, context, isHarmless ? 'stale' : 'silent', MESSAGES[tool])];
  });

/** A hook matcher that reaches the team tools only through a regular expression. */
const patternMatchers = (doc: Document): Draft[] =>
  hookGroupsOf(doc).flatMap(({ matcher }) =>
    matcher && /^\^?Team(?:\.[*+]|\((?:\?:)?(?:Create|Delete|\|)+\))\$?$/.test(matcher.value)
      ? [found(stringRange(matcher), 'silent', MESSAGES.matcher)]
      : [],
  );

export const teamCheck: Transform = {
  id: 'team-check',
  release: '2.1.178',
  title: 'Checks for TeamCreate now always take their fallback',
  explanation: `"If TeamCreate is not available, work alone" is now always true, so the team never starts, and nothing says why. The same goes for a \`ToolSearch("select:TeamCreate")\` probe, for handling the failure of either tool, and for a hook script that tests for their names. \`SendMessage\` is offered with teams off too, so it is no test.

The test that holds today is whether \`${VARIABLES.teams.name}\` is on; the \`Agent\` tool then offers \`name\`, which needs no shell to see.`,
  example: {
    before: 'If `TeamCreate` is not available, review the files one by one.',
    after: 'If agent teams are off (the `Agent` tool offers no `name`), review the files one by one.',
  },
  triggers: ['TeamCreate', 'TeamDelete', 'Team(', 'Team.*', 'Team.+'],
  facts: [TEAM_FACTS.checking],
  find(doc, context) {
    if (doc.kind === 'markdown') return [...probes(doc), ...conditions(doc, context)];
    const tests = holdsName(doc, 'Agent')
      ? []
      : ['TeamCreate', 'TeamDelete'].flatMap((name) => toolNameTests(doc, name));
    return [...patternMatchers(doc), ...tests.map((test) => found(test, 'silent', MESSAGES.hook))];
  },
};
