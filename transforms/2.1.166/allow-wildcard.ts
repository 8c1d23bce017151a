import { type JsonNode, nodeRange } from '../../src/syntax/json.js';
import { commaBefore } from '../common/comma.js';
import { type Context, type Document, type Fix, found, replace, review, type Transform } from '../common/kit.js';
import { serverNamesFor } from '../common/mcp-servers.js';
import { ownGrantsOf, rulesIn, SKIPPED, toolOfRule } from '../common/permissions.js';
import { LIST_OPTIONS } from '../common/tool-lists.js';

const MISPLACED = /^(?!mcp__[\w-]+__)[\w-]*\*[\w*-]*$/;
const REMEDY = 'Name each tool, or each server as `mcp__server__*`.';

/** E.g. `mcp__*__search` becomes a rule for each server in .mcp.json. */
function ruleForEachServer(doc: Document, rule: JsonNode, context: Context): Fix | undefined {
  const [, prefix, tool = '__*'] = /^mcp__([\w-]*)\*(__[\w*-]+)?$/.exec(rule.value) ?? [];
  const rules = serverNamesFor(doc, context)
    .filter((name) => prefix !== undefined && name.startsWith(prefix))
    .map((name) => `"mcp__${name.replace(/[^\w-]/g, '_')}${tool}"`)
    .filter((text) => !doc.text.includes(text));
  return rules.length > 0 ? review(replace(nodeRange(rule), rules.join(commaBefore(doc, rule.offset)))) : undefined;
}

export const allowWildcard: Transform = {
  id: 'allow-wildcard',
  release: '2.1.166',
  title: 'An allow rule must name its tool or its MCP server',
  explanation:
    'A wildcard may stand only after `mcp__server__`. After review, `mcp__*` becomes a rule for each server in `.mcp.json`.',
  example: { before: '"allow": ["mcp__*"]', after: '"allow": ["mcp__docs__*"]' },
  triggers: ['"permissions"', ['mcp__', /^[\w-]*\*/]],
  triggersAnywhere: LIST_OPTIONS,
  find: (doc, context) => [
    ...rulesIn(doc, 'allow')
      .filter(({ value }) => MISPLACED.test(value))
      .map((rule) => found(toolOfRule(rule), 'error', `${SKIPPED} ${REMEDY}`, ruleForEachServer(doc, rule, context))),
    ...ownGrantsOf(doc)
      .filter(({ name }) => name.startsWith('mcp__') && MISPLACED.test(name))
      .map((entry) => found(entry, 'silent', `This wildcard approves nothing. ${REMEDY}`)),
  ],
};
