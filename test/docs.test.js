import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { INIT, MIGRATE } from '../src/cli/options.js';
import { CHECKS } from '../src/doctor/check.js';
import { transforms } from '../src/library/index.js';
import { renderReference } from '../src/report/reference.js';
import { cli, system } from './support/cli.js';
import { demo, REPOSITORY, read } from './support/files.js';

test('the transforms page is current (npm run docs)', () =>
  expect(renderReference(transforms)).toMatchFileSnapshot(join(REPOSITORY, 'docs/transforms.md')));

test("the README's excerpt is from the demo's dry run", () => {
  const [, excerpt] = /```diff\n(.*?)\n```/s.exec(read(REPOSITORY, 'README.md'));
  expect(cli(REPOSITORY, '__fixtures__/demo', '--dry-run').stdout.split('\n')).toEqual(
    expect.arrayContaining(excerpt.split('\n')),
  );
});

test.each([
  ['cli.md', Object.keys(MIGRATE)],
  ['settings.md', [...Object.keys(INIT), ...Object.keys(CHECKS)]],
])('%s names every option and rule', (page, names) => {
  expect(names.filter((name) => !new RegExp(`(?:--|--no-|\`)${name}\\b`).test(read(REPOSITORY, 'docs', page)))).toEqual(
    [],
  );
});

test('the built library plans, applies and undoes', () => {
  const program = `const { plan, apply, undo } = await import(process.argv[1]);
    console.log(apply(await plan()).written.length, undo().restored.length);`;
  expect(
    system(demo(), process.execPath, '--input-type=module', '-e', program, join(REPOSITORY, 'dist/library/index.js'))
      .stdout,
  ).toBe('4 4\n');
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
