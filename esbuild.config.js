import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import { basename, dirname, join, normalize } from 'node:path';
import { build } from 'esbuild';

const require = createRequire(import.meta.url);

/** Answers an import with generated code. `real:` in front of a name reaches the module itself. */
const standIn = (name, filter, contentsFor) => ({
  name,
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter }, ({ path, resolveDir, pluginData }) =>
      pluginData === 'real'
        ? undefined
        : {
            path: `${path} ${path.startsWith('node:') ? '' : resolveDir}`.trim(),
            namespace: name,
            pluginData: { path, resolveDir },
          },
    );
    onResolve({ filter: /^real:/, namespace: name }, ({ path, resolveDir }) =>
      resolve(path.slice('real:'.length), { kind: 'import-statement', resolveDir, pluginData: 'real' }),
    );
    onLoad({ filter: /./, namespace: name }, ({ pluginData: { path, resolveDir } }) => ({
      contents: contentsFor(path),
      resolveDir,
    }));
  },
});

// An `import` of a built-in reads all its exports, which loads streams and promises that nothing here uses.
const leanBuiltIns = standIn('built-in', new RegExp(`^(?:node:)?(?:${builtinModules.join('|')})$`), (id) => {
  const names = Object.keys(require(id)).filter((name) => /^[a-z]\w*$/i.test(name) && name !== 'default');
  const isCalledOnly = /assert|util|module/.test(id);
  const exports = names.map((name) =>
    isCalledOnly
      ? `export const ${name} = (...args) => load().${name}(...args);`
      : `export const ${name} = /* @__PURE__ */ pick('${name}');`,
  );
  return `const load = () => process.getBuiltinModule('${id}'); const pick = (name) => load()[name]; export default /* @__PURE__ */ load();\n${exports.join('\n')}`;
});

// yargs lays out its help for every subcommand, and these two take 20 ms to set up Unicode tables that ASCII does not need.
const lazyTextLayout = standIn('layout', /^(?:string-width|wrap-ansi)$/, (id) => {
  const shortcut =
    id === 'string-width' ? 'text.length' : 'text.length <= columns ? text : real(text, columns, options)';
  return `const real = (...args) => require('real:${id}').default(...args);
    export default (text, columns, options) => (/^[ -~]*$/.test(text) ? (${shortcut}) : real(text, columns, options));`;
});

const bundle = (options) =>
  build({
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    mainFields: ['module', 'main'],
    minify: !process.env.READABLE,
    legalComments: 'none',
    metafile: true,
    outdir: 'dist',
    external: ['ts-morph'],
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    plugins: [leanBuiltIns, lazyTextLayout],
    ...options,
  });

// The large parsers load only when a file needs them.
const lazyChunks = {
  name: 'chunks',
  setup({ onResolve }) {
    onResolve({ filter: /syntax\/(?:blocks|yaml)\.js$/ }, ({ path }) => ({
      path: `chunk:${basename(path, '.js')}`,
      external: true,
    }));
  },
};

/** The command's chunks are functions, which src/cli/chunks.ts loads. They are ASCII, which V8 stores in half the space. */
async function bundleChunks() {
  const result = await bundle({
    entryPoints: { main: 'src/cli/main.ts', blocks: 'src/syntax/blocks.ts', yaml: 'src/syntax/yaml.ts' },
    outdir: 'dist/chunks',
    format: 'cjs',
    supported: { 'dynamic-import': false },
    banner: { js: '(function (module, require, url) { "use strict";' },
    footer: { js: '})' },
    define: { 'import.meta.url': 'url' },
    plugins: [leanBuiltIns, lazyTextLayout, lazyChunks],
  });
  for (const file of Object.keys(result.metafile.outputs)) {
    const escaped = readFileSync(file, 'utf8').replace(
      /[\u0080-\uffff]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    writeFileSync(file, escaped);
  }
  return result;
}

/** V8 compiles a function when it first runs, so the bytecode is saved after a dry run of the demo. */
async function saveBytecode() {
  const contents = `import { writeFileSync } from 'node:fs';
    import { chunkLoader } from './src/cli/chunks.ts';
    const loader = chunkLoader('dist');
    process.argv = [process.execPath, 'cc-migrate', '__fixtures__/demo', '--dry-run'];
    process.on('exit', () => { for (const [file, data] of loader.bytecode()) writeFileSync(file, data); });
    loader.load('main');`;
  const { outputFiles } = await bundle({ stdin: { contents, resolveDir: '.' }, write: false });
  execFileSync(process.execPath, ['--input-type=module'], {
    input: outputFiles[0].text,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  bundle({ entryPoints: { cli: 'src/cli/launch.ts' } }),
  bundle({ entryPoints: ['src/index.ts'], splitting: true, chunkNames: 'library/[name]-[hash]' }),
  bundleChunks(),
]);
await saveBytecode();
