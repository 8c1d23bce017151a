import { textBefore } from '../../src/model/lines.js';
import { pythonKeywords, pythonTreeOf } from '../../src/syntax/python.js';
import { usesSdk } from '../../src/syntax/sdk.js';
import type { Node } from '../../src/syntax/tree.js';
import {
  type Document,
  type Draft,
  type Edit,
  found,
  insert,
  matchesOf,
  rangeOf,
  replace,
  review,
  type Transform,
  textOf,
} from '../common/kit.js';

const NAMES = new Map([
  ['claude_code_sdk', 'claude_agent_sdk'],
  ['ClaudeCodeOptions', 'ClaudeAgentOptions'],
]);
const PRESET = '"type": "preset", "preset": "claude_code"';

/** The edits that keep the system prompt of one `ClaudeCodeOptions(…)`. */
function promptEdits(doc: Document, call: Node): Edit[] {
  const keywords = pythonKeywords(doc, call);
  const parts = call.children.at(-1)?.children ?? [];
  const append = keywords.get('append_system_prompt');
  const [first, key] = [parts[1], append && parts[parts.indexOf(append) - 2]];
  if (keywords.has('system_prompt') || !first || parts.some((part) => textOf(doc, part) === '**')) return [];
  if (append && key)
    return [
      replace({ start: key.start, end: append.end }, `system_prompt={${PRESET}, "append": ${textOf(doc, append)}}`),
    ];
  const lead = textBefore(doc, first.start);
  const gap = first.type === ')' ? '' : lead.trim() ? ', ' : `,\n${lead}`;
  return [insert(first.start, `system_prompt={${PRESET}}${gap}`)];
}

function inCode(doc: Document): Draft[] {
  const { nodes } = pythonTreeOf(doc);
  const names = nodes.filter((node) => node.isName && NAMES.has(textOf(doc, node)));
  const calls = nodes.filter(
    ({ type, children: [callee] }) =>
      type === 'CallExpression' && callee && /\bClaudeCodeOptions$/.test(textOf(doc, callee)),
  );
  const renames = names.map((name) => replace(name, NAMES.get(textOf(doc, name)) as string));
  // Code that names both packages falls back from one to the other.
  const isOld = doc.text.includes('claude_code_sdk');
  if (!names[0] || (isOld && doc.text.includes('claude_agent_sdk'))) return [];
  const fix = { ...review(), edits: [...renames, ...(isOld ? calls.flatMap((call) => promptEdits(doc, call)) : [])] };
  const message = isOld
    ? 'claude_code_sdk is no longer updated. Use claude_agent_sdk and ClaudeAgentOptions, with the preset that keeps the system prompt.'
    : 'claude_agent_sdk has no ClaudeCodeOptions, so this fails. Use ClaudeAgentOptions.';
  return [found(names[0], isOld ? 'stale' : 'error', message, fix)];
}

/** A line of a requirements file, or a quoted requirement in pyproject.toml. The old version pin means nothing to the new package. */
const inRequirements = (doc: Document): Draft[] =>
  matchesOf(/(?<=^|")claude[-_]code[-_]sdk(?:\s*[<>=~!]=?\s*[\d.*]+,?)*(?=\s*(?:"[,\]\s]|[#;]|$))/gm, doc.text)
    .filter(() => /(?:requirements[^/]*|pyproject\.toml)$/.test(doc.path) && !doc.text.includes('claude-agent-sdk'))
    .map((match) =>
      found(
        rangeOf(match),
        'stale',
        'claude-code-sdk is no longer updated. Depend on claude-agent-sdk, then install.',
        review(replace(rangeOf(match), 'claude-agent-sdk>=0.1.0')),
      ),
    );

export const pythonSdk: Transform = {
  id: 'python-sdk',
  release: '2.0.0',
  title: 'The Python SDK is now `claude-agent-sdk`',
  explanation:
    'The package, its module and `ClaudeCodeOptions` are renamed after review, as you must install again. The new SDK starts with a minimal system prompt, so each set of options gets the `claude_code` preset, and `append_system_prompt` becomes its `append`. A `query()` with no options needs that preset added by you.',
  example: {
    before: 'from claude_code_sdk import ClaudeCodeOptions',
    after: 'from claude_agent_sdk import ClaudeAgentOptions',
  },
  triggers: [],
  triggersAnywhere: ['claude_code_sdk', 'claude-code-sdk', 'ClaudeCodeOptions'],
  find: (doc) => (doc.kind === 'text' ? inRequirements(doc) : doc.kind === 'python' && usesSdk(doc) ? inCode(doc) : []),
};
