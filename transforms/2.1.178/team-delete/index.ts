import { leadInsOf } from '../../../src/prose/lead-in.js';
import type { RuleSet } from '../../../src/prose/rule.js';
import { anySays, type Mention } from '../../../src/prose/sentence.js';
import { SDK } from '../../common/calls.js';
import type { Transform } from '../../common/kit.js';
import { ALL_TEAM_FACTS } from '../../common/team-facts.js';
import { entryFindings } from '../../common/team-tools/entries.js';
import { useFindings } from '../../common/team-tools/index.js';
import { stateAt } from '../../common/team-tools/shutdown.js';
import type { TeamPhrase, Wording } from '../../common/team-tools/wording.js';
import { LIST_OPTIONS } from '../../common/tool-lists.js';

/** Below "Clean up the existing team first:", waiting for the session's end is no answer. */
const makesRoomForNextTeam = ({ sentence: { doc, passage } }: Mention): boolean =>
  anySays(leadInsOf(doc, passage).slice(0, 1), 'OTHER_TEAM');

const wording: Wording = {
  sets: import.meta.glob<RuleSet<TeamPhrase>>('./*.rules.ts', { eager: true, import: 'default' }),
  situationAt: (mention) => (stateAt(mention) === 'stopped' ? 'stopped' : 'running'),
  isDisputedAt: (mention) => stateAt(mention) === 'disputed' || makesRoomForNextTeam(mention),
};

const adviceFor = (mention: Mention | undefined): string =>
  mention && wording.situationAt(mention) === 'stopped'
    ? 'Cleanup is automatic when the session ends.'
    : 'To stop the teammates, send each a shutdown request; cleanup is automatic.';

export const teamDelete: Transform = {
  id: 'team-delete',
  release: '2.1.178',
  title: 'TeamDelete is gone: teammates are asked to stop, and cleanup is automatic',
  explanation: `The team is cleaned up when the session ends. A call to \`TeamDelete\`, or to the older \`Teammate({operation: "cleanup"})\`, fails with "No such tool".

After a shutdown step it becomes a statement that cleanup is automatic. With no shutdown before it, it becomes the instruction to send each teammate a shutdown request, as nothing else would stop them. A call that is tried, repeated or all of its branch is reported.`,
  example: {
    before: '5. Call `TeamDelete` to remove the team',
    after: '5. Send each remaining teammate a shutdown request (team cleanup is automatic)',
  },
  triggers: ['TeamDelete', 'Teammate'],
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  facts: ALL_TEAM_FACTS,
  find: (doc, context) => [
    ...useFindings(doc, context, 'TeamDelete', wording, adviceFor),
    ...entryFindings(doc, ['TeamDelete']),
  ],
};
