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

/** The places where a match that starts at `at` can end. */
type Matcher = (subject: Subject, at: number) => readonly number[];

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

const one =
  (test: (token: Token) => boolean): Matcher =>
  ({ tokens }, at) =>
    at < tokens.length && test(tokens[at] as Token) ? [at + 1] : NONE;

const only =
  (test: (subject: Subject, at: number) => boolean): Matcher =>
  (subject, at) =>
    test(subject, at) ? [at] : NONE;

function anyOf(words: readonly string[]): Matcher {
  const known = new Set(words);
  return ({ tokens }, at) => (at < tokens.length && known.has((tokens[at] as Token).text) ? [at + 1] : NONE);
}

const union = (a: readonly number[], b: readonly number[]): readonly number[] =>
  a.length === 0 || b.length === 0 ? (a.length === 0 ? b : a) : a.concat(b.filter((end) => !a.includes(end)));

function endsFrom(matcher: Matcher, subject: Subject, starts: readonly number[]): readonly number[] {
  let ends = matcher(subject, starts[0] as number);
  for (let index = 1; index < starts.length; index++) ends = union(ends, matcher(subject, starts[index] as number));
  return ends;
}

const NOTHING: Matcher = (_, at) => [at];

function sequence(items: readonly Matcher[]): Matcher {
  if (items.length < 2) return items[0] ?? NOTHING;
  return (subject, at) => {
    let ends = (items[0] as Matcher)(subject, at);
    for (let index = 1; index < items.length && ends.length > 0; index++)
      ends = endsFrom(items[index] as Matcher, subject, ends);
    return ends;
  };
}

const choice = (options: readonly Matcher[]): Matcher =>
  options.length === 1
    ? (options[0] as Matcher)
    : (subject, at) => {
        let ends = NONE;
        for (let index = 0; index < options.length; index++) {
          const more = (options[index] as Matcher)(subject, at);
          if (more.length > 0) ends = union(ends, more);
        }
        return ends;
      };

const repeated =
  (item: Matcher, most: number): Matcher =>
  (subject, at) => {
    let ends: readonly number[] = [at];
    for (let count = 0, latest = ends; count < most && latest.length > 0; count++) {
      const more = union(ends, endsFrom(item, subject, latest));
      latest = more === ends ? NONE : more.slice(ends.length);
      ends = more;
    }
    return ends;
  };

const isStop = (token: Token | undefined): boolean => token?.text === '.' || token?.text === '!';

const SYMBOLS: Readonly<Record<string, Matcher>> = {
  '^': only((_, at) => at === 0),
  $: only(({ tokens }, at) => at === tokens.length || (at === tokens.length - 1 && isStop(tokens[at]))),
  $it: ({ index }, at) => (at === index ? [at + 1] : NONE),
  $any: one(() => true),
  '...': repeated(
    one((token) => token.kind !== 'mark' || token.text === '/' || token.text === '+'),
    MAX_GAP,
  ),
};

const literal = oncePerText(
  (text): Matcher =>
    /^[a-z][a-z|]*$/.test(text) ? anyOf(text.split('|')) : sequence(tokenize(text).map((token) => anyOf([token.text]))),
);

/** A class may hold hundreds of words, so a run of plain ones, as in `a|b|c`, is one piece. */
const PIECE = /(?<=^|[(|])[a-z]+(?:\|[a-z]+)+(?=$|[|)])|'[^'\s]+'|[()[\]|?*+!]|[^\s()[\]|?*+!]+/g;

/** `classOf` gives a class's own pattern. */
export function compilerFor(classOf: (name: string) => string): (pattern: string) => Pattern {
  /** A class is read when a match first gets as far as it. */
  const named = oncePerText((name): Matcher => {
    let matcher: Matcher | undefined;
    return (subject, at) => {
      matcher ??= parse(classOf(name))[0] as Matcher;
      return matcher(subject, at);
    };
  });

  function parse(source: string): Matcher[] {
    const pieces = (source.match(PIECE) ?? []).reverse();
    function atom(piece: string): Matcher {
      if (piece === '(') return [alternatives(), pieces.pop()][0] as Matcher;
      if (piece === '!') {
        const unwanted = atom(pieces.pop() as string);
        return only((subject, at) => unwanted(subject, at).length === 0);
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
      parts: target && after ? [before, target, after] : [NOTHING, before, NOTHING],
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
    for (const from of before(subject, start)) {
      const ends = target(subject, from);
      const to = ends.length > 0 ? Math.max(...ends.filter((end) => after(subject, end).length > 0)) : -1;
      if (to >= 0) return { from, to };
    }
  }
  return undefined;
}
