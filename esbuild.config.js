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
  // yargs checks its own arguments with these two, and loading the real module for them takes 2 ms.
  if (id === 'assert')
    return `const check = (ok, message) => { if (!ok) throw new Error(message); };
    export const strictEqual = (a, b, message) => check(Object.is(a, b), message);
    export const notStrictEqual = (a, b, message) => check(!Object.is(a, b), message);`;
  const names = Object.keys(require(id)).filter((name) => /^[a-z]\w*$/i.test(name) && name !== 'default');
  const isCalledOnly = /util|module/.test(id);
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
  bundle({ entryPoints: { cli: 'src/cli/launch.ts' }, format: 'cjs', define: { 'import.meta.dirname': '__dirname' } }),
  bundle({ entryPoints: ['src/library/index.ts'], outdir: 'dist/library', splitting: true }),
  bundleChunks(),
]);
// Starting Node's loader for ES modules takes 4 ms, so only the library is one.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/library/package.json', '{ "type": "module" }\n');
await saveBytecode();

/** Only the declarations that the library's entry reaches. */
function emitTypes(folder) {
  const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin', 'tsc');
  execFileSync(process.execPath, [tsc, '--declaration', '--emitDeclarationOnly', '--outDir', folder], {
    stdio: 'inherit',
  });
  const reached = new Set([normalize(`${folder}/src/library/index.d.ts`)]);
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/["'](\.[^"']*)\.js["']/g))
      reached.add(join(dirname(file), `${path}.d.ts`));
  }
  for (const path of readdirSync(folder, { recursive: true }).map((name) => join(folder, name))) {
    if (![...reached].some((file) => file.startsWith(path))) rmSync(path, { recursive: true, force: true });
  }
}

function writeNotices(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.keys(output.inputs)),
  );
  const packages = new Set(
    inputs.flatMap((input) => /^node_modules\/(?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
  );
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file
      ? readFileSync(join(folder, file), 'utf8').trim()
      : `By ${author?.name ?? author}. The package holds no licence file.`;
    return `${name} ${version} (${license ?? 'see below'})\n\n${text}\n`;
  });
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(72)}\n\n`));
}

emitTypes('dist/library/types');
writeNotices(results.map((result) => result.metafile));
