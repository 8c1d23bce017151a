import type { Document } from '../model/document.js';
import { textOf } from '../model/range.js';
import { oncePer, oncePerText } from '../support/once.js';
import { type Block, outlineOf } from '../syntax/outline.js';
import english from './languages/english.js';
import { compilerFor, type Pattern } from './pattern.js';
import type { Token } from './tokens.js';

/** A file in `languages/`. english.ts says what each word class is for. */
export interface Language {
  readonly id: string;
  /** Matches its commonest words or characters. Global. */
  readonly signs: RegExp;
  /** What one sign counts for, beside an English function word. Default: 1. */
  readonly weight?: number;
  /** True if it has a script of its own, so that Latin words in a row are English. */
  readonly hasOwnScript?: boolean;
  /** The signs of each way to write it. A phrase such as `{する|します}` has a form for each. Global. */
  readonly registers?: readonly RegExp[];
  /** Each class is a pattern. The English one counts too, as English is mixed into every language here. */
  readonly words: Readonly<Partial<Record<keyof typeof english.words, string>>>;
}

export const LANGUAGES: readonly Language[] = Object.values(
  import.meta.glob<Language>('./languages/*.ts', { eager: true, import: 'default' }),
);

/** Stands for every language that has no file. */
const UNKNOWN = LANGUAGES.find(({ id }) => id === 'unknown') as Language;

function sourcesOf(name: string, languages: readonly Language[]): string[] {
  if (!Object.hasOwn(english.words, name)) throw new Error(`There is no word class ${name}`);
  return [...new Set(languages)].flatMap(({ words }) => words[name as keyof typeof words] || []);
}

const NEVER = '!$any $any';

const compilerOf = oncePer((language: Language) =>
  compilerFor((name) => sourcesOf(name, [language, english]).join('|') || NEVER),
);

export const patternIn = (language: Language, pattern: string): Pattern => compilerOf(language)(pattern);

/** The words of a class in every language. The class must be a plain list. */
export const wordsOf = (name: string): string[] => sourcesOf(name, LANGUAGES).flatMap((source) => source.split('|'));

/** Finds them in raw text, as a quick first look. */
export const anyWordOf = oncePerText((name): RegExp => new RegExp(wordsOf(name).join('|'), 'i'));

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

export function likeliest(text: string, otherwise: Language): Language {
  const scoreOf = (language: Language): number => countOf(language.signs, text) * (language.weight ?? 1);
  const isAscii = !/[^\0-\x7f]/.test(text);
  const rivals = LANGUAGES.filter(
    (language) => language !== otherwise && !(isAscii && language.hasOwnScript) && text.search(language.signs) >= 0,
  );
  if (rivals.length === 0) return otherwise;
  const scored = [otherwise, ...rivals].map((language) => ({ language, score: scoreOf(language) }));
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).language;
}

const SAMPLED_BLOCKS = 30;
const SAMPLED_LENGTH = 200;

/** Pieces of the file's own prose from top to bottom: examples in fences and quotes do not count. */
const sampleOf = oncePer((doc: Document): string => {
  const blocks = outlineOf(doc).filter((block) => block.type !== 'fence');
  const stride = Math.ceil(blocks.length / SAMPLED_BLOCKS);
  const texts = blocks
    .filter((_, index) => index % stride === 0)
    .map((block) => textOf(doc, block))
    .map((text) => ` ${text.slice(0, SAMPLED_LENGTH).replace(/`[^`]*`|"[^"]*"|「[^」]*」/g, '')}\n`);
  return texts.join('') || doc.text.slice(0, SAMPLED_BLOCKS * SAMPLED_LENGTH);
});

export const languageOf = oncePer((doc: Document): Language => likeliest(sampleOf(doc), english));

/** A file may change its language from one section to the next. */
const languageAround = oncePer((doc: Document) =>
  oncePer(({ heading, leadIn }: Block): Language => {
    const texts = [heading, leadIn].map((block) =>
      block && block.type !== 'fence' ? textOf(doc, block).slice(0, 300) : '',
    );
    const near = likeliest(texts.join(' ').replace(/`[^`]*`/g, ''), languageOf(doc));
    return near.hasOwnScript && !languageOf(doc).hasOwnScript ? near : languageOf(doc);
  }),
);

/** A sentence goes by its own words where they show a language, and else by the text around it. */
export function languageOfWords(doc: Document, tokens: readonly Token[], block?: Block): Language {
  const words = tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text);
  const text = ` ${words.join(' ')} `;
  const ofFile = block && words.length < 2 ? languageAround(doc)(block) : languageOf(doc);
  if (/[\u0370-\uffff]/.test(text)) return ofFile.hasOwnScript ? ofFile : likeliest(text, UNKNOWN);
  if (!ofFile.hasOwnScript) return likeliest(text, ofFile);
  return words.length >= 2 ? english : ofFile;
}

/** A phrase such as `起動{する|します}`, in the form that the file uses most. */
export function inRegister(doc: Document, { registers = [] }: Language, phrase: string): string {
  const counts = registers.map((signs) => countOf(signs, sampleOf(doc)));
  const register = Math.max(0, counts.indexOf(Math.max(...counts)));
  return phrase.replace(/\{([^{}]*)\}/g, (_, forms: string) => forms.split('|')[register] as string);
}
