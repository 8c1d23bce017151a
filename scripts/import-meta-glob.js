import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const GLOB = /import\.meta\.glob(?:<.*?>)?\(\s*'(.*?)\*(.*?)',[^)]*\)/g;

/** Expands `import.meta.glob('./folder/*.suffix', { eager: true, import: 'default' })`, as Vitest does. */
export const importMetaGlob = {
  name: 'import-meta-glob',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const imports = [];
      const code = readFileSync(path, 'utf8').replace(GLOB, (_, folder, suffix) => {
        const files = readdirSync(join(dirname(path), folder)).filter((name) => name.endsWith(suffix));
        return `({${files.sort().map((name) => `'${folder}${name}': globbed${imports.push(folder + name) - 1}`)}})`;
      });
      const head = imports.map((file, index) => `import globbed${index} from '${file}';`).join('');
      return imports.length > 0 ? { contents: head + code, loader: 'ts' } : undefined;
    });
  },
};
