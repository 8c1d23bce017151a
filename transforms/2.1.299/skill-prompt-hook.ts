import { fieldOf } from '../../src/syntax/frontmatter.js';
import { found, rangeOf, type Transform, textOf } from '../common/kit.js';
import { isInvocable } from '../common/permissions.js';

const MESSAGE = 'This hook first runs on the prompt after the one that starts the skill. For that one, use a `!` line.';

export const skillPromptHook: Transform = {
  id: 'skill-prompt-hook',
  release: '2.1.299',
  title: "A skill's UserPromptSubmit hook starts a prompt later",
  explanation: 'Such hooks now run before a skill expands, when its own hooks are not yet known.',
  example: { before: 'hooks:\n  UserPromptSubmit: []', after: 'hooks: {}' },
  triggers: ['UserPromptSubmit:'],
  find(doc) {
    const hooks = isInvocable(doc) ? fieldOf(doc, 'hooks') : undefined;
    const event = hooks && /UserPromptSubmit/.exec(textOf(doc, hooks));
    return event ? [found(rangeOf(event, hooks.start), 'stale', MESSAGE)] : [];
  },
};
