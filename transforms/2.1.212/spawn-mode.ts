import { literalOf } from '../../src/syntax/calls.js';
import { dropArgument, SPAWN, spawnsWith } from '../shared/calls.js';
import { hit, type Transform } from '../shared/kit.js';

/** These only loosened permissions, so that nothing is unguarded without them. */
const LOOSENING = /^(?:acceptEdits|bypassPermissions|auto)$/;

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
  triggers: SPAWN,
  find: (doc) =>
    spawnsWith(doc, 'mode').map(({ call, arg }) => {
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
      const loss =
        mode === 'plan' ? 'this agent can edit without an approved plan' : "this agent runs in its parent's mode";
      return hit(
        arg,
        'silent',
        `\`mode\` is ignored, so ${loss}. Restrict it with \`tools\` in its definition, then remove this.`,
        fix,
      );
    }),
};
