import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, normalize } from 'node:path';

/** Writes the declarations that the library's entry reaches, and no others. */
export function emitTypes(folder) {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin', 'tsc');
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
