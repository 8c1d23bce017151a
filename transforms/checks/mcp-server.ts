import { type JsonNode, jsonAt, keyOf, keyRange, memberAt, propertiesOf, valueNode } from '../../src/syntax/json.js';
import { commaBefore } from '../common/comma.js';
import { type Context, type Document, type Draft, found, insert, review, type Transform } from '../common/kit.js';
import { isMcpFile, serverNamesFor, serversIn } from '../common/mcp-servers.js';

const REMOTE_TYPE = /^(?:http|streamable-http|sse|ws)(?:-ide)?$/;

function serverFindings(doc: Document, server: JsonNode): Draft[] {
  const type = memberAt(server, 'type')?.value;
  const url = memberAt(server, 'url');
  const needed = REMOTE_TYPE.test(type) ? 'url' : 'command';
  const isKnown = type === undefined || type === 'stdio' || needed === 'url';
  if (server.type !== 'object' || (isKnown && memberAt(server, needed)?.type === 'string')) return [];
  const cause = `Claude Code does not load this ${isMcpFile(doc) ? 'server' : 'plugin'}`;
  if (!isKnown)
    return [found(keyRange(server), 'silent', `${cause}, as the \`type\` is not "stdio", "http", "sse" or "ws".`)];
  if (type || !url?.parent)
    return [found(keyRange(server), 'silent', `${cause}, as it needs a string as \`${needed}\`.`)];
  const member = `"type": "${/\/sse\/?(?:\?|$)/.test(url.value) ? 'sse' : 'http'}"`;
  const fix = review(insert(url.parent.offset, `${member}${commaBefore(doc, url.parent.offset)}`));
  return [found(keyRange(server), 'silent', `${cause}, as a \`url\` needs a \`type\`. Add \`${member}\`.`, fix)];
}

function inSettings(doc: Document, context: Context): Draft[] {
  const servers = doc.scope ? serversIn(doc) : [];
  const missing = servers.map(keyOf).filter((name) => !serverNamesFor(doc, context).includes(name));
  const key = jsonAt(doc, ['mcpServers']);
  const message = `Claude Code starts no MCP server from a settings file. Move to .mcp.json, or add with \`claude mcp add\`: ${missing.join(', ')}.`;
  return key && missing.length > 0 ? [found(keyRange(key), 'silent', message)] : [];
}

export const mcpServer: Transform = {
  id: 'mcp-server',
  title: 'An MCP server does not load',
  explanation:
    'A server is skipped if its `type` does not fit its `url` or `command`. A missing `type` is added after review.',
  example: { before: '"url": "https://example.com/mcp"', after: '"type": "http", "url": "https://example.com/mcp"' },
  triggers: ['"mcpServers"'],
  isAlwaysFor: isMcpFile,
  isCheck: true,
  find(doc, context) {
    if (doc.kind === 'settings') return inSettings(doc, context);
    if (doc.kind !== 'hooks' || doc.role !== 'live') return [];
    // Only a plugin may leave out the outer key.
    const isBare = isMcpFile(doc) && !jsonAt(doc, ['mcpServers']) && context.project.pluginOf(doc);
    return (isBare ? propertiesOf(jsonAt(doc, [])) : serversIn(doc)).flatMap((server) =>
      serverFindings(doc, valueNode(server)),
    );
  },
};
