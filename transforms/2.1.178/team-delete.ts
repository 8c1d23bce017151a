import type { Transform } from '../shared/kit.js';
import { teamToolHits } from '../shared/team-tools.js';

export const teamDelete: Transform = {
  id: 'team-delete',
  release: '2.1.178',
  title: 'TeamDelete is gone: teammates are asked to stop, and cleanup is automatic',
  explanation: `The team is cleaned up when the session ends. A call to \`TeamDelete\`, or to the older \`Teammate({operation: "cleanup"})\`, fails with "No such tool".

After a shutdown step it becomes a statement that cleanup is automatic. With no shutdown before it, it becomes the instruction to send each teammate a shutdown request, as nothing else would stop them. A call that a condition or a retry depends on needs review.`,
  example: {
    before: '5. Call `TeamDelete` to remove the team',
    after: '5. Send each remaining teammate a shutdown request (team cleanup is automatic)',
  },
  triggers: ['TeamDelete', 'Teammate'],
  find: (doc, context) => teamToolHits(doc, context, 'delete', ['TeamDelete']),
};
