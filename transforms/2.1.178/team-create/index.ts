import { HEADING_LINK } from '../../../src/prose/headings.js';
import type { RuleSet } from '../../../src/prose/rule.js';
import { SDK, spawnsOf } from '../../common/calls.js';
import { type Draft, found, MANUAL, replace, review, type Transform } from '../../common/kit.js';
import { ALL_TEAM_FACTS } from '../../common/team-facts.js';
import { entryFindings } from '../../common/team-tools/entries.js';
import { useFindings } from '../../common/team-tools/index.js';
import type { TeamPhrase, Wording } from '../../common/team-tools/wording.js';
import { LIST_OPTIONS } from '../../common/tool-lists.js';

const wording: Wording = {
  sets: import.meta.glob<RuleSet<TeamPhrase>>('./*.rules.ts', { eager: true, import: 'default' }),
  situationAt: () => 'running',
};

const ADVICE = 'The team forms when the first teammate is spawned with a `name`.';

export const teamCreate: Transform = {
  id: 'team-create',
  release: '2.1.178',
  title: 'TeamCreate is gone: the team forms with the first named spawn',
  explanation: `Each session has one implicit team, and \`Agent\` with a \`name\` spawns a teammate into it. A call to \`TeamCreate\`, or to the older \`Teammate({operation: "spawnTeam"})\`, fails with "No such tool".

Among other calls, the call becomes a comment. A step that says no more than "create the team" becomes one sentence, together with its fence and its parameter list. A link in a chain of arrows goes. A \`members:\` roster becomes one \`Agent\` call per member (review). List entries are removed, except that a deny rule is kept and reported, and an agent's \`tools\` or a hook matcher is never emptied.`,
  example: {
    before: '1. Use the `TeamCreate` tool to create the team with `team_name: "audit"`',
    after: '1. The team needs no setup (it forms when the first teammate is spawned with a `name`)',
  },
  triggers: ['TeamCreate', 'Teammate', 'spawnTeam', HEADING_LINK],
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  facts: ALL_TEAM_FACTS,
  find: (doc, context) => [
    ...useFindings(doc, context, 'TeamCreate', wording, () => ADVICE),
    ...entryFindings(doc, ['TeamCreate', 'Teammate', 'TeammateTool']),
    ...spawnsOf(doc)
      .filter((call) => call.tool === 'Teammate')
      .map(({ name, ...call }): Draft => {
        const fix = name ? review(replace(name, 'Agent')) : MANUAL;
        return found(name ?? call, 'error', 'There is no Teammate tool, so this spawn fails. Use Agent.', fix);
      }),
  ],
};
