import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { importMetaGlob } from './scripts/import-meta-glob.js';
import { writeNotices } from './scripts/notices.js';
import { emitTypes } from './scripts/types.js';

/** Each is bundled on its own, and src/support/libraries.ts loads it when a file needs it. */
const LIBRARIES = [
  '@clack/prompts',
  '@lezer/python',
  '@modelcontextprotocol/server',
  '@modelcontextprotocol/server/stdio',
  'remark-frontmatter',
  'remark-parse',
  'unbash',
  'unified',
  'yaml',
  'yargs',
];

const bundle = (options) =>
  build({
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20.19',
    mainFields: ['module', 'main'],
    minify: !process.env.READABLE,
    legalComments: 'none',
    metafile: true,
    outdir: 'dist',
    plugins: [importMetaGlob],
    ...options,
  });

/** CommonJS has no `import.meta`. */
const commonJs = (define) => ({
  banner: { js: '"use strict";const ownUrl=require("node:url").pathToFileURL(__filename).href;' },
  define: { 'import.meta.url': 'ownUrl', ...define },
});

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  bundle({ entryPoints: { cli: 'src/cli/launch.ts' }, target: 'node12', external: ['./main.js'] }),
  bundle({
    entryPoints: ['src/cli/main.ts'],

    ...commonJs({ LIBRARY_FOLDER: '"./libraries/"' }),
  }),
  bundle({
    entryPoints: ['src/library/index.ts'],
    outdir: 'dist/library',
    format: 'esm',
    define: { LIBRARY_FOLDER: '"../libraries/"' },
  }),
  bundle({ entryPoints: Object.fromEntries(LIBRARIES.map((name) => [`libraries/${name}`, name])), ...commonJs() }),
]);
// Starting Node's loader for ES modules takes 4 ms, so only the library is one.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/library/package.json', '{ "type": "module" }\n');
emitTypes('dist/library/types');
writeNotices(results.map((result) => result.metafile));
