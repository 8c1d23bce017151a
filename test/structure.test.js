import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { FORMER_TOOLS, isDistinctName, TOOLS } from '../src/catalogue/tools.js';
import { REPOSITORY, read } from './support/files.js';

const FILES = ['src', 'transforms']
  .flatMap((top) => readdirSync(join(REPOSITORY, top), { recursive: true }).map((path) => `${top}/${path}`))
  .filter((path) => path.endsWith('.ts'));

const importsOf = (file) =>
  [...read(REPOSITORY, file).matchAll(/(?:from |import\()'(\.[^']*)\.js'/g)].map(([, path]) =>
    posix.join(posix.dirname(file), `${path}.ts`),
  );

/** The circles of imports between the parts that `partOf` sorts the files into. Biome sees no imports of types. */
function circlesBetween(partOf) {
  const edges = FILES.flatMap((file) => importsOf(file).map((target) => [partOf(file), partOf(target)]));
  const circles = [];
  const done = new Set();
  function visit(part, path) {
    if (path.includes(part)) circles.push([...path.slice(path.indexOf(part)), part].join(' → '));
    if (done.has(part)) return;
    done.add(part);
    for (const [from, to] of edges) if (from === part && to !== part) visit(to, [...path, part]);
  }
  for (const file of FILES) visit(partOf(file), []);
  return circles;
}

test('no imports form a circle of files', () => expect(circlesBetween((file) => file)).toEqual([]));

test('no imports form a circle of folders', () =>
  expect(circlesBetween((file) => /^transforms|^src\/\w+/.exec(file)[0])).toEqual([]));

const filesNaming = (pattern, folder) =>
  FILES.filter((file) => file.startsWith(folder) && pattern.test(read(REPOSITORY, file)));

test('src/syntax names no tool', () => {
  const names = Object.keys({ ...TOOLS, ...FORMER_TOOLS }).filter(isDistinctName);
  expect(filesNaming(new RegExp(`\\b(?:${names.join('|')}|Bash|Task)\\b|'Agent'`), 'src/syntax/')).toEqual([]);
});

test('below src, only the catalogue names the team tools and their parameter', () => {
  const files = filesNaming(/Team(?:\(\?:)?(?:Create|Delete)|team_name/, 'src/');
  expect(files.filter((file) => !file.startsWith('src/catalogue/'))).toEqual([]);
});
