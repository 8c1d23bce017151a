import { SDK } from '../common/calls.js';
import {
  type Context,
  type Draft,
  type Fix,
  found,
  type Impact,
  replace,
  review,
  safe,
  type Transform,
} from '../common/kit.js';
import { defaultModeFor, grantsFor, ownGrantsOf } from '../common/permissions.js';
import { dropEntry, entriesNamed, holdsRule, ifEditable, LIST_OPTIONS, type Listed } from '../common/tool-lists.js';

const CONSULTED: Record<string, string> = { Write: 'Edit', NotebookEdit: 'Edit', Glob: 'Read' };

/** A command's own grant is what lets it write unasked, unless another rule or the mode does. */
function impactOfGrant({ doc, entry }: Listed, context: Context): Impact {
  const isOwnGrant = ownGrantsOf(doc).includes(entry) && !/acceptEdits|skip-perm/.test(doc.text);
  const covers = (rule: string): boolean =>
    [entry.name, `${entry.name}(*)`, `Edit(${entry.specifier})`].includes(rule) || /^Edit\(\W*\*\*\)$/.test(rule);
  if (!isOwnGrant || entry.name === 'Glob' || defaultModeFor(doc, context) === 'acceptEdits') return 'stale';
  return grantsFor(doc, context).some(covers) ? 'stale' : 'error';
}

function uncoveredFinding(listed: Listed, fix: Fix, context: Context): Draft {
  const { list, entry } = listed;
  const cause = `${entry.name}(path) rules are never consulted`;
  const remedy = `Write ${CONSULTED[entry.name]}(path), which does.`;
  if (list.purpose !== 'deny')
    return found(entry, impactOfGrant(listed, context), `${cause}, so this grants nothing. ${remedy}`, fix);
  // Claude Code does not write a file that it may not read.
  return holdsRule(list, 'Read', entry.specifier ?? '')
    ? found(entry, 'stale', `${cause}, so only the Read rule protects this path. Write Edit(path).`, fix)
    : found(entry, 'silent', `${cause}, so this protects nothing. ${remedy}`, fix);
}

export const pathRules: Transform = {
  id: 'path-rules',
  release: '2.1.210',
  title: 'Only `Edit(path)` and `Read(path)` rules are consulted',
  explanation:
    '`Write(path)`, `NotebookEdit(path)` and `Glob(path)` protect and grant nothing. Beside the same `Edit` or `Read` rule they are removed. Otherwise they are converted after review. Bare names are fine.',
  example: { before: '"deny": ["Write(./secrets/**)"]', after: '"deny": ["Edit(./secrets/**)"]' },
  triggers: ['Write(', 'NotebookEdit(', 'Glob('],
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  find(doc, context) {
    const converted = new Set<string>();
    return entriesNamed(doc, Object.keys(CONSULTED)).flatMap((listed) => {
      const { list, entry } = listed;
      const { name, specifier } = entry;
      // In an agent's `disallowedTools`, a specifier removes the whole tool.
      const isRule = list.purpose === 'allow' || (list.purpose === 'deny' && doc.kind !== 'markdown');
      if (!isRule || !specifier || specifier === '*') return [];
      const tool = CONSULTED[name] as string;
      const cause = `${name}(path) rules are never consulted`;
      const rule = `${list.items[0]?.start} ${tool}(${specifier})`;
      const fix = review(converted.has(rule) ? dropEntry(listed) : replace(entry.nameRange, tool));
      converted.add(rule);
      // A bare `Edit` rule does not cover Write.
      const draft = holdsRule(list, tool, specifier)
        ? found(entry, 'stale', `${cause}, and ${tool} covers this path already. Remove it.`, safe(dropEntry(listed)))
        : uncoveredFinding(listed, fix, context);
      return [ifEditable(listed, draft)];
    });
  },
};
