import { itemsOf, jsonAt, stringRange } from '../../src/syntax/json.js';
import { type Draft, found, type Transform } from '../common/kit.js';

const FAULTS: readonly { rule: RegExp; lists: readonly string[]; release?: string; message: string }[] = [
  {
    rule: /^[A-Z]\w+\(.*\)[^)]+$/s,
    lists: ['allow', 'ask', 'deny'],
    message:
      'This rule has text after its closing bracket, so Claude Code skips it. Move that text inside the brackets.',
  },
  {
    rule: /^Bash\([\w -]+:\*.+\)$/s,
    lists: ['ask', 'deny'],
    release: '2.1.282',
    message:
      'In the middle of a rule, `:*` matches a real colon, so this misses the command that it was meant for. Write ` *`.',
  },
  {
    rule: /^Edit\(\*\)$/,
    lists: ['allow'],
    message:
      '`Edit(*)` allows edits only in the working directories, and Claude Code prints a notice. Write `Edit(./**)` for that, or `Edit` for every path.',
  },
];

export const ruleSyntax: Transform = {
  id: 'rule-syntax',
  release: '2.1.260',
  title: 'A permission rule does not mean what it seems to',
  explanation:
    'Such a rule is skipped, or misses what it was meant for. It is only reported, as the corrected rule blocks or grants more than the old one did.',
  example: { before: '"deny": ["Bash(rm -rf /)*"]', after: '"deny": ["Bash(rm -rf /*)"]' },
  triggers: ['"permissions"'],
  find: (doc) =>
    FAULTS.flatMap(({ rule, lists, release = '2.1.260', message }) =>
      lists.flatMap((list) =>
        itemsOf(doc.kind === 'settings' ? jsonAt(doc, ['permissions', list]) : undefined)
          .filter(({ type, value }) => type === 'string' && rule.test(value))
          .map((node): Draft => {
            const { start } = stringRange(node);
            return {
              release,
              ...found({ start, end: start + node.value.indexOf('(') }, list === 'allow' ? 'stale' : 'silent', message),
            };
          }),
      ),
    ),
};
