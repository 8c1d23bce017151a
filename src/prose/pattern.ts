import { oncePerText } from '../support/once.js';
import { type Token, tokenize } from './tokens.js';

/*
 * A pattern matches tokens:
 *
 *   word  ','        that word, or that mark      USE        a word class of the language
 *   $it              the mention itself           $code …    any token of that kind; $any for all
 *   ^  $             the sentence's start, end    ...        some words, but no mark
 *   a? a* a+ (a|b)   as usual                     !a         a does not follow
 */

export interface Subject {
  readonly tokens: readonly Token[];
  /** Where `$it` stands. */
  readonly index?: number;
}

/** The places where a match that starts at `at` can end. */
type Matcher = (subject: Subject, at: number) => readonly number[];

export interface Pattern {
  readonly match: Matcher;
  /** Without `$it`, it may match anywhere in the sentence. */
  readonly hasMention: boolean;
}

const NO_MATCH: readonly number[] = [];
const MAX_GAP = 24;
/** How often an item may repeat, and how many tokens before the mention a match may start. */
const REACH = 40;

const oneToken =
  (test: (token: Token) => boolean): Matcher =>
  ({ tokens }, at) =>
    at < tokens.length && test(tokens[at] as Token) ? [at + 1] : NO_MATCH;

const noToken =
  (test: (subject: Subject, at: number) => boolean): Matcher =>
  (subject, at) =>
    test(subject, at) ? [at] : NO_MATCH;

function union(a: readonly number[], b: readonly number[]): readonly number[] {
  if (a.length === 0) return b;
  return b.length === 0 ? a : a.concat(b.filter((end) => !a.includes(end)));
}

function endsFrom(matcher: Matcher, subject: Subject, starts: readonly number[]): readonly number[] {
  let ends = NO_MATCH;
  for (const start of starts) ends = union(ends, matcher(subject, start));
  return ends;
}

function sequence([first = (_, at) => [at], ...rest]: readonly Matcher[]): Matcher {
  if (rest.length === 0) return first;
  return (subject, at) => {
    let ends = first(subject, at);
    for (let index = 0; index < rest.length && ends.length > 0; index++)
      ends = endsFrom(rest[index] as Matcher, subject, ends);
    return ends;
  };
}

function choice(options: readonly Matcher[]): Matcher {
  if (options.length === 1) return options[0] as Matcher;
  return (subject, at) => {
    let ends = NO_MATCH;
    for (const option of options) ends = union(ends, option(subject, at));
    return ends;
  };
}

const repeated =
  (item: Matcher, most: number): Matcher =>
  (subject, at) => {
    let ends: readonly number[] = [at];
    let latest = ends;
    for (let count = 0; count < most && latest.length > 0; count++) {
      const more = union(ends, endsFrom(item, subject, latest));
      latest = more.slice(ends.length);
      ends = more;
    }
    return ends;
  };

const isStop = (token: Token | undefined): boolean => token?.text === '.' || token?.text === '!';

const SYMBOLS: Readonly<Record<string, Matcher>> = {
  '^': noToken((_, at) => at === 0),
  $: noToken(({ tokens }, at) => at === tokens.length || (at === tokens.length - 1 && isStop(tokens[at]))),
  $it: ({ index }, at) => (at === index ? [at + 1] : NO_MATCH),
  $any: oneToken(() => true),
  '...': repeated(
    oneToken((token) => token.kind !== 'mark' || token.text === '/' || token.text === '+'),
    MAX_GAP,
  ),
};

function anyOf(words: readonly string[]): Matcher {
  const known = new Set(words);
  return oneToken((token) => known.has(token.text));
}

const literal = oncePerText(
  (text): Matcher =>
    /^[a-z][a-z|]*$/.test(text) ? anyOf(text.split('|')) : sequence(tokenize(text).map((token) => anyOf([token.text]))),
);

/** A class may hold hundreds of words, so a run of plain ones, as in `a|b|c`, is one piece. */
const PIECE = /(?<=^|[(|])[a-z]+(?:\|[a-z]+)+(?=$|[|)])|'[^'\s]+'|[()|?*+!]|[^\s()|?*+!]+/g;
const CLASS_NAME = /(?<![\w$])[A-Z][A-Z_]+\b/g;

function parse(source: string, classNamed: (name: string) => Matcher): Matcher {
  const pieces = (source.match(PIECE) ?? []).reverse();

  function takes(piece: string): boolean {
    const isNext = pieces.at(-1) === piece;
    if (isNext) pieces.pop();
    return isNext;
  }

  function atom(): Matcher {
    if (takes('(')) {
      const group = alternatives();
      if (!takes(')')) throw new Error(`A bracket is left open in the pattern ${source}`);
      return group;
    }
    if (takes('!')) {
      const unwanted = atom();
      return noToken((subject, at) => unwanted(subject, at).length === 0);
    }
    const piece = pieces.pop() as string;
    if (Object.hasOwn(SYMBOLS, piece)) return SYMBOLS[piece] as Matcher;
    if (piece.startsWith('$')) return oneToken((token) => token.kind === piece.slice(1));
    if (/^[A-Z_]{2,}$/.test(piece)) return classNamed(piece);
    return literal(piece.replace(/^'(.+)'$/, '$1'));
  }

  function item(): Matcher {
    const matcher = atom();
    if (takes('?')) return repeated(matcher, 1);
    if (takes('*')) return repeated(matcher, REACH);
    return takes('+') ? sequence([matcher, repeated(matcher, REACH)]) : matcher;
  }

  function alternatives(): Matcher {
    const options: Matcher[] = [];
    do {
      const items: Matcher[] = [];
      while (!'|)'.includes(pieces.at(-1) ?? ')')) items.push(item());
      options.push(sequence(items));
    } while (takes('|'));
    return choice(options);
  }

  return alternatives();
}

/** `classOf` gives a class's own pattern, and throws if there is no such class. */
export function compilerFor(classOf: (name: string) => string): (pattern: string) => Pattern {
  const parseClass: (name: string) => Matcher = oncePerText((name) => parse(classOf(name), classNamed));

  /** A class is parsed when a match first gets as far as it. */
  function classNamed(name: string): Matcher {
    let matcher: Matcher | undefined;
    return (subject, at) => {
      matcher ??= parseClass(name);
      return matcher(subject, at);
    };
  }

  /** It visits every class, so a misspelt one fails here and not in some later sentence. */
  const hasMention: (source: string) => boolean = oncePerText((source) => {
    const inClasses = (source.match(CLASS_NAME) ?? []).map((name) => hasMention(classOf(name)));
    return source.includes('$it') || inClasses.includes(true);
  });

  return oncePerText((pattern) => ({ match: parse(pattern, classNamed), hasMention: hasMention(pattern) }));
}

/** The tokens of the earliest, longest match. `to` is exclusive. */
export function search({ match, hasMention }: Pattern, subject: Subject): { from: number; to: number } | undefined {
  const mention = hasMention ? subject.index : undefined;
  const last = mention ?? subject.tokens.length;
  for (let from = Math.max(0, (mention ?? 0) - REACH); from <= last; from++) {
    const ends = match(subject, from);
    if (ends.length > 0) return { from, to: Math.max(...ends) };
  }
  return undefined;
}
