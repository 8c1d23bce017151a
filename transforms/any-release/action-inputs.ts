import { textAfter, textBefore } from '../../src/model/lines.js';
import { ACTION, type ActionStep, actionStepsOf } from '../../src/syntax/actions.js';
import { isFlow, type YamlNode, yamlKey, yamlPair, yamlText, yamlTreeOf, yamlValue } from '../../src/syntax/yaml.js';
import {
  type Document,
  type Draft,
  type Edit,
  found,
  remove,
  replace,
  review,
  type Transform,
  textOf,
} from '../common/kit.js';

/** Each old input that is now an option in `claude_args`. */
const OPTIONS = new Map([
  ['model', '--model'],
  ['anthropic_model', '--model'],
  ['fallback_model', '--fallback-model'],
  ['max_turns', '--max-turns'],
  ['allowed_tools', '--allowedTools'],
  ['disallowed_tools', '--disallowedTools'],
  ['mcp_config', '--mcp-config'],
  ['custom_instructions', '--append-system-prompt'],
]);
const USE_PROMPT =
  'Use `prompt`, with `track_progress: true` if Claude is to see a pull request or issue and comment on it.';
const REMEDIES = new Map([
  ['mode', 'Remove it.'],
  ['direct_prompt', USE_PROMPT],
  ['override_prompt', USE_PROMPT],
  ['claude_env', 'Put the variables under `env` in the `settings` input.'],
  ['timeout_minutes', "Use the job's `timeout-minutes`."],
  ['experimental_allowed_domains', 'Nothing replaces it.'],
]);
/** The events that `track_progress` takes, and their kinds. */
const TRACKED = /^(?:\W|\b(?:pull_request|issues|types|opened|synchronize|ready_for_review|reopened)\b)+$/;

const nameOf = (input: YamlNode): string => yamlKey(input) ?? '';

/** One line of `claude_args`; nothing if no quoting keeps the value as it is. */
function optionFor(input: YamlNode): string | undefined {
  const option = OPTIONS.get(nameOf(input));
  const text = yamlText(input.children[1])?.trim() ?? '';
  const value = option?.endsWith('Tools') ? text.replace(/,?\s*\n\s*/g, ',') : text;
  if (/^[\w.-]+$/.test(value)) return `${option} ${value}`;
  if (/^(?:[^"\\`$\n]|\$\{\{)+$/.test(value)) return `${option} "${value}"`;
  return /^[^'\n]+$/.test(value) ? `${option} '${value}'` : undefined;
}

/** A bare `prompt` gets no pull request and no tool to comment with. Nothing if the events leave open what it needs. */
function promptKey(doc: Document, inputs: YamlNode, indent: string): string | undefined {
  const events = yamlValue(yamlTreeOf(doc).nodes[0], 'on');
  if (!events || yamlPair(inputs, 'prompt') || yamlPair(inputs, 'track_progress')) return undefined;
  const text = textOf(doc, events);
  if (yamlText(yamlValue(inputs, 'mode')) === 'agent' || !/pull_request|issue|workflow_call|^\*/.test(text))
    return 'prompt';
  return TRACKED.test(text) ? `track_progress: true${indent}prompt` : undefined;
}

/** All of a step's old inputs change together, or none. */
function conversion(doc: Document, inputs: YamlNode, old: readonly YamlNode[]): Edit[] | undefined {
  const indent = `\n${textBefore(doc, inputs.start)}`;
  const options = old.filter((input) => OPTIONS.has(nameOf(input)));
  const lines = options.map(optionFor);
  // Another step may share what has an anchor, and a comment would become part of the new block.
  const isPlain = !isFlow(inputs) && !/: +[&*]\w|experimental-review/.test(textOf(doc, inputs.parent ?? inputs));
  const hasRoom = !options[0] || !(yamlPair(inputs, 'claude_args') || textAfter(doc, options[0].end).trim());
  if (!isPlain || !hasRoom || lines.includes(undefined)) return undefined;
  const edits = old.flatMap((input) => {
    if (input === options[0]) return replace(input, ['claude_args: |', ...lines].join(`${indent}  `));
    if (options.includes(input) || nameOf(input) === 'mode') return remove(input, inputs.children);
    const key = nameOf(input) === 'direct_prompt' && promptKey(doc, inputs, indent);
    return key ? replace(input.children[0] as YamlNode, key) : [];
  });
  return edits.length === old.length ? edits : undefined;
}

function stepFindings(doc: Document, { uses, inputs, version }: ActionStep): Draft[] {
  if (yamlText(uses)?.includes('base-action')) return [];
  const old = (inputs?.children ?? []).filter((input) => OPTIONS.has(nameOf(input)) || REMEDIES.has(nameOf(input)));
  const edits = inputs && conversion(doc, inputs, old);
  const fix = edits && review(...edits);
  if (/^(?:beta|v0\b.*)$/.test(version)) {
    const start = doc.text.lastIndexOf('@', uses.end) + 1;
    // The old version ignored `prompt` and answered in a comment. With it, v1 would post nothing.
    const hasPrompt = inputs !== undefined && yamlPair(inputs, 'prompt') !== undefined;
    const newVersion = replace({ start, end: start + version.length }, 'v1');
    const upgrade = edits && !hasPrompt ? review(newVersion, ...edits) : undefined;
    return [
      found(
        uses,
        'stale',
        'This version of the action is frozen on Claude Code 1.0. Move to @v1 and its inputs.',
        upgrade,
      ),
    ];
  }
  // A commit hides the version, but is usually followed by a comment that names it.
  if (!/^(?:v[1-9]|main)|#\s*v[1-9]/.test(version + textAfter(doc, uses.end))) return [];
  return old.map((input) => {
    const name = nameOf(input);
    const remedy = REMEDIES.get(name) ?? `Pass ${OPTIONS.get(name)} in \`claude_args\`.`;
    const message = `Version 1 of the action ignores \`${name}\`, and the job still passes. ${remedy}`;
    return found(input.children[0] as YamlNode, name === 'mode' ? 'stale' : 'silent', message, fix);
  });
}

export const actionInputs: Transform = {
  id: 'action-inputs',
  title: 'claude-code-action v1 ignores the old inputs',
  explanation:
    'Prompts, limits and denials given through them are lost. `direct_prompt` becomes `prompt`, with `track_progress` on a pull request or issue, so that the review is still posted. Most others become options in `claude_args`, and `@beta` becomes `@v1`. A step changes whole, after review, or is reported.',
  example: { before: 'max_turns: 5', after: 'claude_args: |\n  --max-turns 5' },
  triggers: [],
  triggersAnywhere: [ACTION],
  find: (doc) => actionStepsOf(doc).flatMap((step) => stepFindings(doc, step)),
};
