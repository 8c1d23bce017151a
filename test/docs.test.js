import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { picture } from '../scripts/picture.js';
import { FINISH, INIT, MIGRATE } from '../src/cli/options.js';
import { MACHINE_CHECKS } from '../src/doctor/machine.js';
import { transforms } from '../src/library/index.js';
import { anchorOf } from '../src/syntax/outline.js';
import { REPOSITORY, read, writeFiles } from './support/files.js';
import { isPinning } from './support/pinned.js';
import { renderReference } from './support/reference.js';

test.each([
  ['docs/transforms.md', () => renderReference(transforms)],
  ['docs/dry-run.svg', picture],
])('%s is current (npm run pin)', (path, render) => {
  if (isPinning) writeFiles(REPOSITORY, { [path]: render() });
  expect(read(REPOSITORY, path)).toBe(render());
});

test.each([
  ['cli.md', Object.keys(MIGRATE)],
  ['finish.md', Object.keys(FINISH).filter((name) => !(name in MIGRATE))],
  ['settings.md', [...Object.keys(INIT), ...MACHINE_CHECKS.map(({ id }) => id)]],
])('%s names every option and rule', (page, names) => {
  const text = read(REPOSITORY, 'docs', page);
  expect(names.filter((name) => !new RegExp(`(?:--|--no-|\`)${name}\\b`).test(text))).toEqual([]);
});

test('every link between the pages leads to a page and a heading', () => {
  const pages = readdirSync(join(REPOSITORY, 'docs')).filter((name) => name.endsWith('.md'));
  for (const page of ['README.md', 'README.ja.md', 'CHANGELOG.md', ...pages.map((name) => `docs/${name}`)])
    for (const [, path, anchor] of read(REPOSITORY, page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const headings = read(REPOSITORY, path ? posix.join(posix.dirname(page), path) : page).match(/(?<=^#+ ).*/gm);
      if (anchor) expect(headings.map(anchorOf), page).toContain(anchor);
    }
});

test('the conformance page has the number of cases of each kind', () => {
  const program = `import { CASES } from './test/conformance/cases/index.js'; console.log(CASES.map(({ kind }) => kind).join(' '));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', program], { cwd: REPOSITORY });
  const kinds = String(output).trim().split(' ');
  const page = read(REPOSITORY, 'docs/conformance.md');
  for (const kind of new Set(kinds))
    expect(page).toContain(`| \`${kind}\` | ${kinds.filter((one) => one === kind).length} |`);
  expect(page).toContain(`That is ${kinds.length} cases.`);
});

test('imports point down the table in the architecture page', () => {
  const rows = [...read(REPOSITORY, 'docs/architecture.md').matchAll(/^\| (`.*?`) \|/gm)].map(([, cell]) =>
    cell.replaceAll('`', '').split(', '),
  );
  const rankOf = (path) => rows.findIndex((folders) => folders.some((folder) => path.startsWith(folder)));
  const files = ['src', 'transforms']
    .flatMap((top) => readdirSync(join(REPOSITORY, top), { recursive: true }).map((path) => `${top}/${path}`))
    .filter((path) => path.endsWith('.ts'));
  const upward = files.flatMap((file) =>
    [...read(REPOSITORY, file).matchAll(/(?:from |import\()'(\.[^']*)\.js'/g)]
      .map(([, path]) => posix.join(posix.dirname(file), `${path}.ts`))
      .filter((target) => rankOf(target) >= 0 && rankOf(target) < rankOf(file))
      .map((target) => `${file} → ${target}`),
  );
  expect(rows.length).toBeGreaterThan(8);
  expect(upward).toEqual([]);
});
