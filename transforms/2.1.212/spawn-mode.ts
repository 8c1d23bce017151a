import { lineAround } from '../../src/model/lines.js';
import { isSaidGone } from '../../src/prose/stance.js';
import { callAround, literalOf } from '../../src/syntax/calls.js';
import { dropArgument, SPAWN, spawnsWith } from '../shared/calls.js';
import { type Document, type Hit, hit, matchesOf, rangeOf, type Transform } from '../shared/kit.js';

/** These only loosened permissions, so that nothing is unguarded without them. */
const LOOSENING = /^(?:acceptEdits|bypassPermissions|auto)$/;

const IGNORED =
  "`mode` on a spawn is ignored, so the agent runs in its parent's mode. Remove it and whatever chooses it; only a definition's `tools` restrict an agent.";

/** Sentences that tell Claude to pass it. */
const proseHits = (doc: Document): Hit[] =>
  matchesOf(
    /`mode(?:: ?"?(?:plan|acceptEdits|bypassPermissions)"?)?`/g,
    doc.kind === 'markdown' && doc.text.includes('`mode') ? doc.text : '',
  )
    .map((match) => rangeOf(match))
    .filter((range) =>
      /\b(?:Agent|Task)[`*]* ?(?:[Tt]ool|ツール|도구|工具)|\b[Ss]pawn/.test(lineAround(doc, range.start)),
    )
    .filter((range) => !callAround(doc, range.start + 1) && !isSaidGone(doc, range))
    .map((range) => hit(range, 'silent', IGNORED));

export const spawnMode: Transform = {
  id: 'spawn-mode',
  release: '2.1.212',
  title: '`mode` on a spawn is ignored',
  explanation:
    'The agent runs in the mode of its parent. A mode that only loosened permissions is removed. `plan` was a restriction, whose loss is silent, so removing it, any other mode or a variable needs review: give the agent a definition with read-only `tools`, or spawn it while the lead is in plan mode. `delegate` fails the call.',
  example: {
    before: 'Agent(name: "dev", mode: "acceptEdits", prompt: "Fix it")',
    after: 'Agent(name: "dev", prompt: "Fix it")',
  },
  // `mode` alone is too common a word to look at every file that holds it.
  triggers: [
    ...SPAWN,
    '`mode: "',
    '`mode` param',
    ...['Agent', 'Task'].flatMap((tool) => [`${tool} tool`, `${tool}\` tool`, `${tool} ツール`]),
  ],
  find: (doc) => [
    ...proseHits(doc),
    ...spawnsWith(doc, 'mode').map(({ call, arg }) => {
      const mode = literalOf(doc, call, arg)?.text ?? '';
      if (LOOSENING.test(mode))
        return hit(
          arg,
          'stale',
          "`mode` is ignored, as the agent runs in its parent's mode. Remove it.",
          dropArgument(doc, call, arg, true),
        );
      const fix = dropArgument(doc, call, arg, false);
      if (mode === 'delegate')
        return hit(
          arg,
          'error',
          '"delegate" is no mode any more, so this spawn fails. Remove it, and narrow the `tools` of its definition.',
          fix,
        );
      if (mode !== 'plan') return hit(arg, 'silent', IGNORED, fix);
      return hit(
        arg,
        'silent',
        '`mode` is ignored, so this agent can edit without an approved plan. Give it a definition with read-only `tools`, then remove this.',
        fix,
      );
    }),
  ],
};
