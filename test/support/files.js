import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

export const REPOSITORY = join(import.meta.dirname, '..', '..');
export const FIXTURES = join(REPOSITORY, '__fixtures__');

/** Objects are written as JSON. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(folder, path), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
  return folder;
}

export const project = (files = {}) => writeFiles(mkdtempSync(join(process.env.SANDBOX, 'project-')), files);

/** Every regular file below a folder, by relative path. */
export function readFiles(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    files.sort().map((file) => [relative(folder, file).replaceAll('\\', '/'), readFileSync(file, 'utf8')]),
  );
}

export const read = (...path) => readFileSync(join(...path), 'utf8');

export const demo = () => project(readFiles(join(FIXTURES, 'demo')));

/** `<id>/<case>` for each fixture. */
export const fixtureCases = () =>
  readdirSync(FIXTURES)
    .filter((id) => id !== 'drafts' && id !== 'demo' && id !== 'undo-records')
    .flatMap((id) => readdirSync(join(FIXTURES, id)).map((name) => `${id}/${name}`));

/** One project with every fixture in a folder of its own. */
export const everyFixture = (change = (text) => text) =>
  project(
    Object.fromEntries(
      fixtureCases().flatMap((name) =>
        Object.entries(readFiles(join(FIXTURES, name, 'before'))).map(([path, text]) => [
          `${name}/${path}`,
          change(text),
        ]),
      ),
    ),
  );
