import { found, type Transform } from '../common/kit.js';
import { rulesIn, SKIPPED, toolOfRule } from '../common/permissions.js';

/** The rules that Claude Code refuses, each with its remedy. */
const REFUSED: readonly [RegExp, string][] = [
  [/^[A-Z]\w+\(.*[^)]$/s, 'End it with the closing bracket.'],
  [/^\w+\((?::\*)?\)$/, 'Leave out the brackets to match every call.'],
  [/^[a-z][^_(]*(?:\(|$)/, 'Start with the name of a tool, such as `Bash` or `Read`.'],
  [/^(?:Read|Edit|Write)\(.*:\*/, '`:*` is only for Bash: write a path pattern such as `src/**`.'],
  [/^WebFetch\((?!domain:|\*\))/, 'Write `WebFetch(domain:example.com)`.'],
  [/^WebSearch\((?!\*\)).*[*?]/, 'WebSearch takes no wildcard.'],
  [/^mcp__[\w-]+\([^:]*\)$/, 'Leave out the brackets.'],
];

/** The rules that load, but do not mean what they seem to. */
const MISLEADING: readonly { rule: RegExp; lists: RegExp; release?: string; message: string }[] = [
  {
    rule: /^Bash\([\w -]+:\*.+\)$/s,
    lists: /ask|deny/,
    release: '2.1.282',
    message:
      'In the middle of a rule, `:*` matches a real colon, so this misses the command that it was meant for. Write ` *`.',
  },
  {
    rule: /^Bash\(\w+(?: -\S+)* \* [a-z]/,
    lists: /allow/,
    message: 'This wildcard approves any option in its place, and each start warns of it. Put it after the subcommand.',
  },
  {
    rule: /^Edit\(\*\)$/,
    lists: /allow/,
    message:
      '`Edit(*)` allows edits only in the working directories, and draws a notice. `Edit(./**)` draws none, but allows Write there too; `Edit` allows every path.',
  },
];

export const ruleSyntax: Transform = {
  id: 'rule-syntax',
  release: '2.1.260',
  title: 'A permission rule is refused, or does not mean what it seems to',
  explanation: 'It is only reported, as the corrected rule blocks or grants more than the old one did.',
  example: { before: '"deny": ["Bash(rm -rf /)*"]', after: '"deny": ["Bash(rm -rf /*)"]' },
  triggers: ['"permissions"'],
  find: (doc) =>
    ['allow', 'ask', 'deny'].flatMap((list) =>
      rulesIn(doc, list).flatMap((node) => {
        const remedy = REFUSED.find(([rule]) => rule.test(node.value))?.[1];
        if (remedy) return found(toolOfRule(node), 'error', `${SKIPPED} ${remedy}`);
        const fault = MISLEADING.find(({ rule, lists }) => lists.test(list) && rule.test(node.value));
        const impact = list === 'allow' ? 'stale' : 'silent';
        return fault ? { release: fault.release ?? '2.1.260', ...found(toolOfRule(node), impact, fault.message) } : [];
      }),
    ),
};
