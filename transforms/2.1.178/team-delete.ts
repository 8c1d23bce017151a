import { SDK } from '../common/calls.js';
import type { Transform } from '../common/kit.js';
import { BASIC_TEAM_FACTS } from '../common/team-facts.js';
import { LIST_OPTIONS } from '../common/tool-lists.js';
import { entryFindings } from './team-tools/entries.js';
import { useFindings } from './team-tools/findings.js';
import { teammatesAt } from './team-tools/shutdown.js';
import type { TeamUse } from './team-tools/uses.js';

const adviceFor = ({ mention }: TeamUse): string =>
  mention && teammatesAt(mention) === 'stopped'
    ? 'The team goes when the session ends; its tasks stay in the list.'
    : 'To stop the teammates, send each a shutdown request.';

export const teamDelete: Transform = {
  id: 'team-delete',
  release: '2.1.178',
  title: 'TeamDelete is gone: teammates are asked to stop, and cleanup is automatic',
  explanation: `The team is cleaned up when the session ends. A call to \`TeamDelete\`, or to the older \`Teammate({operation: "cleanup"})\`, fails with "No such tool".

After a shutdown, a step that only deletes the team goes, as one that only creates it does. With no shutdown before it, it becomes the shutdown step. \`TeamDelete\` also emptied the task list, so where the workflow has one, the step says to clear it. A call that is tried, repeated or all of its branch is left for \`finish\`.`,
  example: {
    before: '5. Call `TeamDelete` to remove the team',
    after: '5. Send each remaining teammate a shutdown request',
  },
  triggers: ['TeamDelete', 'Teammate'],
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  facts: BASIC_TEAM_FACTS,
  find: (doc, context) => [
    ...useFindings(doc, context, 'TeamDelete', adviceFor),
    ...entryFindings(doc, ['TeamDelete']),
  ],
};
