import { pythonKeywords, pythonTreeOf } from '../../src/syntax/python.js';
import { usesSdk } from '../../src/syntax/sdk.js';
import type { Node } from '../../src/syntax/tree.js';
import { commaBefore } from '../common/comma.js';
import { matchesInCode } from '../common/hook-input.js';
import {
  type Context,
  type Document,
  type Edit,
  found,
  insert,
  oncePer,
  rangeOf,
  replace,
  review,
  type Transform,
  textOf,
} from '../common/kit.js';

const OLD_NAME = /claude[-_]code[-_]sdk|ClaudeCodeOptions/;
/** As a line of a requirements file, or quoted in pyproject.toml. */
const REQUIREMENT = /(?<=^|")claude[-_]code[-_]sdk(?:\s*[<>=~!]=?\s*[\d.*]+,?)*(?=\s*(?:"[,\]\s]|[#;]|$))/m;
const PRESET = 'system_prompt={"type": "preset", "preset": "claude_code"}';

/** Such code falls back from one package to the other. */
const namesBoth = ({ text }: Document): boolean => /claude.code.sdk/.test(text) && /claude.agent.sdk/.test(text);

/** Keeps the system prompt of one `ClaudeCodeOptions(…)`. */
function presetEdits(doc: Document, call: Node): Edit[] {
  const first = call.children.at(-1)?.children[1];
  if (!first || pythonKeywords(doc, call).has('system_prompt')) return [];
  return [insert(first.start, first.type === ')' ? PRESET : PRESET + commaBefore(doc, first.start))];
}

/** Nothing for a file that cannot be moved whole. */
function editsIn(doc: Document): Edit[] | undefined {
  if (doc.kind !== 'python') {
    const requirement = REQUIREMENT.exec(doc.text);
    const isOnlyUse = doc.text.split(OLD_NAME).length === 2 && /requirements|pyproject/.test(doc.path);
    return requirement && isOnlyUse ? [replace(rangeOf(requirement), 'claude-agent-sdk>=0.1.60')] : undefined;
  }
  const { nodes } = pythonTreeOf(doc);
  const old = nodes.filter((node) => (node.isName || node.type === 'String') && OLD_NAME.test(textOf(doc, node)));
  // E.g. `patch("claude_code_sdk.query")`, or options that are not all in view.
  const isHidden = old.some((node) => !node.isName) || /append_system_prompt|Options\([^)]*\*\*/.test(doc.text);
  const isBare = /\bquery\(/.test(doc.text) && !/options/i.test(doc.text);
  if (isHidden || isBare || !usesSdk(doc) || namesBoth(doc)) return undefined;
  const renames = old.map((name) => replace(name, textOf(doc, name).replace('code', 'agent').replace('Code', 'Agent')));
  if (!doc.text.includes('claude_code_sdk')) return renames;
  const calls = nodes.filter(
    ({ type, children: [callee] }) => type === 'CallExpression' && callee && /CodeOptions$/.test(textOf(doc, callee)),
  );
  return [...renames, ...calls.flatMap((call) => presetEdits(doc, call))];
}

/** A file that would be left behind with the old package, so that none may move. */
const obstacleIn = oncePer(({ project }: Context) =>
  project
    .everything()
    .filter((doc) => doc.kind !== 'markdown' && OLD_NAME.test(doc.text))
    .find((doc) => !project.documents.includes(doc) || !editsIn(doc)),
);

export const pythonSdk: Transform = {
  id: 'python-sdk',
  release: '2.0.0',
  title: 'The Python SDK is now `claude-agent-sdk`',
  explanation:
    'The package, its module and `ClaudeCodeOptions` are renamed after review, in every file or in none. The new default system prompt is minimal, so the options get the `claude_code` preset.',
  example: {
    before: 'from claude_code_sdk import ClaudeCodeOptions',
    after: 'from claude_agent_sdk import ClaudeAgentOptions',
  },
  triggers: [],
  triggersAnywhere: ['claude_code_sdk', 'claude-code-sdk', 'ClaudeCodeOptions'],
  find(doc, context) {
    const requirement = /(?:requirements[^/]*|pyproject\.toml|Pipfile)$/.test(doc.path) && OLD_NAME.exec(doc.text);
    const [use] = usesSdk(doc) ? matchesInCode(doc, OLD_NAME) : [];
    const place = requirement ? rangeOf(requirement) : use;
    if (!place || namesBoth(doc)) return [];
    const obstacle = obstacleIn(context);
    const edits = obstacle ? undefined : editsIn(doc);
    const caveat = obstacle ? ` Move every file at once, ${obstacle.path} too.` : '';
    const message = `The old SDK raises on messages that Claude Code now sends. Install claude-agent-sdk, and use ClaudeAgentOptions(${PRESET}).${caveat}`;
    return [found(place, use ? 'error' : 'stale', message, edits && review(...edits))];
  },
};
