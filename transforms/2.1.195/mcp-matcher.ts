import { toolListsOf } from '../../src/syntax/tool-lists.js';
import { found, insert, MANUAL, review, type Transform } from '../common/kit.js';

export const mcpMatcher: Transform = {
  id: 'mcp-matcher',
  release: '2.1.195',
  title: 'A hook matcher that names only an MCP server never fires',
  explanation:
    'A matcher such as `mcp__my-server` used to match as a substring, and is now compared whole. `__.*` is appended, after review, as the hook then starts to fire again. Permission rules take a bare server name and are left alone.',
  example: { before: '"matcher": "mcp__my-server"', after: '"matcher": "mcp__my-server__.*"' },
  triggers: ['matcher"', 'matcher:'],
  find: (doc) =>
    toolListsOf(doc)
      .filter((list) => list.purpose === 'matcher' && list.editable && !list.matchesParts)
      .flatMap((list) => {
        const servers = list.entries.filter((entry) => /^mcp__(?!.*__)[\w-]+$/.test(entry.name));
        // Commas separate names only in a matcher that is no regular expression.
        const hasCommas = list.entries.some((entry) => doc.text[entry.end] === ',');
        const fix = hasCommas ? MANUAL : review(...servers.map((entry) => insert(entry.end, '__.*')));
        const message =
          "A matcher is compared with the whole tool name, so this hook never fires. Append `__.*` to match the server's tools.";
        return servers.map((entry) => found(entry, 'silent', message, fix));
      }),
};
