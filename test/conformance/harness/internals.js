// Parts of the product that dist/ does not export, bundled from source.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { importMetaGlob } from '../../../scripts/import-meta-glob.js';
import { REPOSITORY } from '../../support/files.js';
import { scratchFolder } from './folders.js';

const MODULES = [
  'src/syntax/calls',
  'src/syntax/arguments',
  'src/catalogue/tools',
  'src/catalogue/settings',
  'transforms/common/team-facts',
];

const outfile = join(scratchFolder(), 'internals.mjs');
await build({
  stdin: { contents: MODULES.map((name) => `export * from './${name}.ts';`).join('\n'), resolveDir: REPOSITORY },
  bundle: true,
  format: 'esm',
  platform: 'node',
  plugins: [importMetaGlob],
  define: { LIBRARY_FOLDER: JSON.stringify(join(REPOSITORY, 'dist', 'libraries/')) },
  outfile,
});

export const internals = await import(pathToFileURL(outfile));
