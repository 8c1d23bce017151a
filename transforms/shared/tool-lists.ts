import { FORMER_TOOLS, type FormerTool, type FormerToolName, resolveTool } from '../../src/catalogue/tools.js';
import { isWrongExample } from '../../src/prose/stance.js';
import { type ToolEntry, type ToolList, toolListsOf } from '../../src/syntax/tool-lists.js';
import {
  type Document,
  type Edit,
  type Fix,
  type Hit,
  hit,
  MANUAL,
  oncePer,
  remove,
  replace,
  review,
  safe,
} from './kit.js';

export interface Listed {
  readonly list: ToolList;
  readonly entry: ToolEntry;
}

export const entriesNamed = (doc: Document, names: readonly string[]): Listed[] =>
  toolListsOf(doc).flatMap((list) =>
    list.entries
      .filter((entry) => names.includes(entry.name) && !isWrongExample(doc, entry.start))
      .map((entry) => ({ list, entry })),
  );

const ruleOf = (name: string, specifier: string | undefined): string =>
  specifier === undefined || specifier === '*' ? name : `${name}(${specifier})`;

/** For each rule that the list's names resolve to today, the entry that stands for it: a current name before an alias. */
const resolved = oncePer((list: ToolList): Map<string, ToolEntry> => {
  const rules = new Map<string, ToolEntry>();
  for (const entry of list.entries) {
    const tool = resolveTool(entry.name);
    const rule = tool && ruleOf(tool, entry.specifier);
    if (rule && (!rules.has(rule) || (tool === entry.name && rules.get(rule)?.name !== tool))) rules.set(rule, entry);
  }
  return rules;
});

export const hasLiveEntry = (list: ToolList): boolean => resolved(list).size > 0;

export const covers = (list: ToolList, tool: string, specifier?: string): boolean =>
  resolved(list).has(tool) || resolved(list).has(ruleOf(tool, specifier));

export const namesTool = (list: ToolList, tool: string): boolean =>
  list.entries.some((entry) => resolveTool(entry.name) === tool);

export const dropEntry = ({ list, entry }: Listed): Edit => remove(entry, list.items);

export const ifEditable = ({ list }: Listed, fix: Fix): Fix => (list.editable ? fix : MANUAL);

export const aliasMessage = (name: string, successor: string): string =>
  `${name} is the old name of ${successor} and works only as an alias. Use ${successor}.`;

function aliasHit(listed: Listed, successor: string): Hit {
  const { list, entry } = listed;
  const isRepeat = resolved(list).get(ruleOf(successor, entry.specifier)) !== entry;
  const edit = isRepeat ? dropEntry(listed) : replace(entry.nameRange, successor);
  return hit(entry, 'stale', aliasMessage(entry.name, successor), safe(edit));
}

/** A dead name that another tool has taken over from. Renaming it wakes the entry up, which is never safe. */
function revivalHit(listed: Listed, successor: string, specifier: string | undefined): Hit {
  const { list, entry } = listed;
  const isQuoted = entry.start < entry.nameRange.start;
  const rule = specifier === undefined ? successor : `${successor}(${specifier})`;
  const fix = review(replace({ start: entry.nameRange.start, end: entry.end - Number(isQuoted) }, rule));
  if (list.purpose === 'deny')
    return hit(
      entry,
      'silent',
      `${entry.name} no longer exists, so this rule blocks nothing. Naming ${successor} makes it block again.`,
      fix,
    );
  if (list.purpose === 'matcher')
    return hit(
      entry,
      'silent',
      `${entry.name} no longer exists, so this hook never fires for it. Naming ${successor} makes it fire there.`,
      fix,
    );
  return hit(
    entry,
    'stale',
    `${entry.name} no longer exists, so this entry grants nothing. Naming ${successor} grants that tool.`,
    fix,
  );
}

/** A name that is gone with nothing to put in its place. No list whose emptiness means something else is emptied. */
export function deadEntryHit(listed: Listed, isCovered = false): Hit {
  const { list, entry } = listed;
  const gone = `${entry.name} no longer exists`;
  const othersStay = hasLiveEntry(list) || list.items !== list.entries;
  if (list.purpose === 'deny' && !isCovered) {
    return hit(
      entry,
      'silent',
      `${gone}, so this rule blocks nothing. Deny the tool that does its job now, or remove the rule.`,
      othersStay ? review(dropEntry(listed)) : MANUAL,
    );
  }
  if (othersStay)
    return hit(entry, 'stale', `${gone}, so this entry matches nothing. Remove it.`, safe(dropEntry(listed)));
  if (list.purpose === 'tools')
    return hit(
      entry,
      'error',
      `${gone} and no other listed tool does, so the agent cannot start. List the tools that it needs.`,
    );
  if (list.purpose === 'matcher')
    return hit(
      entry,
      'silent',
      `${gone}, so this hook never fires. Move its work to a matcher or event that still occurs; an empty matcher would fire for every tool.`,
    );
  const fix = list.field ? review(remove(list.field)) : MANUAL;
  return hit(entry, 'stale', `${gone}, so this list matches nothing. Remove the list.`, fix);
}

/** The finding for an entry that names a former tool. `convert` turns its specifier into the successor's. */
export function formerEntryHit(listed: Listed, convert = (specifier: string): string => specifier): Hit {
  const { list, entry } = listed;
  const { successor, alias, release }: FormerTool = FORMER_TOOLS[entry.name as FormerToolName];
  const specifier = entry.specifier === undefined ? undefined : convert(entry.specifier);
  const isCovered = successor !== undefined && covers(list, successor, specifier);
  const found =
    alias && successor
      ? aliasHit(listed, successor)
      : successor && !isCovered
        ? revivalHit(listed, successor, specifier)
        : deadEntryHit(listed, isCovered);
  return { ...found, release, fix: ifEditable(listed, found.fix) };
}
