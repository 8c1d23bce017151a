import { found, matchesOf, rangeOf, type Transform } from '../common/kit.js';
import { defaultModeFor, grantsFor, isInvocable } from '../common/permissions.js';

/** What is never taken for read-only, so that it needs a rule which names it. */
const NEEDS_RULE =
  /^(?:npm|npx|pnpm|yarn|bun|node|python3?|uv|make|bash|sh|curl)(?= (?!-+v))|(?<=\bfind .*)-(?:exec|delete)\b|(?<=\| ?)xargs(?= rm)/;

export const shellLine: Transform = {
  id: 'shell-line',
  release: '2.1.271',
  title: 'A `!` line that no rule approves stops its command',
  explanation: '`Bash(find *)` does not cover `-exec` or `-delete`, and `Bash(rm *)` does not cover `xargs rm`.',
  example: { before: 'Results: !`npm test`', after: 'Run `npm test`, and read the results.' },
  triggers: [['!`', /^(?:np|pnpm|yarn|bun|node|python|uv|make|bash|sh|curl|find|[^`]*xargs)/]],
  find: (doc, context) =>
    matchesOf(/(?<=(?:^|\s)!`)[^`\n]+(?=`)/g, isInvocable(doc) ? doc.text : '').flatMap((line) => {
      const need = NEEDS_RULE.exec(line[0]);
      if (!need) return [];
      const covers = (rule: string): boolean => /^Bash(?:$|\(\*)/.test(rule) || rule.includes(need[0]);
      if (grantsFor(doc, context).some(covers)) return [];
      const asks = /^(?:default|manual|acceptEdits|plan|dontAsk)$/.test(defaultModeFor(doc, context) ?? '');
      const message = `No rule here approves \`${need[0]}\`, so outside auto mode the command stops at this line. Add the line to \`allowed-tools\` as \`Bash(…)\`.`;
      return [found(rangeOf(need, line.index), asks ? 'error' : 'stale', message)];
    }),
};
