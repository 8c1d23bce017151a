import { releaseSpan } from '../../src/catalogue/releases.js';
import { FORMER_TOOLS, type FormerTool, type FormerToolName } from '../../src/catalogue/tools.js';

import { fits, tokenOf } from '../../src/prose/sentence.js';
import { stanceOf } from '../../src/prose/stance.js';
import { argumentOf, callsOf } from '../../src/syntax/calls.js';
import { SDK } from '../common/calls.js';
import { type Context, type Document, type Draft, replace, safe, type Transform } from '../common/kit.js';
import { alsoNames, foundInProse, mentionsOf } from '../common/prose.js';
import { aliasMessage, entriesNamed, formerEntryFinding, LIST_OPTIONS } from '../common/tool-lists.js';
import { renamedToolTests } from '../common/tool-name-tests/index.js';

interface Row extends Pick<Transform, 'id' | 'title' | 'explanation' | 'example'> {
  readonly names: readonly FormerToolName[];

  /** What to do in place of a call. With it, or for an alias, calls and sentences are looked at too. */
  readonly remedy?: string;
  /** Renames a parameter of its calls. */
  readonly parameter?: readonly [old: string, current: string];
  readonly convertSpecifier?: (specifier: string) => string;
}

const PLAIN_WORDS = ['LS', 'View', 'Brief'];
const ENDS_LIST_ENTRY = /^(?:[ \t]*(?:["'(,|\]#\r\n]|$)| [A-Z]\w+[ \r\n])/;

const WAKING =
  'Renaming a dead entry wakes it up, so that needs review; a deny rule or matcher that has gone dead is a silent finding.';

const ROWS: readonly Row[] = [
  {
    id: 'read-tools',
    names: ['View', 'TodoRead', 'NotebookRead', 'LS'],
    title: 'LS, NotebookRead, View and TodoRead are gone',
    explanation: `They are removed from tool lists, rules and matchers. \`Read\` took over from \`NotebookRead\` and \`View\`; \`LS\` never becomes \`Bash\`. ${WAKING} \`Glob\` and \`Grep\` are valid and stay.`,
    example: { before: 'tools: Read, LS, Glob', after: 'tools: Read, Glob' },
  },
  {
    id: 'tool-aliases',
    names: ['ListMcpResources', 'ReadMcpResource', 'Brief', 'ListPeers', 'ReadMcpResourceDir', 'ProposeGoal'],
    title: 'Tools that were renamed and keep an alias',
    explanation:
      '`ListPeers` is `ListAgents`, `Brief` is `SendUserMessage`, `ProposeGoal` is `SetGoal`, and `ListMcpResources`, `ReadMcpResource` and `ReadMcpResourceDir` end in `Tool`. They are renamed in tool lists, rules and matchers, and hook scripts that test for an old name accept both.',
    example: { before: 'tools: Read, ListPeers', after: 'tools: Read, ListAgents' },
  },
  {
    id: 'multi-edit',
    names: ['MultiEdit'],
    title: 'MultiEdit is gone: Edit does its job',
    explanation: `It has no alias, so \`MultiEdit(path)\` in a deny rule protects nothing. It is removed where \`Edit\` is listed too, and renamed elsewhere. ${WAKING}`,
    example: { before: '"matcher": "Edit|MultiEdit|Write"', after: '"matcher": "Edit|Write"' },
  },
  {
    id: 'slash-command',
    names: ['SlashCommand'],

    remedy: 'Use the Skill tool.',
    convertSpecifier: (specifier) => specifier.replace(/^\//, ''),
    title: 'SlashCommand is gone: Skill runs commands',
    explanation: `\`SlashCommand(/x)\` becomes \`Skill(x)\`, which also matches \`x\` with arguments; a bare \`Skill\` covers every skill. ${WAKING} Calls are reported.`,
    example: { before: '"deny": ["SlashCommand(/deploy:*)"]', after: '"deny": ["Skill(deploy:*)"]' },
  },
  {
    id: 'mcp-search',
    names: ['MCPSearch'],
    title: 'MCPSearch is now ToolSearch',
    explanation: `It has no alias. ${WAKING} Denying \`ToolSearch\` loads every deferred tool up front.`,
    example: { before: '"deny": ["MCPSearch"]', after: '"deny": ["ToolSearch"]' },
  },
  {
    id: 'kill-shell',
    names: ['KillShell', 'KillBash'],

    parameter: ['shell_id', 'task_id'],
    title: 'KillShell is now TaskStop',
    explanation:
      'The old names work as aliases and are renamed in lists, rules, matchers and calls, with `shell_id` becoming `task_id`. Hook scripts that test for an old name accept both.',
    example: { before: 'KillShell(shell_id: "b1")', after: 'TaskStop(task_id: "b1")' },
  },
  {
    id: 'task-output',
    names: ['TaskOutput', 'BashOutput', 'BashOutputTool', 'AgentOutput', 'AgentOutputTool'],

    remedy: "Wait for the task's notification, then Read its output file.",
    title: 'TaskOutput and BashOutput are gone',
    explanation:
      'A background task now reports when it is done, and its output is a file to `Read`; no blocking wait remains. The names are removed from lists, without granting `Read`. Calls and instructions to use them are reported.',
    example: { before: 'allowed-tools: Bash, TaskOutput, Read', after: 'allowed-tools: Bash, Read' },
  },
];

function textFindings(doc: Document, context: Context, name: FormerToolName, { remedy, parameter }: Row): Draft[] {
  const { successor, alias }: FormerTool = FORMER_TOOLS[name];
  if ((!remedy && !alias) || PLAIN_WORDS.includes(name) || !doc.text.includes(name)) return [];
  const calls = new Map(callsOf(doc).map((call) => [call.start, call]));
  return mentionsOf(doc, new RegExp(`${name}(?<![\\w.<]${name})(?!\\w)`, 'g')).flatMap((mention) => {
    const call = calls.get(mention.start);
    // Other frameworks have a `TaskOutput(raw=…)` class.
    const isUsed = call ? !/^[A-Z]/.test(doc.text[mention.end + 1] ?? '') : fits(mention, '$it TOOL|TO_USE');
    if (
      !isUsed ||
      fits(mention, 'DECLARED|BAN') ||
      tokenOf(mention).name !== name ||
      (successor && alsoNames(mention, successor))
    )
      return [];
    if (!alias || !successor) {
      const isOrder = stanceOf(mention) === 'order' && (call !== undefined || fits(mention, 'TO_USE'));
      const message = `${name} no longer exists, so ${isOrder ? 'this step fails' : 'this text is out of date'}. ${remedy}`;
      return [foundInProse(mention, context, isOrder ? 'error' : 'stale', message)];
    }
    const arg = call && parameter && argumentOf(call, parameter[0]);
    const renames = arg?.keyRange && arg.value && parameter ? [replace(arg.keyRange, parameter[1])] : [];
    // The new name would stand beside the old parameter, as in "use KillShell with the shell_id".
    const isHalf = !call && parameter && doc.text.slice(mention.end, mention.end + 300).includes(parameter[0]);
    const fix = isHalf ? undefined : safe(replace(mention, successor), ...renames);
    return [foundInProse(mention, context, 'stale', aliasMessage(name, successor), fix)];
  });
}

function findingsFor(doc: Document, context: Context, name: FormerToolName, row: Row): Draft[] {
  const { release, successor, alias }: FormerTool = FORMER_TOOLS[name];
  const tests = alias && successor && doc.kind !== 'markdown' ? renamedToolTests(doc, name, successor) : [];
  return [...textFindings(doc, context, name, row), ...tests].map((draft) => ({ release, ...draft }));
}

export const TOOL_TRANSFORMS: readonly Transform[] = ROWS.map((row) => ({
  id: row.id,
  ...releaseSpan(row.names.map((name) => FORMER_TOOLS[name].release)),
  title: row.title,
  explanation: row.explanation,
  example: row.example,
  triggers: row.names.map((name) => (PLAIN_WORDS.includes(name) ? ([name, ENDS_LIST_ENTRY] as const) : name)),
  triggersAnywhere: [...LIST_OPTIONS, ...SDK],
  facts: row.remedy ? [`These tools no longer exist: ${row.names.join(', ')}. ${row.remedy}`] : undefined,
  find: (doc, context) => [
    ...entriesNamed(doc, row.names).map((listed) => formerEntryFinding(listed, row.convertSpecifier)),
    ...row.names.flatMap((name) => findingsFor(doc, context, name, row)),
  ],
}));
