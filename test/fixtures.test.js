import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apply, plan, transforms } from '../src/library/index.js';
import { allFindingsOf, planRun } from '../src/plan/run.js';
import { FIXTURES, fixtureCases, project, read, readFiles, writeFiles } from './support/files.js';
import { expectPinned, isPinning } from './support/pinned.js';

const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));

const changedFrom = (before, after) =>
  Object.fromEntries(Object.entries(after).filter(([path, text]) => text !== before[path]));

const listed = (findings) =>
  findings
    .toSorted((a, b) => a.path.localeCompare(b.path, 'en') || a.line - b.line || a.column - b.column)
    .map(({ path, line, rule, impact, fix, message }) => `${path}:${line} ${rule} ${impact} ${fix}\n  ${message}\n`)
    .join('');

async function migrated(files, unsafe) {
  const cwd = project(files);
  const first = await plan({ cwd, unsafe });
  expect(first.skipped).toEqual([]);
  expect(apply(first).skipped).toEqual([]);
  expect((await plan({ cwd, unsafe })).changes, 'a second run').toEqual([]);
  return { findings: listed(first.findings), files: readFiles(cwd) };
}

// `after/` holds the files that `--write` changes, and `unsafe/` those that `--unsafe` changes further.
describe.each(fixtureCases().filter((name) => !name.endsWith('/lookalike')))('%s', (name) => {
  const before = readFiles(join(FIXTURES, name, 'before'));

  test('gives its findings and its files', async () => {
    const [safe, unsafe] = [await migrated(before, false), await migrated(before, true)];
    if (isPinning) writeFiles(join(FIXTURES, name), { 'findings.txt': unsafe.findings });
    expect(unsafe.findings).toBe(read(FIXTURES, name, 'findings.txt'));
    expectPinned(join(FIXTURES, name, 'after'), changedFrom(before, safe.files));
    expectPinned(join(FIXTURES, name, 'unsafe'), changedFrom(safe.files, unsafe.files));
  });

  test('fails a check, which skips all harmless work, at the same places', () => {
    const cwd = project(before);
    const failing = (options) =>
      allFindingsOf(planRun({ cwd, failing: true, ...options })).map(({ path, start, rule }) => [path, start, rule]);
    expect(failing({ findOnly: true, failuresOnly: true })).toEqual(failing({ findOnly: true }));
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a BOM', (text) => `\uFEFF${text}`],
  ])('gives the same result with %s', async (_, saveAs) => {
    const clean = await migrated(before, true);
    expect(await migrated(mapTexts(before, saveAs), true)).toEqual({ ...clean, files: mapTexts(clean.files, saveAs) });
  });
});

describe.each(transforms)('$id', ({ id, explanation }) => {
  test('leaves its lookalikes alone', async () => {
    const { findings, changes } = await plan({
      cwd: project(readFiles(join(FIXTURES, id, 'lookalike', 'before'))),
      unsafe: true,
    });
    expect([...findings.filter(({ rule, impact }) => rule === id || impact !== 'stale'), ...changes]).toEqual([]);
  });

  test('has a fixture that it reports, and an explanation', () => {
    const cases = readdirSync(join(FIXTURES, id)).filter((name) => name !== 'lookalike');
    expect(cases.map((name) => read(FIXTURES, id, name, 'findings.txt')).join('')).toContain(` ${id} `);
    expect(explanation.length).toBeGreaterThan(60);
  });
});

test('every transform in a folder of a release has the id and the release of its path', () => {
  const modules = import.meta.glob(['../transforms/[0-9]*/*.ts', '../transforms/[0-9]*/*/index.ts'], { eager: true });
  const found = Object.entries(modules).flatMap(([path, module]) =>
    Object.values(module)
      .filter((value) => transforms.includes(value))
      .map(({ id, release }) => [path.replace(/(?:\/index)?\.ts$/, ''), `../transforms/${release}/${id}`]),
  );
  expect(found.length).toBeGreaterThan(20);
  expect(found.filter(([path, expected]) => path !== expected)).toEqual([]);
});

test('no two transforms share an id', () => {
  expect(new Set(transforms.map(({ id }) => id)).size).toBe(transforms.length);
});
