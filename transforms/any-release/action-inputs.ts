import { textAfter, textBefore } from '../../src/model/lines.js';
import { ACTION, type ActionStep, actionStepsOf } from '../../src/syntax/actions.js';
import { isFlow, type YamlNode, yamlKey, yamlPair, yamlText } from '../../src/syntax/yaml.js';
import { type Document, type Draft, type Edit, found, remove, replace, review, type Transform } from '../common/kit.js';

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
const PROMPTS = ['direct_prompt', 'override_prompt'];
/** What a person must do about each of the others. */
const BY_HAND = new Map([
  ['claude_env', 'Put the variables under `env` in the `settings` input.'],
  ['timeout_minutes', "Use the job's `timeout-minutes`."],
  ['experimental_allowed_domains', 'Nothing replaces it.'],
]);

const inputText = (pair: YamlNode): string | undefined => yamlText(pair.children[1])?.trim();

/** One word of `claude_args`; nothing if no quoting keeps it as it is. */
function quoted(key: string, value: string): string | undefined {
  const line = key.endsWith('_tools')
    ? value.replace(/\s*,?\s*\n\s*/g, ',')
    : key === 'mcp_config'
      ? value.replace(/\s*\n\s*/g, ' ')
      : value;
  if (line.includes('\n') || !line) return undefined;
  if (/^[\w.-]+$/.test(line)) return line;
  return !/["\\`]|\$(?!\{\{)/.test(line) ? `"${line}"` : line.includes("'") ? undefined : `'${line}'`;
}

/** All of a step's old inputs change together, or none. */
function conversion(doc: Document, { inputs }: ActionStep, old: readonly YamlNode[]): Edit[] | undefined {
  const named = (test: (key: string) => boolean): YamlNode[] => old.filter((pair) => test(yamlKey(pair) as string));
  const [prompts, options] = [named((key) => PROMPTS.includes(key)), named((key) => OPTIONS.has(key))];
  const existing = yamlPair(inputs, 'claude_args');
  const words = options.map((pair) => quoted(yamlKey(pair) as string, inputText(pair) ?? ''));
  const hasTemplates = prompts.some(
    (pair) => yamlKey(pair) === 'override_prompt' && /\$[A-Z_]{3}/.test(inputText(pair) ?? ''),
  );
  const isBlocked =
    named((key) => BY_HAND.has(key)).length > 0 || prompts.length + Number(Boolean(yamlPair(inputs, 'prompt'))) > 1;
  if (!inputs || isFlow(inputs) || isBlocked || hasTemplates || words.includes(undefined)) return undefined;
  const holder = options.length > 0 ? (existing ?? options[0]) : undefined;
  const indent = `\n${' '.repeat(textBefore(doc, inputs.start).length + 2)}`;
  const lines = [
    ...(existing ? (inputText(existing) ?? '').split('\n') : []),
    ...options.map((pair, index) => `${OPTIONS.get(yamlKey(pair) as string)} ${words[index]}`),
  ];
  // A comment after the old value would become part of the new block.
  if (holder && textAfter(doc, holder.end).trim()) return undefined;
  return [
    ...prompts.map((pair) => replace(pair.children[0] as YamlNode, 'prompt')),
    ...(holder ? [replace(holder, `claude_args: |${indent}${lines.join(indent)}`)] : []),
    ...old.filter((pair) => pair !== holder && !prompts.includes(pair)).map((pair) => remove(pair, inputs.children)),
  ];
}

function stepFindings(doc: Document, step: ActionStep): Draft[] {
  const { uses, inputs } = step;
  // A commit hides the version, but is usually followed by a comment that names it.
  const version = /^[0-9a-f]{40}$/.test(step.version)
    ? (/#\s*(v\d\S*)/.exec(textAfter(doc, uses.end))?.[1] ?? '')
    : step.version;
  const isOld = /^(?:beta|v0\b.*)$/.test(version);
  if (yamlText(uses)?.includes('base-action') || !(isOld || /^(?:v[1-9]|main)/.test(version))) return [];
  const old = (inputs?.children ?? []).filter((pair) => {
    const key = yamlKey(pair) ?? '';
    return key === 'mode' || PROMPTS.includes(key) || OPTIONS.has(key) || BY_HAND.has(key);
  });
  const edits = old.length > 0 ? conversion(doc, step, old) : [];
  if (isOld) {
    const at = doc.text.lastIndexOf('@', uses.end) + 1;
    const fix =
      edits && version === step.version
        ? review(replace({ start: at, end: at + version.length }, 'v1'), ...edits)
        : undefined;
    return [
      found(
        uses,
        'stale',
        'This version of the action is frozen on Claude Code 1.0. Move to @v1 and its inputs; a `prompt` there runs without a mention.',
        fix,
      ),
    ];
  }
  const fix = edits && review(...edits);
  return old.map((pair) => {
    const key = yamlKey(pair) as string;
    const remedy =
      BY_HAND.get(key) ??
      (OPTIONS.has(key)
        ? `Pass ${OPTIONS.get(key)} in \`claude_args\`.`
        : key === 'mode'
          ? 'Remove it.'
          : 'Use `prompt`.');
    return found(
      pair.children[0] as YamlNode,
      key === 'mode' ? 'stale' : 'silent',
      `Version 1 of the action ignores \`${key}\`, and the job still passes. ${remedy}`,
      fix,
    );
  });
}

export const actionInputs: Transform = {
  id: 'action-inputs',
  title: 'claude-code-action v1 ignores the old inputs',
  explanation:
    'Prompts, limits and denials given through them are lost, and the job still passes. `direct_prompt` and `override_prompt` become `prompt`; the model, turn, tool, MCP and instruction inputs become options in `claude_args`; `mode` goes; `@beta` and `@v0` become `@v1`. All of a step changes together, after review, as a `prompt` runs without a mention. `claude_env`, `timeout_minutes` and values of several lines are reported.',
  example: {
    before: 'direct_prompt: Review this.\nmax_turns: 5',
    after: 'prompt: Review this.\nclaude_args: |\n  --max-turns 5',
  },
  triggers: [],
  triggersAnywhere: [ACTION],
  find: (doc) => actionStepsOf(doc).flatMap((step) => stepFindings(doc, step)),
};
