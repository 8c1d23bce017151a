import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

const CALL = /import\.meta\.glob(?:<.*?>)?\(\s*('[^']*'|\[[^\]]*\]),([^)]*)\)/g;

const toRegExp = (glob) =>
  new RegExp(`^${glob.replaceAll('.', '\\.').replace(/\*+/g, (stars) => (stars === '*' ? '[^/]*' : '.*'))}$`);

/** The files below the folder that the globs match. A glob that starts with `!` leaves files out. */
function filesMatching(folder, globs) {
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(toRegExp);
  const unwanted = globs.filter((glob) => glob.startsWith('!')).map((glob) => toRegExp(glob.slice(1)));
  return readdirSync(folder, { recursive: true })
    .map((file) => `./${file.replaceAll('\\', '/')}`)
    .filter((file) => wanted.some((glob) => glob.test(file)) && !unwanted.some((glob) => glob.test(file)))
    .sort();
}

function expand(path) {
  const imports = [];
  const code = readFileSync(path, 'utf8').replace(CALL, (_, list, options) => {
    const globs = [...list.matchAll(/'([^']*)'/g)].map((match) => match[1]);
    const entries = filesMatching(dirname(path), globs).map((file) => {
      const name = `globbed${imports.length}`;
      imports.push(`import ${options.includes("'default'") ? name : `* as ${name}`} from '${file}';`);
      return `'${file}': ${name}`;
    });
    return `({${entries}})`;
  });
  return imports.length > 0 ? { contents: imports.join('') + code, loader: 'ts' } : undefined;
}

/** Expands an eager `import.meta.glob`, of whole modules or of their default exports, as Vitest does. */
export const importMetaGlob = {
  name: 'import-meta-glob',
  setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, ({ path }) => expand(path)),
};
