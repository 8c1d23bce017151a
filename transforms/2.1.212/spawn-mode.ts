import { fits, says, tokenOf } from '../../src/prose/sentence.js';
import { callAround, literalOf } from '../../src/syntax/calls.js';
import { dropArgument, SPAWN, spawnsWith } from '../common/calls.js';
import { hookReading, readOf } from '../common/hook-input.js';
import { type Context, type Document, type Draft, found, type Transform } from '../common/kit.js';
import { foundInProse, mayBeAboutSpawns, mentionsOf, SPAWN_TOOL } from '../common/prose.js';
import { TEAM_FACTS } from '../common/team-facts.js';

/** These only loosened permissions, so that nothing is unguarded without them. */
const LOOSENING = /^(?:acceptEdits|bypassPermissions|auto)$/;

const IGNORED =
  "`mode` on a spawn is ignored, so the agent runs in its parent's mode. Remove it and whatever chooses it; an agent is restricted by its definition, with `tools` or `disallowedTools`.";

/** Sentences that tell Claude to pass it. */
const proseFindings = (doc: Document, context: Context): Draft[] =>
  mentionsOf(doc, /mode(?<=`mode)(?=(?:: ?"?(?:plan|acceptEdits|bypassPermissions)"?)?`)/g, ({ index }) =>
    mayBeAboutSpawns(doc, index),
  )
    .filter((mention) => !callAround(doc, mention.start) && says(mention.sentence, `SPAWN|${SPAWN_TOOL} (TOOL|BY)`))
    .map((mention) => {
      const wasRestriction = !LOOSENING.test(tokenOf(mention).value ?? '') && !fits(mention, 'BAN');
      return foundInProse(mention, context, wasRestriction ? 'silent' : 'stale', IGNORED);
    });

export const spawnMode: Transform = {
  id: 'spawn-mode',
  release: '2.1.212',
  title: '`mode` on a spawn is ignored',
  explanation:
    'The agent runs in the mode of its parent. A mode that only loosened permissions is removed. `plan` was a restriction, whose loss is silent, so it is reported, like any other mode or a variable: give the agent a definition with read-only `tools`, or tell it in its prompt to send its plan and wait. `delegate` fails the call, and is removed after review.',
  example: {
    before: 'Agent(name: "dev", mode: "acceptEdits", prompt: "Fix it")',
    after: 'Agent(name: "dev", prompt: "Fix it")',
  },
  // `mode` alone is too common a word to look at every file that holds it.
  triggers: [...SPAWN, '`mode: ', '`mode`', readOf('mode')],
  facts: [
    '`mode` on a spawn is ignored: an agent runs in the permission mode of its parent. Remove it. Where it kept an agent from editing, say in its prompt that it must not edit files.',
    TEAM_FACTS.plans,
  ],
  find: (doc, context) => [
    ...proseFindings(doc, context),
    ...spawnsWith(doc, 'mode').map(({ call, arg }) => {
      const mode = literalOf(doc, call, arg)?.text ?? '';
      const hook = hookReading('mode', context);
      if (hook && LOOSENING.test(mode))
        return found(
          arg,
          'stale',
          `\`mode\` is ignored, but ${hook.path} reads it from the call. Change that hook first, then remove it.`,
        );
      if (LOOSENING.test(mode))
        return found(
          arg,
          'stale',
          "`mode` is ignored, as the agent runs in its parent's mode. Remove it.",
          dropArgument(doc, call, arg, true),
        );

      if (mode === 'delegate')
        return found(
          arg,
          'error',
          '"delegate" is no mode any more, so this spawn fails. Remove it, and narrow the `tools` of its definition.',
          dropArgument(doc, call, arg, false),
        );
      if (mode !== 'plan') return found(arg, 'silent', IGNORED);
      return found(
        arg,
        'silent',
        '`mode` is ignored, so this agent can edit without an approved plan. Give it a definition with read-only `tools`, then remove this.',
      );
    }),
  ],
};
