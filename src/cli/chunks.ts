import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** The flags that delay optimising differ between releases, and V8 complains of one that it does not know. */
function lateOptimising(major: number): string[] {
  if (major === 20) return ['--interrupt-budget=1000000'];
  return major <= 26 ? ['--invocation-count-for-maglev=4000', '--invocation-count-for-turbofan=20000'] : [];
}

/**
 * A run is short. By default V8 would compile each of some 300 regular expressions twice, and
 * optimise functions that are about to finish.
 */
const ENGINE_FLAGS = ['--no-regexp-tier-up', ...lateOptimising(Number.parseInt(process.versions.node, 10))];

/**
 * Loads the command's chunks with the bytecode that the build saved for them, as compiling would take
 * longer than migrating a small project. Bytecode fits one engine only; under another, V8 compiles as usual.
 */
export function chunkLoader(folder: string) {
  // Bytecode fits one set of flags too, so they are set first.
  setFlagsFromString(ENGINE_FLAGS.join(' '));
  const loaded = new Map<string, { script: Script; exports: unknown }>();
  const bytecodeOf = (name: string): string =>
    join(folder, 'chunks', `${name}.${process.versions.v8}-${process.platform}-${process.arch}.bytecode`);
  const require = (id: string): unknown =>
    id.startsWith('chunk:') ? load(id.slice('chunk:'.length)) : createRequire(join(folder, 'cli.js'))(id);

  function load(name: string): unknown {
    if (!loaded.has(name)) {
      const filename = join(folder, 'chunks', `${name}.js`);
      const cachedData = existsSync(bytecodeOf(name)) ? readFileSync(bytecodeOf(name)) : undefined;
      const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
      const module = { exports: {} };
      script.runInThisContext()(module, require, pathToFileURL(filename).href);
      loaded.set(name, { script, exports: module.exports });
    }
    return loaded.get(name)?.exports;
  }

  /** For the build: each loaded chunk's bytecode, by the file that it belongs in. */
  const bytecode = (): [file: string, data: Buffer][] =>
    [...loaded].map(([name, { script }]) => [bytecodeOf(name), script.createCachedData()]);
  return { load, bytecode };
}
