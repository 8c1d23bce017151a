import { CURRENT_TOOLS, type FormerTool, formerTool, resolveTool } from '../../src/catalogue/tools.js';
import { withoutFix } from '../../src/model/finding.js';
import { commandLinesOf, hookGroupsOf } from '../../src/syntax/hooks.js';
import { type ToolEntry, type ToolList, toolListsOf } from '../../src/syntax/tool-lists.js';
import {
  type Document,
  type Draft,
  type Edit,
  type Fix,
  found,
  type Impact,
  MANUAL,
  oncePer,
  remove,
  replace,
  review,
  safe,
} from './kit.js';

export interface Listed {
  readonly doc: Document;
  readonly list: ToolList;
  readonly entry: ToolEntry;
}

/** The triggers of the options that give `claude` a list of tools. */
export const LIST_OPTIONS = ['llowedTools', 'llowed-tools', '--tools'];

/** An open pattern such as `^Task` matches more than that tool, so its names are no entries. */
const isEntry = ({ matchesParts }: ToolList, { name }: ToolEntry): boolean =>
  !matchesParts || !CURRENT_TOOLS.some((tool) => tool !== name && tool.includes(name));

export const entriesNamed = (doc: Document, names: readonly string[]): Listed[] =>
  toolListsOf(doc).flatMap((list) =>
    list.entries
      .filter((entry) => names.includes(entry.name) && isEntry(list, entry))
      .map((entry) => ({ doc, list, entry })),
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

export const holdsRule = (list: ToolList, tool: string, specifier?: string): boolean =>
  resolved(list).has(ruleOf(tool, specifier));

export const covers = (list: ToolList, tool: string, specifier?: string): boolean =>
  holdsRule(list, tool) || holdsRule(list, tool, specifier);

export const namesTool = (list: ToolList, tool: string): boolean =>
  list.entries.some((entry) => resolveTool(entry.name) === tool);

export const dropEntry = ({ list, entry }: Listed): Edit => remove(entry, list.items);

export const ifEditable = ({ list }: Listed, draft: Draft): Draft => (list.editable ? draft : withoutFix(draft));

/** Whether another group of the same event runs the same hooks for this tool already. */
function hasTwinGroup({ doc, list: { group } }: Listed, tool: string): boolean {
  const commands = group ? commandLinesOf(group) : [];
  return hookGroupsOf(doc).some(
    (other) =>
      other !== group &&
      other.event === group?.event &&
      String(other.matcher?.value)
        .split(/[|, ]+/)
        .includes(tool) &&
      commands.every((command) => commandLinesOf(other).includes(command)),
  );
}

export const aliasMessage = (name: string, successor: string): string =>
  `${name} is the old name of ${successor} and works only as an alias. Use ${successor}.`;

const NO_OTHER_TOOL = 'no other listed tool does, so the agent cannot start. List the tools that it needs.';

const goneFinding =
  (entry: ToolEntry) =>
  (impact: Impact, consequence: string, fix?: Fix): Draft =>
    found(entry, impact, `${entry.name} no longer exists, ${consequence}`, fix);

function aliasFinding(listed: Listed, successor: string): Draft {
  const { list, entry } = listed;
  const isRepeat = resolved(list).get(ruleOf(successor, entry.specifier)) !== entry;
  const edit = isRepeat ? dropEntry(listed) : replace(entry.nameRange, successor);
  return found(entry, 'stale', aliasMessage(entry.name, successor), safe(edit));
}

/** A dead name that another tool has taken over from. Renaming it wakes the entry up, which is never safe. */
function revivalFinding(listed: Listed, successor: string, specifier: string | undefined): Draft {
  const { list, entry } = listed;
  const isQuoted = entry.start < entry.nameRange.start;
  const rule = specifier === undefined ? successor : `${successor}(${specifier})`;
  const fix = review(replace({ start: entry.nameRange.start, end: entry.end - Number(isQuoted) }, rule));
  const gone = goneFinding(entry);
  if (list.purpose === 'deny')
    return gone('silent', `so this rule blocks nothing. Naming ${successor} makes it block again.`, fix);
  if (list.purpose !== 'matcher')
    return gone('stale', `so this entry grants nothing. Naming ${successor} grants that tool.`, fix);
  if (hasTwinGroup(listed, successor))
    return gone('stale', `and the ${successor} group runs the same hooks. Remove this group.`);
  return gone('silent', `so this hook never fires for it. Naming ${successor} makes it fire there.`, fix);
}

/** A name that is gone with nothing to put in its place. No list whose emptiness means something else is emptied. */
export function deadEntryFinding(listed: Listed, isCovered = false): Draft {
  const { list, entry } = listed;
  const gone = goneFinding(entry);
  const othersStay = hasLiveEntry(list) || (list.items !== list.entries && list.purpose !== 'tools');
  if (list.purpose === 'deny' && !isCovered) {
    const fix = othersStay ? review(dropEntry(listed)) : MANUAL;
    return gone('silent', 'so this rule blocks nothing. Deny the tool that does its job now, or remove the rule.', fix);
  }
  if (othersStay) return gone('stale', 'so this entry matches nothing. Remove it.', safe(dropEntry(listed)));
  if (list.purpose === 'tools') return found(entry, 'error', `${entry.name} no longer exists and ${NO_OTHER_TOOL}`);
  if (list.purpose === 'matcher')
    return gone(
      'silent',
      'so this hook never fires. Move its work to a matcher or event that still occurs; an empty matcher would fire for every tool.',
    );
  return gone('stale', 'so this list matches nothing. Remove the list.', list.field && review(remove(list.field)));
}

function findingFor(listed: Listed, { successor, alias, record }: FormerTool): Draft {
  if (!successor) return deadEntryFinding(listed);
  if (alias) return aliasFinding(listed, successor);
  const written = listed.entry.specifier;
  const specifier = written && (record.convertSpecifier?.(written) ?? written);
  const isCovered = covers(listed.list, successor, specifier);
  return isCovered ? deadEntryFinding(listed, true) : revivalFinding(listed, successor, specifier);
}

/** The finding for an entry that names a former tool. */
export function formerEntryFinding(listed: Listed): Draft {
  const former = formerTool(listed.entry.name) as FormerTool;
  return { release: former.release, ...ifEditable(listed, findingFor(listed, former)) };
}
