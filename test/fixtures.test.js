import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apply, plan, transforms } from '../src/library/index.js';
import { FIXTURES, fixtureCases, project, REPOSITORY, read, readFiles } from './support/files.js';

const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));

const listed = (findings) =>
  findings
    .toSorted((a, b) => a.path.localeCompare(b.path, 'en') || a.line - b.line || a.column - b.column)
    .map(({ path, line, rule, impact, fix }) => `${path}:${line} ${rule} ${impact} ${fix}\n`)
    .join('');

async function migrated(files, unsafe) {
  const cwd = project(files);
  const first = await plan({ cwd, unsafe });
  expect(first.skipped).toEqual([]);
  apply(first);
  expect(apply(await plan({ cwd, unsafe })).written, 'a second run').toEqual([]);
  return { first, files: readFiles(cwd) };
}

// `after/` holds the files that `--write --unsafe` changes, and `findings.txt` each finding with its grade.
describe.each(fixtureCases().filter((name) => !name.endsWith('/lookalike')))('%s', (name) => {
  const before = readFiles(join(FIXTURES, name, 'before'));
  const afterFolder = join(FIXTURES, name, 'after');
  const expected = () => ({ ...before, ...(existsSync(afterFolder) && readFiles(afterFolder)) });

  test('gives its findings and its after files', async () => {
    const { first, files } = await migrated(before, true);
    await expect(listed(first.findings)).toMatchFileSnapshot(join(FIXTURES, name, 'findings.txt'));
    for (const [path, text] of Object.entries(files)) {
      if (text !== expected()[path]) await expect(text).toMatchFileSnapshot(join(afterFolder, path));
    }
    expect(files).toEqual(expected());
    for (const file of first.files)
      expect(file.hits, 'no fix waits for another').toEqual(expect.arrayContaining([...file.outcome.fixed]));
  });

  test('changes only files that have a safe fix under --write', async () => {
    const { first, files } = await migrated(before, false);
    const withSafeFix = new Set(first.findings.filter(({ fix }) => fix === 'safe').map(({ path }) => path));
    expect(Object.keys(files).filter((path) => files[path] !== before[path])).toEqual([...withSafeFix].sort());
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a BOM', (text) => `\uFEFF${text}`],
  ])('gives the same result with %s', async (_, saveAs) => {
    const { first, files } = await migrated(mapTexts(before, saveAs), true);
    expect(files).toEqual(mapTexts(expected(), saveAs));
    expect(listed(first.findings)).toBe(read(FIXTURES, name, 'findings.txt'));
  });
});

describe.each(transforms)('$id', ({ id, explanation, example }) => {
  test('leaves its lookalikes alone', async () => {
    const { findings } = await plan({
      cwd: project(readFiles(join(FIXTURES, id, 'lookalike', 'before'))),
      unsafe: true,
    });
    expect(findings).toEqual([]);
  });

  test('has a fixture that it reports, and an explanation', () => {
    const cases = readdirSync(join(FIXTURES, id)).filter((name) => name !== 'lookalike');
    expect(cases.map((name) => read(FIXTURES, id, name, 'findings.txt')).join('')).toContain(` ${id} `);
    expect(explanation.length).toBeGreaterThan(60);
    expect(example.after).not.toBe(example.before);
  });
});

test('every transform file is registered', () => {
  const files = readdirSync(join(REPOSITORY, 'transforms'), { recursive: true }).filter((path) =>
    /^(?:\d|any-release).*\.ts$/.test(path),
  );
  const registered = transforms.map(({ id, release = 'any-release' }) => join(release, `${id}.ts`));
  expect(registered).toEqual(expect.arrayContaining(files));
});
