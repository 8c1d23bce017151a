import { CALLED_TOOLS, TELLTALE_KEYS } from '../catalogue/calls.js';
import { HOOK_EVENTS } from '../catalogue/hook-events.js';
import { MODEL_ALIASES } from '../catalogue/models.js';
import { SETTINGS } from '../catalogue/settings.js';
import { CURRENT_TOOLS, FORMER_TOOLS, isDistinctName } from '../catalogue/tools.js';
import { FORMER_VARIABLES, VARIABLES } from '../catalogue/variables.js';
import type { Revision } from '../engine/revision.js';
import type { Document } from '../model/document.js';
import type { Finding } from '../model/finding.js';
import { textOf } from '../model/range.js';
import { once, oncePer } from '../support/once.js';
import { assignmentsOf } from '../syntax/assignments.js';
import { frontmatterOf } from '../syntax/frontmatter.js';
import { treeOf } from '../syntax/trees.js';
import { MASK, masked } from './sanitize.js';

const WORD = /[\w\u0080-\uffff](?:[\w\u0080-\uffff-]*[\w\u0080-\uffff])?/g;

/** Words that say nothing about their user: those of the languages, and Claude Code's own. */
const vocabulary = once(
  () =>
    new Set([
      ...'0 1 true false null True False None if then else elif fi case esac in not and or for while do done export env exit return echo test const let var import from as def await async function new switch break jq r p s n z claude npx bash sh node python python3 remote-control print tool_name tool_input name type command matcher hooks allowedTools disallowedTools model debug verbose output-format json permission-mode max-turns dangerously-skip-permissions teammate-mode anthropics claude-code-action CLAUDE_PLUGIN_ROOT CLAUDE_PROJECT_DIR'.split(
        ' ',
      ),
      ...CURRENT_TOOLS,
      ...MODEL_ALIASES,
      ...HOOK_EVENTS,
      ...Object.keys({ ...FORMER_TOOLS, ...FORMER_VARIABLES, ...SETTINGS }),
      ...Object.values(VARIABLES).map(({ name }) => name),
      ...Object.values(SETTINGS).flatMap(({ values }) => Object.keys(values)),
    ]),
);

/** The keys and values of a hook's input and output, and the like. */
const HOOK_WORDS =
  /^(?:allow|deny|ask|block|approve|prompt|agent|session_id|agent_(?:id|type)|teammate_name|hook_event_name|file_path|unknown|default|utf-?8|inherit|plan|delegate|bypassPermissions|acceptEdits|dontAsk|completed|pending|in_progress|team-lead|create|delete|start|stop|end|check|init|cleanup|pre|post|run|uv|bun)$/;

export const isKnownWord = (word: string): boolean => vocabulary().has(word) || HOOK_WORDS.test(word);

/** A name that only Claude Code uses, so that a text which holds it is about Claude Code. */
export const CLAUDE_NAME = new RegExp(
  String.raw`\b(?:${[...CALLED_TOOLS.filter(isDistinctName), ...TELLTALE_KEYS].join('|')}|CLAUDE_CODE_\w+)\b|\.claude/teams`,
);

/** "**Password:** `hunter`" and "| API key | `abc!` |": a value in a code span or quotes, after its label. */
const LABELLED =
  /((?:pass(?:word|phrase)|secret|token|api[ _-]?key|パスワード|密码|비밀번호)[*_ ]{0,3}(?:[:：=|]| is)[*_ ]{0,4}[`"'])(?![$<{])[^`"']{4,}/gi;

const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/** Turns a line of a file, before or after its fixes, into what may be shown of it. */
export type Screen = (line: string) => string;

/** Some fields of a frontmatter hold the same as a settings file, so their values are hidden as there. */
export const markdownScreenFor = oncePer((doc: Document): Screen => {
  const hidden = new Set(
    (frontmatterOf(doc)?.fields ?? [])
      .filter(({ key }) => /^(?:mcpServers|env|hooks)$/.test(key))
      .flatMap((field) => textOf(doc, field).split(/\r?\n/))
      .filter((line) => !/^\W*(?:matcher|type|timeout):|^mcpServers: \[[^{]*$/.test(line)),
  );
  return (line) =>
    hidden.has(line)
      ? line.replace(/(?<=: +|^\s*- (?!\w+:))\S.*|(?<=^\s+)[^:\s-][^:]*$/, MASK)
      : masked(line.replace(LABELLED, `$1${MASK}`));
});

/**
 * Outside Markdown a secret can stand under any name, so nothing is shown but keys and identifiers, the words that the
 * findings are about, and the words that the fixes bring in. `hidden` are values to hide even so.
 */
export function screenFor(
  { original, splices }: Revision,
  findings: readonly Finding[],
  hidden: readonly string[] = [],
): Screen {
  if (original.kind === 'markdown') return markdownScreenFor(original);
  // A parser is not loaded just to show a line of a script.
  const isParsed = original.kind !== 'script' || splices.length > 0;
  const names = isParsed
    ? [...(treeOf(original)?.nodes.filter((node) => node.isName) ?? []), ...assignmentsOf(original)]
    : [];
  const old = new Set(splices.length > 0 ? wordsIn(original.text) : []);
  const shown = new Set([
    ...[...names, ...findings].flatMap((range) => wordsIn(textOf(original, range))),
    ...splices.flatMap(({ text }) => wordsIn(text)).filter((word) => !old.has(word)),
  ]);
  for (const word of hidden.flatMap(wordsIn)) shown.delete(word);
  return (line) =>
    line
      .replace(WORD, (word) =>
        shown.has(word) || shown.has(word.replace(/__$/, '')) || vocabulary().has(word) ? word : MASK,
      )
      .replace(/•••(?:[^\w"'`()[\]{},;|=]*•••)+/g, MASK);
}
