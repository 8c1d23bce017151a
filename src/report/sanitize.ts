import { anyWordOf } from '../prose/language.js';
import { once, oncePerText } from '../support/once.js';

export const MASK = '•••';

const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
/** A CI runner takes a line with one of these for a command. */
const RUNNER_COMMAND = /(?<=##(?:vso)?)\[|(?<=^\s*):(?=:)/g;

const unicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Shows escape codes, line ends and direction marks as text, so that a file cannot drive the terminal. */
export function printable(text: string): string {
  const escaped = text.replace(UNPRINTABLE, unicodeEscape);
  return /::|##/.test(escaped) ? escaped.replace(RUNNER_COMMAND, unicodeEscape) : escaped;
}

/** JSON that is also safe to show: `JSON.stringify` leaves C1 controls and direction marks raw. */
export const printableJson = (value: unknown, indent = 2): string =>
  JSON.stringify(value, null, indent)
    .replace(UNPRINTABLE, (char) => (char === '\n' ? char : unicodeEscape(char)))
    .replaceAll('##[', '##\\u005b');

const KNOWN_TOKEN =
  /\b(?:sk-|sk_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AKIA|AIza|eyJ)[\w.-]{12,}|(?<=\b(?:Bearer|Basic) )[\w.~+/=-]*\d[\w.~+/=-]*|(?<=:\/\/[^\s:/@]{0,80}:)[^\s@/]{1,200}(?=@)|(?<= (?:-u|--user) ["']?[\w.-]{1,40}:)[^\s"'$]+/g;
const NAMED_SECRET =
  /((?:key|token|secret|pass(?:w(?:or)?d|phrase)?|pwd|credentials?|auth|[_-](?:pat|pin|dsn)|webhook)\\?["']?[ \t]{0,3}(?:=[ \t]{0,3}\\?["']?|:[ \t]{0,3}(?:\\?["']|(?=\S*\d)))|--(?:api-key|token|password|secret) )(?![$<{[(])([^\s"'`,)\\]{4,})/gi;
/** Letters and digits in one run, as no word has them: 8 after `=`, or 14 anywhere. */
const RANDOM = /(?<![A-Za-z\d])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])(?:[A-Za-z\d]{14,}|(?<==["']?)[A-Za-z\d]{8,})/g;

/** "The password is `abc123`", in any language, and `mysql -pabc123`. */
const saidSecret = once(
  () =>
    new RegExp(
      String.raw`((?:${anyWordOf('PASSWORD').source})(?: is)?\W{1,6}|\bmysql.{0,80}? -p)(?=[\w!@#%^&-]*\d)[\w!@#%^&-]{6,}`,
      'gi',
    ),
);

/** A line of Markdown, or a message, without what looks like a secret. Other files are shown through `secrets.ts`. */
export const masked = (line: string): string =>
  /[\d=:]|--/.test(line)
    ? line
        .replace(KNOWN_TOKEN, MASK)
        .replace(NAMED_SECRET, `$1${MASK}`)
        .replace(saidSecret(), `$1${MASK}`)
        .replace(RANDOM, MASK)
    : line;

/** A few messages are repeated thousands of times. */
export const maskedMessage = oncePerText(masked);

export const sanitized = (line: string): string => printable(maskedMessage(line));

/** One word for a POSIX shell. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${printable(word).replaceAll("'", `'\\''`)}'`;
