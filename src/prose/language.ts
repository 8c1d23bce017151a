import type { Document } from '../model/document.js';
import { textOf } from '../model/range.js';
import { oncePer, oncePerText } from '../support/once.js';
import { type Block, outlineOf } from '../syntax/outline.js';
import english from './languages/english.js';
import { compilerFor, type Pattern } from './pattern.js';
import type { Token } from './tokens.js';

/** A file in `languages/`. english.ts says what each word class is for. */
export interface Language {
  /** Also the start of the names of its rule files. */
  readonly id: string;
  /** Matches its commonest words or characters. Global. */
  readonly signs: RegExp;
  /** What one sign counts for, beside an English function word. Default: 1. */
  readonly weight?: number;
  /** True if it has a script of its own, so that Latin words in a row are English. */
  readonly hasOwnScript?: boolean;
  /** The signs of each way to write it. A phrase such as `{する|します}` has a form for each. Global. */
  readonly registers?: readonly RegExp[];
  /** A word of its phrases, and what a file may call the same thing. */
  readonly synonym?: readonly [word: string, other: string];
  /** Each class is a pattern. The English one counts too, as English is mixed into every language here. */
  readonly words: Readonly<Record<string, string>>;
}

export const LANGUAGES: readonly Language[] = Object.values(
  import.meta.glob<Language>('./languages/*.ts', { eager: true, import: 'default' }),
);

/** Stands for every language that has no file. */
const UNKNOWN = LANGUAGES.find(({ id }) => id === 'unknown') as Language;

const compilerOf = oncePer((language: Language) =>
  compilerFor((name) => {
    const sources = [...new Set([language, english as Language])].flatMap(({ words }) => words[name] ?? []);
    // A class that only other languages have matches nothing here.
    return sources.join('|') || '!$any $any';
  }),
);

export const patternIn = (language: Language, pattern: string): Pattern => compilerOf(language)(pattern);

/** The words of a class in every language. The class must be a plain list. */
export const wordsOf = (name: string): string[] => LANGUAGES.flatMap(({ words }) => words[name]?.split('|') ?? []);

/** Finds them in raw text, as a quick first look. */
export const anyWordOf = oncePerText((name): RegExp => new RegExp(wordsOf(name).join('|'), 'i'));

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

export function likeliest(text: string, otherwise: Language): Language {
  const scoreOf = (language: Language): number => countOf(language.signs, text) * (language.weight ?? 1);
  const isAscii = !/[^\0-\x7f]/.test(text);
  const rivals = LANGUAGES.filter(
    (language) => language !== otherwise && !(isAscii && language.hasOwnScript) && text.search(language.signs) >= 0,
  );
  let [best, top] = [otherwise, rivals.length > 0 ? scoreOf(otherwise) : 0];
  for (const language of rivals) {
    const score = scoreOf(language);
    if (score > top) [best, top] = [language, score];
  }
  return best;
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

/** Whether the file has signs of a language, and that language has the words to tell a ban. */
export const isShownIn = (doc: Document, language: Language): boolean => shownIn(doc)(language);

const shownIn = oncePer(({ text }: Document) =>
  oncePer(({ words, signs }: Language) => 'BAN' in words && text.search(signs) >= 0),
);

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

const registerOf = oncePer((doc: Document) =>
  oncePer(({ registers = [] }: Language): number => {
    const counts = registers.map((signs) => countOf(signs, sampleOf(doc)));
    return Math.max(0, counts.indexOf(Math.max(...counts)));
  }),
);

/** One form of a phrase. A Latin word in another script has spaces around it. */
export function formOf({ synonym }: Language, phrase: string, register: number, usesSynonym: boolean): string {
  const text = phrase.replace(/\{([^{}]*\|[^{}]*)\}/g, (_, forms: string) => forms.split('|')[register] as string);
  return synonym && usesSynonym ? text.replaceAll(synonym[0], ` ${synonym[1]} `).trim() : text;
}

const usesSynonym = oncePer((doc: Document) =>
  oncePer(({ synonym }: Language): boolean => {
    const [own = 0, other = 0] = (synonym ?? []).map((word) => doc.text.toLowerCase().split(word).length);
    return other > own;
  }),
);

/** A phrase in the register and the words of the file. */
export const inRegister = (doc: Document, language: Language, phrase: string): string =>
  formOf(language, phrase, registerOf(doc)(language), usesSynonym(doc)(language));
