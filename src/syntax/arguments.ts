import { matchAt, type Range, trimmed } from '../model/range.js';

export interface Argument extends Range {
  /** Absent for a positional argument. A bare word, as in `Tool(name, prompt)`, is its own key. */
  readonly key?: string;
  readonly keyRange?: Range;
  /** Absent for a bare word. */
  readonly value?: Range;
}

export interface ArgumentList {
  readonly args: Argument[];
  /** After the closing bracket, or where the scan gave up. */
  readonly end: number;
  readonly closed: boolean;
  readonly hasComments: boolean;
}

/** No real call is longer; past this an opening bracket counts as unbalanced. */
const MAX_LENGTH = 40_000;
const MAX_DEPTH = 24;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '（': '）' };
const KEY = /(\\?["']?)([A-Za-z_]\w{0,40})\1[ \t]*(?:[:：]|=(?!=))[ \t\u3000]*/y;
const NEXT_KEY = /\s{0,200}(?:>[ \t]*)*["']?[A-Za-z_]\w{0,40}["']?[ \t]*[:=]/y;
const ELLIPSIS = /[ \t]*(?:\.\.\.|…)/y;
const COMMENT = /(?:\/\/|#(?=[ \t])).*/y;
const GAP = /(?:[\s,，、]|(?<=\n[ \t>]{0,40})>)*/y;
const QUOTE = /\\?"""|'''|\\?"|'|\\?`/y;
/** A quote ends its string only before one of these; others are the text's own quotes and apostrophes. */
const AFTER_STRING = /[ \t]*(?:[,，、)）\]}:+#.→←]|\/\/|\r?\n|$|`|if\b|or\b|\|\||\?|\w+ ?[:=] ?["'\w])/y;
const BLOCK_END = /\s{0,200}(?:```|~~~)|\r?\n#{1,6} /y;
const SIGNIFICANT = /[\n,，、()（）[\]{}"'`\\#/]/g;

/** The offset after the string that opens at `start`, or -1 if it never closes. */
function skipString(text: string, start: number, quote: string, limit: number): number {
  const window = text.slice(start, limit);
  for (let at = window.indexOf(quote, quote.length); at >= 0; at = window.indexOf(quote, at + 1)) {
    const end = start + at + quote.length;
    if (window[at - 1] === '\\' && window[at - 2] !== '\\') continue;
    if (quote === '`' && (window[at - 1] === '`' || window[at + 1] === '`') && at > 1) continue;
    if (quote.length >= 3 || matchAt(AFTER_STRING, text, end)) return end;
  }
  return -1;
}

/** A quote opens a string only where a value can start: elsewhere it is an apostrophe, as in `the user's file`. */
function openingQuoteAt(text: string, at: number, start: number): string | undefined {
  const quote = matchAt(QUOTE, text, at)?.[0];
  const opens = quote && /[=:([{,+?][ \t\r\n]*[fr]?$|^[fr]?$/.test(text.slice(Math.max(start, at - 40), at));
  return opens ? quote : undefined;
}

const commentAt = (text: string, at: number): string | undefined =>
  /\s/.test(text[at - 1] ?? '') ? matchAt(COMMENT, text, at)?.[0] : undefined;

/** Whether the sign at `at`, outside all quotes and brackets, ends a value. */
function endsValue(text: string, at: number, oneLine: boolean): boolean {
  const sign = text.charAt(at);
  if (sign === '\n') return oneLine || Boolean(matchAt(NEXT_KEY, text, at + 1) ?? matchAt(ELLIPSIS, text, at + 1));
  return /[)）\]},，、]/.test(sign) || (sign === '`' && oneLine) || commentAt(text, at) !== undefined;
}

/** Notes a bracket in `open`. False if the sign at `at` shows that the brackets do not balance. */
function keepsBalance(text: string, at: number, open: string[]): boolean {
  const sign = text.charAt(at);
  if (sign === '\n') return !matchAt(BLOCK_END, text, at + 1);
  if (/[)）\]}]/.test(sign)) return open.pop() === sign;
  if (CLOSERS[sign]) open.push(CLOSERS[sign]);
  return open.length <= MAX_DEPTH;
}

/** Where the value that starts at `start` ends. Not `ok` if its quotes or brackets do not balance. */
export function scanValue(text: string, start: number, limit: number, oneLine: boolean): { end: number; ok: boolean } {
  const open: string[] = [];
  const window = text.slice(0, limit);
  const nextSign = (from: number): number => matchAt(SIGNIFICANT, window, from)?.index ?? limit;
  let at = nextSign(start);
  while (at < limit) {
    const quote = openingQuoteAt(text, at, start);
    const isOutside = open.length === 0;
    if (!quote && isOutside && endsValue(text, at, oneLine)) return { end: at, ok: true };
    if (!keepsBalance(text, at, open)) return { end: at, ok: false };
    const next = quote ? skipString(text, at, quote, limit) : at + (commentAt(text, at)?.length ?? 1);
    if (next < 0) return { end: limit, ok: false };
    // Some authors leave the commas out.
    if (quote && isOutside && matchAt(NEXT_KEY, text, next)) return { end: next, ok: true };
    at = nextSign(next);
  }
  return { end: limit, ok: oneLine && limit === text.length && open.length === 0 };
}

function readArgument(
  text: string,
  start: number,
  limit: number,
  oneLine: boolean,
): { arg: Argument; end: number; ok: boolean } {
  const named = matchAt(KEY, text, start);
  const valueStart = start + (named?.[0].length ?? 0);
  const { end, ok } = scanValue(text, valueStart, limit, oneLine);
  const whole = trimmed(text, { start, end });
  if (named) {
    const key = named[2] as string;
    const keyStart = start + (named[1] as string).length;
    const keyRange = { start: keyStart, end: keyStart + key.length };
    const value = trimmed(text, { start: valueStart, end });
    return { arg: { start: whole.start, end: whole.end, key, keyRange, value }, end, ok };
  }
  const word = text.slice(whole.start, whole.end);
  return {
    arg: /^[a-z_]+$/.test(word) ? { key: word, keyRange: whole, ...whole } : { value: whole, ...whole },
    end,
    ok,
  };
}

/** Reads the arguments after the bracket at `bracket`, tolerating placeholders, `...` and prose. */
export function scanBracketed(text: string, bracket: number): ArgumentList {
  const closer = CLOSERS[text[bracket] as string];
  const limit = Math.min(text.length, bracket + MAX_LENGTH);
  const args: Argument[] = [];
  let hasComments = false;
  let at = bracket + 1;
  while (at < limit) {
    at += matchAt(GAP, text, at)?.[0].length ?? 0;
    if (text[at] === closer) return { args, end: at + 1, closed: true, hasComments };
    if (matchAt(BLOCK_END, text, at)) break;
    if (matchAt(COMMENT, text, at)) {
      at = COMMENT.lastIndex;
      hasComments = true;
      continue;
    }
    const { arg, end, ok } = readArgument(text, at, limit, false);
    if (end === at) break;
    args.push(arg);
    at = end;
    if (!ok) break;
  }
  return { args, end: at, closed: false, hasComments };
}

const BARE_GAP = /[,，、][ \t]*(?:\r?\n[ \t>]*)?|[ \t]+/y;
/** With no bracket to close the call, a word or a quoted word is a whole value: the sentence may go on after it. */
const BARE_WORD = /"[^\s"]*"|'[^\s']*'|[\w$][\w-]*/y;

/** Reads `a: 1, b: 2` with no brackets around it. It goes on past a line end only after a comma. */
export function scanBare(text: string, start: number): ArgumentList {
  const limit = Math.min(text.length, start + MAX_LENGTH);
  const args: Argument[] = [];
  for (let at = start; ; ) {
    const word = matchAt(BARE_WORD, text, at + (matchAt(KEY, text, at)?.[0].length ?? 0)) && BARE_WORD.lastIndex;
    const { arg, end, ok } = word
      ? { ...readArgument(text, at, word, true), ok: true }
      : readArgument(text, at, limit, true);
    args.push(arg);
    at = end + (matchAt(BARE_GAP, text, end)?.[0].length ?? 0);
    if (!ok || at === end || !matchAt(KEY, text, at))
      return { args, end: ok ? arg.end : end, closed: ok, hasComments: false };
  }
}
