import { oncePerText } from '../support/once.js';
import { type Token, tokenize } from './tokens.js';

/*
 * A pattern matches tokens:
 *
 *   word  ','        that word, or that mark      USE        a word class of the language
 *   $it              the mention itself           $code …    any token of that kind; $any for all
 *   ^  $             the sentence's start, end    ...        some words, but no mark
 *   a? a* a+ (a|b)   as usual                     !a         a does not follow
 *   [ … ]            the part that an edit replaces; without it, all
 */

export interface Subject {
  readonly tokens: readonly Token[];
  /** Where `$it` stands. */
  readonly index?: number;
}

interface Matcher {
  /** The places where a match that starts at `at` can end. */
  ends(subject: Subject, at: number): readonly number[];
  /** The words that it can start with, where those are known. */
  readonly firsts?: readonly string[];
}

export interface Pattern {
  /** What comes before the replaced part, that part, and what comes after. */
  readonly parts: readonly [Matcher, Matcher, Matcher];
  /** Without `$it`, it may match anywhere in the sentence. */
  readonly hasMention: boolean;
}

const NONE: readonly number[] = [];
const MAX_GAP = 24;
/** How many tokens before the mention a match may start. */
const REACH = 40;

const one = (test: (token: Token, at: number, subject: Subject) => boolean, firsts?: string[]): Matcher => ({
  firsts,
  ends: (subject, at) =>
    at < subject.tokens.length && test(subject.tokens[at] as Token, at, subject) ? [at + 1] : NONE,
});

const only = (test: (subject: Subject, at: number) => boolean): Matcher => ({
  ends: (subject, at) => (test(subject, at) ? [at] : NONE),
});

const union = (a: readonly number[], b: readonly number[]): readonly number[] =>
  a.length === 0 || b.length === 0 ? (a.length === 0 ? b : a) : a.concat(b.filter((end) => !a.includes(end)));

function endsFrom(matcher: Matcher, subject: Subject, starts: readonly number[]): readonly number[] {
  if (starts.length === 1) return matcher.ends(subject, starts[0] as number);
  let ends = NONE;
  for (const at of starts) ends = union(ends, matcher.ends(subject, at));
  return ends;
}

function sequence(items: readonly Matcher[]): Matcher {
  if (items.length === 1) return items[0] as Matcher;
  return {
    firsts: items[0]?.firsts,
    ends(subject, at) {
      let ends = items[0]?.ends(subject, at) ?? [at];
      for (let index = 1; index < items.length && ends.length > 0; index++)
        ends = endsFrom(items[index] as Matcher, subject, ends);
      return ends;
    },
  };
}

/** A class may hold hundreds of words, so they are looked up by their first token. */
function choice(options: readonly Matcher[]): Matcher {
  if (options.length === 1) return options[0] as Matcher;
  const open = options.filter((option) => !option.firsts);
  const byFirst = new Map<string, Matcher[]>();
  for (const option of options)
    for (const first of option.firsts ?? []) byFirst.set(first, [...(byFirst.get(first) ?? open), option]);
  return {
    firsts: open.length === 0 ? [...byFirst.keys()] : undefined,
    ends(subject, at) {
      let ends = NONE;
      for (const option of byFirst.get(subject.tokens[at]?.text ?? '') ?? open)
        ends = union(ends, option.ends(subject, at));
      return ends;
    },
  };
}

const repeated = (item: Matcher, most: number): Matcher => ({
  ends(subject, at) {
    let ends: readonly number[] = [at];
    for (let count = 0, latest = ends; count < most && latest.length > 0; count++) {
      const more = union(ends, endsFrom(item, subject, latest));
      latest = more === ends ? NONE : more.slice(ends.length);
      ends = more;
    }
    return ends;
  },
});

const isStop = (token: Token | undefined): boolean => token?.text === '.' || token?.text === '!';

const SYMBOLS: Readonly<Record<string, Matcher>> = {
  '^': only((_, at) => at === 0),
  $: only(({ tokens }, at) => at === tokens.length || (at === tokens.length - 1 && isStop(tokens[at]))),
  $it: one((_, at, { index }) => at === index),
  $any: one(() => true),
  '...': repeated(
    one((token) => token.kind !== 'mark' || token.text === '/' || token.text === '+'),
    MAX_GAP,
  ),
};

const word = (text: string): Matcher => one((token) => token.text === text, [text]);

const literal = oncePerText(
  (text): Matcher => (/^[a-z]+$/.test(text) ? word(text) : sequence(tokenize(text).map((token) => word(token.text)))),
);

const PIECE = /'[^'\s]+'|[()[\]|?*+!]|[^\s()[\]|?*+!]+/g;

/** `classOf` gives a class's own pattern. */
export function compilerFor(classOf: (name: string) => string): (pattern: string) => Pattern {
  const named = oncePerText((name) => parse(classOf(name))[0] as Matcher);

  function parse(source: string): Matcher[] {
    const pieces = (source.match(PIECE) ?? []).reverse();
    function atom(piece: string): Matcher {
      if (piece === '(') return [alternatives(), pieces.pop()][0] as Matcher;
      if (piece === '!') {
        const unwanted = atom(pieces.pop() as string);
        return only((subject, at) => unwanted.ends(subject, at).length === 0);
      }
      if (Object.hasOwn(SYMBOLS, piece)) return SYMBOLS[piece] as Matcher;
      if (piece[0] === '$') return one((token) => token.kind === piece.slice(1));
      return /^[A-Z_]{2,}$/.test(piece) ? named(piece) : literal(piece[0] === "'" ? piece.slice(1, -1) : piece);
    }
    function item(): Matcher {
      const matcher = atom(pieces.pop() as string);
      const count = '?*+'.includes(pieces.at(-1) ?? ' ') ? pieces.pop() : undefined;
      if (count === '+') return sequence([matcher, repeated(matcher, REACH)]);
      return count ? repeated(matcher, count === '?' ? 1 : REACH) : matcher;
    }
    function alternatives(): Matcher {
      const options: Matcher[] = [];
      do {
        const items: Matcher[] = [];
        while (!'|)[]'.includes(pieces.at(-1) ?? '')) items.push(item());
        options.push(sequence(items));
      } while (pieces.at(-1) === '|' && pieces.pop());
      return choice(options);
    }
    const parts = [alternatives()];
    while (pieces.pop()) parts.push(alternatives());
    return parts;
  }

  const hasMention: (source: string) => boolean = oncePerText(
    (source) =>
      source.includes('$it') || (source.match(/\b[A-Z_]{2,}\b/g) ?? []).some((name) => hasMention(classOf(name))),
  );

  return oncePerText((pattern) => {
    const [before, target, after] = parse(pattern) as [Matcher, Matcher?, Matcher?];
    return {
      parts: target && after ? [before, target, after] : [sequence([]), before, sequence([])],
      hasMention: hasMention(pattern),
    };
  });
}

/** The tokens that the pattern's replaced part covers in its earliest, longest match. `to` is exclusive. */
export function search({ parts, hasMention }: Pattern, subject: Subject): { from: number; to: number } | undefined {
  const [before, target, after] = parts;
  const index = hasMention ? subject.index : undefined;
  const last = index ?? subject.tokens.length;
  for (let start = index === undefined ? 0 : Math.max(0, index - REACH); start <= last; start++) {
    for (const from of before.ends(subject, start)) {
      const ends = target.ends(subject, from);
      const to = ends.length > 0 ? Math.max(...ends.filter((end) => after.ends(subject, end).length > 0)) : -1;
      if (to >= 0) return { from, to };
    }
  }
  return undefined;
}
