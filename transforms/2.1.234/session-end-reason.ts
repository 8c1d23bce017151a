import { matcherListsOf } from '../../src/syntax/tool-lists.js';
import { found, MANUAL, remove, safe, type Transform } from '../common/kit.js';

const REASON = 'bypass_permissions_disabled';

export const sessionEndReason: Transform = {
  id: 'session-end-reason',
  release: '2.1.234',
  title: `SessionEnd no longer has the reason \`${REASON}\``,
  explanation:
    'It is removed from a matcher that names other reasons too. Alone it is reported, as an empty matcher would fire at the end of every session.',
  example: { before: `"matcher": "logout|${REASON}"`, after: '"matcher": "logout"' },
  triggers: [REASON],
  find: (doc) =>
    matcherListsOf(doc, /^SessionEnd$/).flatMap(({ entries, editable }) => {
      const dead = entries.filter((entry) => entry.name === REASON);
      const othersStay = dead.length < entries.length;
      const message = `No session ends for this reason any more, so the hook never fires for it. Remove ${othersStay ? 'the reason' : 'the hook'}.`;
      return dead.map((entry) =>
        found(entry, 'stale', message, othersStay && editable ? safe(remove(entry, entries)) : MANUAL),
      );
    }),
};
