import { hookGroupsOf, TOOL_EVENT } from '../../src/syntax/hooks.js';
import { matcherListsOf } from '../../src/syntax/tool-lists.js';
import { found, type Transform } from '../common/kit.js';

const MESSAGE =
  "On macOS and Linux, Claude searches through Bash, so a hook on Grep or Glob misses the session's searches. Match Bash too and read its `command`, or start `claude` with `--allowedTools Grep,Glob`.";

export const searchHook: Transform = {
  id: 'search-hook',
  release: '2.1.117',
  title: 'A hook on Grep and Glob alone misses searches',
  explanation: MESSAGE,
  example: { before: '"matcher": "Grep|Glob"', after: '"matcher": "Bash|Grep|Glob"' },
  triggers: ['matcher"'],
  find: (doc) =>
    matcherListsOf(doc, TOOL_EVENT).flatMap(({ entries, group }) => {
      const search = entries.find(({ name }) => name !== 'LS');
      if (!search || !entries.every(({ name }) => /^(?:Grep|Glob|LS)$/.test(name))) return [];
      const commands = group?.commands.map(({ value }) => value) ?? [];
      const runsForBash = hookGroupsOf(doc).some(
        (other) => /Bash/.test(other.matcher?.value) && other.commands.some(({ value }) => commands.includes(value)),
      );
      return runsForBash ? [] : [found(search, 'silent', MESSAGE)];
    }),
};
