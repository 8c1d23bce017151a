import { HEADING_LINK } from '../../src/prose/headings.js';
import { spawnsOf } from '../shared/calls.js';
import { hit, MANUAL, replace, review, type Transform } from '../shared/kit.js';
import { teamToolHits } from '../shared/team-tools.js';

export const teamCreate: Transform = {
  id: 'team-create',
  release: '2.1.178',
  title: 'TeamCreate is gone: the team forms with the first named spawn',
  explanation: `Each session has one implicit team, and \`Agent\` with a \`name\` spawns a teammate into it. A call to \`TeamCreate\`, or to the older \`Teammate({operation: "spawnTeam"})\`, fails with "No such tool".

A call becomes a comment, and a sentence that says no more than "create the team" is replaced in place. A \`members:\` roster becomes one \`Agent\` call per member (review). List entries are removed, except that a deny rule is kept and reported, and an agent's \`tools\` or a hook matcher is never emptied.`,
  example: {
    before: '1. Use the `TeamCreate` tool to create the team with `team_name: "audit"`',
    after: '1. The team needs no setup: spawn each teammate with the `Agent` tool and a `name`',
  },
  triggers: ['TeamCreate', 'Teammate', 'spawnTeam', HEADING_LINK],
  find: (doc, context) => [
    ...teamToolHits(doc, context, 'create', ['TeamCreate', 'Teammate', 'TeammateTool']),
    ...spawnsOf(doc)
      .filter((call) => call.tool === 'Teammate')
      .map(({ name, ...call }) =>
        hit(
          name ?? call,
          'error',
          'There is no Teammate tool, so this spawn fails. Use Agent.',
          name ? review(replace(name, 'Agent')) : MANUAL,
        ),
      ),
  ],
};
