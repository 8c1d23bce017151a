import type { Document } from '../model/document.js';
import { matchAt, type Range } from '../model/range.js';
import { callAround } from '../syntax/calls.js';

/**
 * - `word`: in Japanese, Korean and Chinese, one character.
 * - `code`: a code span, a call, an identifier such as `TaskList`, or `key: "value"`.
 * - `value`: a quotation, a placeholder, a path or a URL.
 */
export type TokenKind = 'word' | 'code' | 'value' | 'number' | 'mark';

export interface Token extends Range {
  readonly kind: TokenKind;
  /** What patterns compare: in lower case, a mark in its ASCII form, and for code its `name`. */
  readonly text: string;
  /** The identifier that a word or code is, calls or sets, as written. */
  readonly name?: string;
  /** For code that sets a key: the value without its quotes. */
  readonly value?: string;
  /** Text of its own inside a quotation or a longer code span. */
  readonly inner?: Range;
  /** Where the value of `key: "value"` stands. */
  readonly quoted?: Range;
}

const LETTER = 'A-Za-z\\u00c0-\\u024f\\u0370-\\u052f';
const TOKEN = new RegExp(
  [
    // The groups are those that `tokenOf` names.
    '(`+)([^`\\n]{1,400})\\1',
    '([a-z][a-z_]*)(?:: ?|=)"([^"\\n]{0,200})"',
    '("[^"\\n]{0,400}"|“[^”\\n]{0,400}”|「[^」\\n]{0,400}」)',
    '(https?://[!-(*-~]+|\\$?\\{[^{}\\n]{1,80}\\}|<[\\w -]{1,60}>|\\$\\w+|--[a-z][\\w-]*)',
    '(v?[\\d０-９]+(?:[.,]\\d+)*(?![\\w-]*[A-Za-z]))',
    `((?:~?/|\\.{1,2}/?)?[${LETTER}\\d](?:(?:\\\\?_+|[-'’./]|/[.{<$*]|[}>]/)?[${LETTER}\\d])*/?)`,
    '[-=]+>|--|[^\\s*_\\\\\\ufe0f]',
  ].join('|'),
  'gu',
);
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
const IDENTIFIER = /^([A-Za-z_][\w-]*)(?:\(.*\)|(?::|=| =) ?["']?(.*?)["']?)?$/s;
/** `TaskList` and `run_in_background`, but not `Task`. */
const CODE_WORD = /[a-z][A-Z]|_/;
/** `src/Agent`, `index.ts` and `a/b/c`, but not `Agent/Task` or `pass/fail`. */
const PATH = /^[~./]|\/$|\.\w\w|^[a-z][^/]*\/.*[A-Z/]|\/[a-z][^/]*\//;
const SAME_MARK: Readonly<Record<string, string>> = {
  '、': ',',
  '。': '.',
  '・': '/',
  '·': '/',
  '–': '—',
  '-': '—',
  '--': '—',
  '⇒': '→',
  '➡': '→',
};

type Details = Pick<Token, 'name' | 'value' | 'inner' | 'quoted'>;

/** Every token has every field, so that the engine sees objects of one shape. */
const token = (
  start: number,
  end: number,
  kind: TokenKind,
  text: string,
  { name, value, inner, quoted }: Details = {},
): Token => ({
  start,
  end,
  kind,
  text,
  name,
  value,
  inner,
  quoted,
});

function wordToken(word: string, start: number): Token {
  const end = start + word.length;
  if (PLAIN_WORD.test(word)) return token(start, end, 'word', word.toLowerCase(), { name: word });
  const name = word.replaceAll('\\', '');
  const text = name.toLowerCase().replace('’', "'");
  if (PATH.test(word)) return token(start, end, 'value', text);
  return token(start, end, CODE_WORD.test(word) ? 'code' : 'word', text, { name });
}

function characterToken(start: number, end: number, text: string): Token {
  if (/[ぁ-ゖァ-ヺー々一-鿿가-힣\u0590-\u1fff]/.test(text)) return token(start, end, 'word', text);
  const isArrow = /.>/.test(text);
  return token(start, end, 'mark', isArrow ? '→' : (SAME_MARK[text] ?? text));
}

function tokenOf(match: RegExpExecArray, start: number): Token {
  const { 0: whole, 1: ticks = '', 2: span, 3: key, 4: value, 5: quote, 6: path, 7: number, 8: word } = match;
  const end = start + whole.length;
  if (word !== undefined) return wordToken(word, start);
  if (span !== undefined) {
    const { 1: name, 2: set } = IDENTIFIER.exec(span) ?? [];
    const inner = { start: start + ticks.length, end: end - ticks.length };
    return token(start, end, 'code', (name ?? span).toLowerCase(), { name, value: set, inner });
  }
  if (key !== undefined)
    return token(start, end, 'code', key, {
      name: key,
      value,
      quoted: { start: start + whole.indexOf('"') + 1, end: end - 1 },
    });
  if (quote !== undefined)
    return token(start, end, 'value', whole.slice(1, -1), { inner: { start: start + 1, end: end - 1 } });
  if (path !== undefined) return token(start, end, 'value', whole);
  const text = whole < '\x80' ? whole : whole.normalize('NFKC');
  return number === undefined ? characterToken(start, end, text) : token(start, end, 'number', text);
}

/** Emphasis is no token. `callAt` gives the call that starts at an offset, which is then one token. */
export function tokenize(text: string, base = 0, callAt?: (offset: number) => Token | undefined): Token[] {
  const tokens: Token[] = [];
  for (let match = matchAt(TOKEN, text, 0); match; ) {
    let next = tokenOf(match, base + match.index);
    // `Agent/Task` is a list of two.
    const slash = next.name && !next.inner && next.value === undefined ? match[0].indexOf('/') : -1;
    if (slash > 0) next = tokenOf(matchAt(TOKEN, match[0].slice(0, slash), 0) as RegExpExecArray, next.start);
    if (next.text.length > 1 && next.text[0] === '/' && tokens.at(-1)?.end === next.start)
      next = token(next.start, next.start + 1, 'mark', '/');
    // Only a tool's name starts a call.
    next = (next.name && next.name < 'a' && callAt?.(next.start)) || next;
    tokens.push(next);
    match = matchAt(TOKEN, text, next.end - base);
  }
  return tokens;
}

export function tokensIn(doc: Document, { start, end }: Range): Token[] {
  return tokenize(doc.text.slice(start, end), start, (offset) => {
    const call = callAround(doc, offset);
    return call?.start === offset && call.dialect !== 'block' && call.dialect !== 'bullets'
      ? token(offset, call.end, 'code', call.tool.toLowerCase(), { name: call.tool })
      : undefined;
  });
}
