import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LANGUAGES, patternIn } from '../src/prose/language.js';
import { search } from '../src/prose/pattern.js';
import { tokenize } from '../src/prose/tokens.js';
import { REPOSITORY, read } from './support/files.js';

const ENGLISH = LANGUAGES.find(({ id }) => id === 'english');

const matches = (pattern, text, index) => search(patternIn(ENGLISH, pattern), { tokens: tokenize(text), index });

test.each([
  ['USE THE? $it', 'Then call the TeamCreate tool', { from: 1, to: 4 }],
  ["^ then !run ... $it ','?", 'Then call the TeamCreate, twice', { from: 0, to: 5 }],
  ['(THE|USE)+ $it $', 'Then call the TeamCreate tool', undefined],
])('%s in "%s"', (pattern, text, span) => expect(matches(pattern, text, 3)).toEqual(span));

test('a misspelt class or an open bracket fails before any sentence is read', () => {
  expect(() => patternIn(ENGLISH, 'never|SPAWM the team')).toThrow('There is no word class SPAWM');
  expect(() => patternIn(ENGLISH, '(a|b c')).toThrow('left open');
});

test.each(LANGUAGES)('every class of $id is made of classes that exist', (language) => {
  for (const pattern of Object.values(language.words)) expect(() => patternIn(language, pattern)).not.toThrow();
});

test('every class that a rule names exists', () => {
  const files = ['src', 'transforms'].flatMap((top) =>
    readdirSync(join(REPOSITORY, top), { recursive: true })
      .filter((path) => path.endsWith('.ts'))
      .map((path) => read(REPOSITORY, top, path)),
  );
  const calls = /\b(?:says|anySays|fits|anyWordOf|wordsOf)\((?:[^'"`\n]*, )?(['"`])(.*?)\1\)/g;
  const names = files
    .flatMap((code) => [...code.matchAll(calls)])
    .flatMap(([, , pattern]) => pattern.replace(/\$\{.*?\}/g, '').match(/\b[A-Z][A-Z_]+\b/g) ?? []);
  expect(names.length).toBeGreaterThan(50);
  expect(names.filter((name) => !(name in ENGLISH.words))).toEqual([]);
});
