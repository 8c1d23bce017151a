// Parts of the product that dist/ does not export, bundled from source.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { REPOSITORY } from '../../support/files.js';
import { scratchFolder } from './folders.js';

const MODULES = ['syntax/calls', 'syntax/arguments', 'catalogue/tools', 'catalogue/settings'];

const outfile = join(scratchFolder(), 'internals.mjs');
await build({
  stdin: { contents: MODULES.map((name) => `export * from './src/${name}.ts';`).join('\n'), resolveDir: REPOSITORY },
  bundle: true,
  format: 'esm',
  platform: 'node',
  outfile,
});

export const internals = await import(pathToFileURL(outfile));
