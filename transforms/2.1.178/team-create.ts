import { HEADING_LINK } from '../../src/prose/headings.js';
import { SDK, spawnsOf } from '../common/calls.js';
import { type Document, type Draft, found, replace, review, type Transform } from '../common/kit.js';
import { BASIC_TEAM_FACTS, TEAM_FACTS_IF } from '../common/team-facts.js';
import { LIST_OPTIONS } from '../common/tool-lists.js';
import { entryFindings } from './team-tools/entries.js';
import { useFindings } from './team-tools/findings.js';

const ADVICE = 'The team forms when the first teammate is spawned with a `name`.';

const teammateToolSpawns = (doc: Document): Draft[] =>
  spawnsOf(doc)
    .filter(({ tool }) => tool === 'Teammate')
    .map((call) => {
      const fix = call.name && review(replace(call.name, 'Agent'));
      return found(call.name ?? call, 'error', 'There is no Teammate tool, so this spawn fails. Use Agent.', fix);
    });

export const teamCreate: Transform = {
  id: 'team-create',
  release: '2.1.178',
  title: 'TeamCreate is gone: the team forms with the first named spawn',
  explanation: `Each session has one team, and \`Agent\` with a \`name\` spawns a teammate into it. A call to \`TeamCreate\`, or to the older \`Teammate({operation: "spawnTeam"})\`, fails with "No such tool".

A step that only creates the team goes whole, with its heading, fence and parameters, and the later steps are renumbered. It is left for \`finish\` if anything refers to its number, its heading, its result or its failure. A \`members:\` roster becomes one \`Agent\` call per member (review). Entries of tool lists are removed, but a deny rule stays, and an agent's \`tools\` or a hook matcher is never emptied.`,
  example: {
    before: '1. Create the team with `TeamCreate`\n2. Spawn the reviewers\n3. Report what they found',
    after: '1. Spawn the reviewers\n2. Report what they found',
  },
  triggers: ['TeamCreate', 'Teammate', 'spawnTeam', HEADING_LINK],
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  facts: BASIC_TEAM_FACTS,
  factsIf: TEAM_FACTS_IF,
  find: (doc, context) => [
    ...useFindings(doc, context, 'TeamCreate', () => ADVICE),
    ...entryFindings(doc, ['TeamCreate', 'Teammate', 'TeammateTool']),
    ...teammateToolSpawns(doc),
  ],
};
