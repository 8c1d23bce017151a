import { textBefore } from '../../src/model/lines.js';
import { type JsonNode, nodeRange } from '../../src/syntax/json.js';
import { frontmatterListsOf } from '../../src/syntax/tool-lists.js';
import {
  type Context,
  type Document,
  type Draft,
  type Fix,
  found,
  replace,
  review,
  type Transform,
} from '../common/kit.js';
import { serverNamesFor } from '../common/mcp-servers.js';
import { isInvocable, rulesIn, toolOfRule } from '../common/permissions.js';

const MISPLACED = /^(?!mcp__[\w-]+__)[\w-]*\*[\w*-]*$/;
const REMEDY = 'Name each tool, or each server as `mcp__server__*`.';

/** E.g. `mcp__*__search` becomes a rule for each server in .mcp.json. */
function ruleForEachServer(doc: Document, rule: JsonNode, context: Context): Fix | undefined {
  const [, prefix, tool = '__*'] = /^mcp__([\w-]*)\*(__[\w*-]+)?$/.exec(rule.value) ?? [];
  const rules = serverNamesFor(doc, context)
    .filter((name) => prefix !== undefined && name.startsWith(prefix))
    .map((name) => `"mcp__${name.replace(/[^\w-]/g, '_')}${tool}"`)
    .filter((text) => !doc.text.includes(text));
  const lead = textBefore(doc, rule.offset);
  return rules.length > 0 ? review(replace(nodeRange(rule), rules.join(lead.trim() ? ', ' : `,\n${lead}`))) : undefined;
}

function inSettings(doc: Document, rule: JsonNode, context: Context): Draft[] {
  if (MISPLACED.test(rule.value)) {
    const message = `Claude Code skips an allow rule with this wildcard, and stops at start-up to say so. ${REMEDY}`;
    return [found(toolOfRule(rule), 'error', message, ruleForEachServer(doc, rule, context))];
  }
  const named = /^mcp__((?:(?!__)[\w-])+)$/.exec(rule.value)?.[1];
  const lost = named && serverNamesFor(doc, context).find((name) => name.startsWith(`${named}__`));
  if (!lost || doc.text.includes(`mcp__${lost}`)) return [];
  const message = `This rule no longer covers the server "${lost}". Add \`mcp__${lost}__*\`.`;
  return [{ ...found(toolOfRule(rule), 'silent', message), release: '2.1.299' }];
}

export const allowWildcard: Transform = {
  id: 'allow-wildcard',
  release: '2.1.166',
  lastRelease: '2.1.299',
  title: 'An allow rule must name its tool or its MCP server',
  explanation:
    'A wildcard may stand only after `mcp__server__`; deny rules take any. After review, `mcp__*` becomes a rule for each server in `.mcp.json`. Since 2.1.299, `mcp__a` does not cover a server named `a__b`.',
  example: { before: '"allow": ["mcp__*"]', after: '"allow": ["mcp__docs__*"]' },
  triggers: ['"permissions"', ['mcp__', /^[\w-]*\*/]],
  find: (doc, context) => [
    ...rulesIn(doc, 'allow').flatMap((rule) => inSettings(doc, rule, context)),
    ...(isInvocable(doc) ? frontmatterListsOf(doc) : [])
      .flatMap(({ purpose, entries }) => (purpose === 'allow' ? entries : []))
      .filter(({ name }) => name.startsWith('mcp__') && MISPLACED.test(name))
      .map((entry) => found(entry, 'silent', `This wildcard approves nothing. ${REMEDY}`)),
  ],
};
