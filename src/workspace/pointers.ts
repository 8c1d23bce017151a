import { dirname, resolve } from 'node:path';
import type { Document } from '../model/document.js';
import { matchesOf } from '../model/range.js';
import { hookGroupsOf } from '../syntax/hooks.js';

const MARKDOWN_PATH = /(?<![\w./:-])(@?)((?:[\w.-]+\/){0,12}[\w.-]+\.md)\b/g;

/** The Markdown that a memory file imports with `@` or points to. Only imports lead on to further files. */
export function markdownNamedIn(
  file: string,
  text: string,
  importsOnly: boolean,
): { file: string; imported: boolean }[] {
  const folder = dirname(file);
  const bases = folder.endsWith('.claude') ? [folder, dirname(folder)] : [folder];
  return matchesOf(MARKDOWN_PATH, text)
    .filter(([, at]) => at || !importsOnly)
    .flatMap(([, at, path]) => bases.map((base) => ({ file: resolve(base, path as string), imported: Boolean(at) })));
}

const ROOT_VARIABLE = /\$\{?CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT)(?::-[^}]*)?\}?|(?:~|\$HOME|\$\{HOME\})(?=\/\.claude\/)/g;

/** The paths in the hook commands of a settings or hooks file; not all of them exist. */
export function scriptsRunBy(doc: Document): string[] {
  const folder = dirname(doc.file);
  const root = doc.scope === 'plugin' ? folder : dirname(folder);
  return hookGroupsOf(doc)
    .flatMap((group) => group.commands)
    .flatMap((command) =>
      String(command.value)
        .replace(/["']/g, '')
        .replace(ROOT_VARIABLE, '.')
        .split(/[\s;&|]+/),
    )
    .filter((word) => /^[\w.][\w./-]*[./][\w-]+$/.test(word) && !word.includes('..'))
    .map((word) => resolve(root, word));
}
