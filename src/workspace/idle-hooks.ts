import { basename, join } from 'node:path';
import { type Document, isScript } from '../model/document.js';
import { groupedBy, groupsByKey } from '../support/grouped.js';
import { isWithin } from './locations.js';

/** E.g. `for check in "$HOOKS"/*.sh` or `readdirSync(__dirname)`. */
const LISTS_SCRIPTS =
  /^(?=.*(?:hook|dirname|__file__)).{0,200}(?:\*\.(?:sh|py|[cm]?[jt]s)\b|readdir|listdir|iterdir)/im;

/** That of its own project or plugin. A folder further up, as in `~/hooks/app`, does not count. */
const hooksFolderOf = ({ file, homes }: Document): string | undefined =>
  homes.map((home) => join(home, 'hooks')).find((folder) => isWithin(folder, file));

/** Without its extension, as `guard.ts` is built into `guard.js`, and imported as `guard`. */
const stemOf = ({ file }: Document): string => basename(file).replace(/\..*/, '');

/** The scripts that these files name, and those that they name in turn. */
function namedFrom(starts: readonly Document[], scripts: readonly Document[]): Set<Document> {
  const waiting = groupsByKey(scripts, stemOf);
  const named = new Set<Document>();
  const queue = [...starts];
  for (const { text } of queue) {
    for (const word of text.match(/[\w-]+/g) ?? []) {
      for (const script of waiting.get(word) ?? []) {
        named.add(script);
        queue.push(script);
      }
      waiting.delete(word);
    }
  }
  return named;
}

/**
 * The files of the hook scripts that nothing runs. A folder counts only where the project runs others from it, as a
 * user's own settings may register them all.
 */
export function idleHooksIn(live: readonly Document[]): Set<string> {
  const isHook = (doc: Document): boolean => isScript(doc) && hooksFolderOf(doc) !== undefined;
  const scripts = live.filter(isHook);
  const starts = live.filter((doc) => doc.definition || !(isHook(doc) || /markdown|text/.test(doc.kind)));
  const named = namedFrom(starts, scripts);
  const idle = groupedBy(scripts, hooksFolderOf).flatMap((folder) => {
    const running = folder.filter((script) => named.has(script));
    const isKnown = running.length > 0 && !running.some(({ text }) => LISTS_SCRIPTS.test(text));
    return isKnown ? folder.filter((script) => !named.has(script)) : [];
  });
  return new Set(idle.map(({ file }) => file));
}
