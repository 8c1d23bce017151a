import { fieldOf, scalarOf } from '../../src/syntax/frontmatter.js';
import { isAgent } from '../common/agents.js';
import { hasNoBackground } from '../common/foreground.js';
import { found, insert, review, type Transform } from '../common/kit.js';

export const forkBackground: Transform = {
  id: 'fork-background',
  release: '2.1.218',
  title: 'A skill with `context: fork` runs in the background',
  explanation:
    '`background: false` restores the wait, after review. It still waits under `claude -p`, and with `CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1`.',
  example: { before: 'context: fork', after: 'context: fork\nbackground: false' },
  triggers: [['context:', /^\s*["']?fork/]],
  find(doc, context) {
    const field = scalarOf(doc, 'context')?.text === 'fork' && !isAgent(doc) ? fieldOf(doc, 'context') : undefined;
    if (!field || fieldOf(doc, 'background') || doc.role !== 'live' || hasNoBackground(doc, context)) return [];
    const asks = doc.text.includes('AskUserQuestion') ? ' A fork cannot use AskUserQuestion either way.' : '';
    const message = `A forked skill now runs in the background, so an interactive session goes on without its result. Add \`background: false\` to wait for it, or \`true\` if that is intended.${asks}`;
    return [found(field, 'silent', message, review(insert(field.end, '\nbackground: false')))];
  },
};
