import { fits, says, tokenOf } from '../../src/prose/sentence.js';
import type { Argument } from '../../src/syntax/arguments.js';
import { type Call, callAround, literalOf } from '../../src/syntax/calls.js';
import { dropArgument, SPAWN, spawnsWith } from '../common/calls.js';
import { hookReading, readOf } from '../common/hook-input.js';
import { type Context, type Document, type Draft, found, type Transform } from '../common/kit.js';
import { foundInProse, mayBeAboutSpawns, mentionsOf, SPAWN_TOOL } from '../common/prose.js';
import { TEAM_FACTS } from '../common/team-facts.js';

/** These only loosened permissions, so that nothing is unguarded without them. */
const LOOSENING = /^(?:acceptEdits|bypassPermissions|auto)$/;

const IGNORED =
  "`mode` on a spawn is ignored, so the agent runs in its parent's mode. Remove it and whatever chooses it; an agent is restricted by its definition, with `tools` or `disallowedTools`.";
const HARMLESS = "`mode` is ignored, as the agent runs in its parent's mode. Remove it.";
const NO_PLAN =
  '`mode` is ignored, so this agent can edit without an approved plan. Give it a definition with read-only `tools`, then remove this.';
const NO_DELEGATE =
  '"delegate" is no mode any more, so this spawn fails. Remove it, and narrow the `tools` of its definition.';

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

function callFinding(doc: Document, call: Call, arg: Argument, context: Context): Draft {
  const mode = literalOf(doc, call, arg)?.text ?? '';
  if (mode === 'delegate') return found(arg, 'error', NO_DELEGATE, dropArgument(doc, call, arg, false));
  if (!LOOSENING.test(mode)) return found(arg, 'silent', mode === 'plan' ? NO_PLAN : IGNORED);
  const hook = hookReading('mode', context);
  if (!hook) return found(arg, 'stale', HARMLESS, dropArgument(doc, call, arg, true));
  return found(
    arg,
    'stale',
    `\`mode\` is ignored, but ${hook.path} reads it from the call. Change that hook first, then remove it.`,
  );
}

export const spawnMode: Transform = {
  id: 'spawn-mode',
  release: '2.1.212',
  title: '`mode` on a spawn is ignored',
  explanation:
    'The agent runs in the mode of its parent. A mode that only loosened permissions is removed, and `delegate`, which fails the call, after review. Any other was a restriction, so it is reported.',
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
    ...spawnsWith(doc, 'mode').map(({ call, arg }) => callFinding(doc, call, arg, context)),
  ],
};
