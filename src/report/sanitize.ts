import type { Kind } from '../model/document.js';
import { oncePerText } from '../support/once.js';

const MASK = '•••';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to catch
const UNPRINTABLE = /[\0-\x08\n-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

const unicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Shows escape codes, line ends and direction marks as text, so that a file cannot drive the terminal. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, unicodeEscape);

/** JSON that is also safe to show: `JSON.stringify` leaves C1 controls and direction marks raw. */
export const printableJson = (value: unknown, indent = 2): string =>
  JSON.stringify(value, null, indent).replace(UNPRINTABLE, (char) => (char === '\n' ? char : unicodeEscape(char)));

const KNOWN_TOKEN =
  /\b(?:sk-|sk_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AKIA|AIza|eyJ)[\w.-]{12,}|(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{8,}|(?<=:\/\/[^\s:/@]{0,80}:)[^\s@/]{1,200}(?=@)/g;
const NAMED_SECRET =
  /((?:key|token|secret|passw(?:or)?d|credentials?|auth)\\?["']?[ \t]{0,3}[:=][ \t]{0,3}\\?["']?|--(?:api-key|token|password|secret) )(?![$<{[(])([^\s"'`,)\\]{6,})/gi;
/** Claude Code's own switches, which the diff is about. */
const PUBLIC_VARIABLE =
  /^(?!.*(?:KEY|TOKEN|SECRET|PASS|AUTH|CERT|HEADER|URL|PROXY))(?:CLAUDE_|DISABLE_|ENABLE_|TASK_MAX|ANTHROPIC_\w*MODEL$)/;
const PUBLIC_KEY =
  /^(?:\$schema|matcher|type|model|theme|teammate\w+|defaultMode|keybindingFlavor|feedbackDrafts|subagentPromptCacheTtl|crossSessionInbound|dialogExpiry|commit|pr)$/;
const HARMLESS_VALUE = /^["']?(?:\d{0,3}|true|false|[\^~]?\d+\.\d+\.\d+|\$\{\{[^}]*\}\}|\$[{(]?[\w}]+)["']?$/;
const JSON_ITEM = /"((?:[^"\\]|\\.)*)"(?:(\s*:\s*)("(?:[^"\\]|\\.)*"|\d+)|(\s*:))?/g;
const ASSIGNMENT = /(?<![\w$-])([A-Z][A-Z\d_]*|^[a-z_]+(?==))(=|:[ \t]+)(?!["']?\$\()("[^"]*"|'[^']*'|\S+)/g;

function maskRule(rule: string): string {
  const [, tool, specifier] = /^([A-Z]\w+|mcp__[\w*-]+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  if (!tool) return MASK;
  const runsCommand = /^(?:Bash|PowerShell|WebFetch|Monitor|mcp__.*)$/.test(tool);
  const isPlain = /^(?:[a-z][a-z.-]{0,15}(?: [a-z]{1,12})?(?::\*| \*)?|domain:[a-z.*-]+|\*)$/.test(specifier ?? '*');
  return runsCommand && !isPlain ? `${tool}(${MASK})` : rule;
}

/** Settings hold secrets under any name, so only what is known to be harmless is shown. */
const maskSettings = (line: string): string =>
  line.replace(JSON_ITEM, (whole, key: string, colon?: string, value?: string, opens?: string) => {
    if (value === undefined) return opens ? whole : `"${maskRule(key)}"`;
    const isNumericSetting = /^\d/.test(value) && /^[a-z]+[A-Z]/.test(key);
    return PUBLIC_KEY.test(key) || PUBLIC_VARIABLE.test(key) || HARMLESS_VALUE.test(value) || isNumericSetting
      ? whole
      : `"${key}"${colon}"${MASK}"`;
  });

const maskAssignments = (line: string): string =>
  line.replace(ASSIGNMENT, (whole, name: string, operator: string, value: string) =>
    PUBLIC_VARIABLE.test(name) || HARMLESS_VALUE.test(value) ? whole : name + operator + MASK,
  );

/** One line of a file, or a message, without its secrets. */
export function masked(line: string, kind?: Kind): string {
  const isJson = kind === 'settings' || kind === 'hooks' || kind === 'package' || kind === 'text';
  const byKind = isJson ? maskSettings(line) : line;
  return (kind === 'shell' || kind === 'yaml' || kind === 'text' ? maskAssignments(byKind) : byKind)
    .replace(KNOWN_TOKEN, MASK)
    .replace(NAMED_SECRET, `$1${MASK}`);
}

/** A few messages are repeated thousands of times. */
export const maskedMessage = oncePerText((message) => masked(message));

export const sanitized = (line: string, kind?: Kind): string => printable(masked(line, kind));

/** One word for a POSIX shell. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${printable(word).replaceAll("'", `'\\''`)}'`;
