import { VARIABLES } from '../../src/catalogue/variables.js';
import { sentenceAround } from '../../src/prose/sentence.js';
import { isAlreadyRight } from '../../src/prose/stance.js';
import { teamMentionsOf } from '../../src/prose/team-mentions.js';
import { rewriteMention } from '../../src/prose/team-rewrite.js';
import { hookGroupsOf } from '../../src/syntax/hooks.js';
import { stringRange } from '../../src/syntax/json.js';
import { toolListsOf } from '../../src/syntax/tool-lists.js';
import { type Document, type Hit, hit, matchesOf, rangeOf, type Transform } from '../shared/kit.js';
import { isProbe } from '../shared/team-tools.js';
import { testsToolName, toolNameTests } from '../shared/tool-name-tests.js';

const NEW_TEST = `Test whether ${VARIABLES.teams.name} is on instead: the Agent tool then offers \`name\`.`;
const MESSAGES = {
  create: `This depends on TeamCreate, which is gone, so it always takes its fallback. ${NEW_TEST}`,
  delete:
    'This depends on TeamDelete, which is gone, so it always takes its fallback. Drop the test: cleanup is automatic.',
  probe: `This search never finds the team tools, so it cannot tell whether teams are on. ${NEW_TEST}`,
  matcher:
    'This matches only the removed team tools, so the hook never fires. Match Agent, and test `tool_input.name` in the hook.',
  hook: 'No tool of this name is called any more, so this branch never runs. Test for "Agent" with `tool_input.name` set instead.',
};

function probes(doc: Document): Hit[] {
  const loaders = new Set(
    toolListsOf(doc)
      .filter((list) => list.purpose === 'select' && !isProbe(doc, list))
      .map((list) => list.entries[0]?.start),
  );
  return matchesOf(/select:[\w, ]{0,80}?Team(?:Create|Delete)/g, doc.text)
    .filter((match) => !loaders.has(match.index + 'select:'.length))
    .map((match) => rangeOf(match))
    .filter((probe) => !isAlreadyRight(sentenceAround(doc, probe)))
    .map((probe) => hit(probe, 'silent', MESSAGES.probe));
}

/** A hook matcher that reaches the team tools only through a regular expression. */
const patternMatchers = (doc: Document): Hit[] =>
  hookGroupsOf(doc).flatMap(({ matcher }) =>
    matcher && /^\^?Team(?:\.[*+]|\((?:\?:)?(?:Create|Delete|\|)+\))\$?$/.test(matcher.value)
      ? [hit(stringRange(matcher), 'silent', MESSAGES.matcher)]
      : [],
  );

export const teamCheck: Transform = {
  id: 'team-check',
  release: '2.1.178',
  title: 'Checks for TeamCreate now always take their fallback',
  explanation: `"If TeamCreate is not available, work alone" is now always true, so the team never starts, and nothing says why. The same goes for a \`ToolSearch("select:TeamCreate")\` probe, for handling the failure of either tool, and for a hook script that tests for their names. \`SendMessage\` is offered with teams off too, so it is no test.

The test that holds today is whether \`${VARIABLES.teams.name}\` is on; the \`Agent\` tool then offers \`name\`, which needs no shell to see. A plain English condition gets that test (review). The rest is reported.`,
  example: {
    before: 'If `TeamCreate` is not available, review the files one by one.',
    after: 'If agent teams are off (the `Agent` tool offers no `name`), review the files one by one.',
  },
  triggers: ['TeamCreate', 'TeamDelete', 'Team(', 'Team.*', 'Team.+'],
  find(doc, { project }) {
    if (doc.kind !== 'markdown') {
      const tests = testsToolName(doc, 'Agent') ? [] : toolNameTests(doc, 'Team(?:Create|Delete)');
      return [...patternMatchers(doc), ...tests.map((line) => hit(line, 'silent', MESSAGES.hook))];
    }
    const checks = teamMentionsOf(doc).filter((mention) => mention.stance === 'check');
    return [
      ...probes(doc),
      ...checks.map((check) => hit(check, 'silent', MESSAGES[check.tool], rewriteMention(check, project.documents))),
    ];
  },
};
