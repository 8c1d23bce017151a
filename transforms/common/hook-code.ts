import { basename, dirname } from 'node:path';
import { commandLinesOf, type HookGroup, hookGroupsOf } from '../../src/syntax/hooks.js';
import { stringRange } from '../../src/syntax/json.js';
import { matchesInCode } from './hook-input.js';
import { type Context, type Document, oncePer, type Range, rangeOf, textOf } from './kit.js';

export const liveHookGroups = oncePer(({ project }: Context): HookGroup[] =>
  project.everything().flatMap((doc) => (doc.role === 'live' ? hookGroupsOf(doc) : [])),
);

/** By the script's name and, unless a variable stands for it, its folder's. */
function runs(group: HookGroup, { file }: Document): boolean {
  const paths =
    commandLinesOf(group)
      .join(' ')
      .match(/[\w./-]+/g) ?? [];
  return paths.some((path) => {
    const folder = basename(dirname(path));
    return basename(path) === basename(file) && (!/[a-z]/.test(folder) || folder === basename(dirname(file)));
  });
}

export interface HookUse extends Range {
  /** The whole command or script. */
  readonly code: string;
  readonly groups: readonly HookGroup[];
}

/** Where a pattern matches in the command of a hook, or in a script that a hook runs. */
export function usesInHooks(doc: Document, pattern: RegExp, context: Context): HookUse[] {
  if (doc.host || doc.role !== 'live') return [];
  const inCommands = hookGroupsOf(doc).flatMap((group) =>
    group.commands.flatMap((command) => {
      const range = stringRange(command);
      const match = pattern.exec(textOf(doc, range));
      return match ? [{ ...rangeOf(match, range.start), code: command.value, groups: [group] }] : [];
    }),
  );
  const places = matchesInCode(doc, pattern);
  const groups = places.length > 0 ? liveHookGroups(context).filter((group) => runs(group, doc)) : [];
  return groups.length > 0 ? places.map((place) => ({ ...place, code: doc.text, groups })) : inCommands;
}
