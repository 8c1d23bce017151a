import { releaseSpan } from '../../src/catalogue/releases.js';
import { FORMER_TOOLS, type FormerTool, type FormerToolName } from '../../src/catalogue/tools.js';
import { lineAround } from '../../src/model/lines.js';
import { sentenceAround } from '../../src/prose/sentence.js';
import { isNegated, isSaidGone, liveCallsOf } from '../../src/prose/stance.js';
import { argumentOf } from '../../src/syntax/calls.js';
import { isListedAt } from '../../src/syntax/tool-lists.js';
import { type Document, type Hit, hit, matchesOf, rangeOf, replace, safe, type Transform } from '../shared/kit.js';
import { aliasMessage, entriesNamed, formerEntryHit } from '../shared/tool-lists.js';
import { renamedToolTests } from '../shared/tool-name-tests.js';

interface Row extends Pick<Transform, 'id' | 'title' | 'explanation' | 'example'> {
  readonly names: readonly FormerToolName[];
  /** Matches the names in calls and sentences, where they can be told from plain words. Global. */
  readonly inText?: RegExp;
  /** What to do about a call to a tool that is gone. */
  readonly remedy?: string;
  /** Renames a parameter of its calls. */
  readonly parameter?: readonly [old: string, current: string];
  readonly convertSpecifier?: (specifier: string) => string;
}

const PLAIN_WORDS = ['LS', 'View', 'Brief'];
const ENDS_LIST_ENTRY = /^(?:["'(,|\]\r\n]| [A-Z]\w+[ \r\n])/;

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
    inText: /\bSlashCommand(?=\((?:\{|command|["'/])|`? tool)/g,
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
    inText: /(?<![\w.])Kill(?:Shell|Bash)(?=\(|`? tool)/g,
    parameter: ['shell_id', 'task_id'],
    title: 'KillShell is now TaskStop',
    explanation:
      'The old names work as aliases and are renamed in lists, rules, matchers and calls, with `shell_id` becoming `task_id`. Hook scripts that test for an old name accept both.',
    example: { before: 'KillShell(shell_id: "b1")', after: 'TaskStop(task_id: "b1")' },
  },
  {
    id: 'task-output',
    names: ['TaskOutput', 'BashOutput', 'BashOutputTool', 'AgentOutput', 'AgentOutputTool'],
    inText:
      /(?<![\w.])(?:Task|Bash)Output(?=\((?:\{|[a-z_]+[:=,)]|["'<])|`? tool)|(?<=\b(?:[Uu]s(?:e|ing)|via|with|[Cc]all) `?)(?:Task|Bash)Output\b/g,
    remedy: "Wait for the task's notification, then Read its output file.",
    title: 'TaskOutput and BashOutput are gone',
    explanation:
      'A background task now reports when it is done, and its output is a file to `Read`; no blocking wait remains. The names are removed from lists, without granting `Read`. Calls and instructions to use them are reported.',
    example: { before: 'allowed-tools: Bash, TaskOutput, Read', after: 'allowed-tools: Bash, Read' },
  },
];

function textHits(doc: Document, { inText, remedy, parameter }: Row): Hit[] {
  if (!inText || doc.kind !== 'markdown') return [];
  const calls = new Map(liveCallsOf(doc).map((call) => [call.start, call]));
  return matchesOf(inText, doc.text).flatMap((match) => {
    const [range, name] = [rangeOf(match), match[0] as FormerToolName];
    const { release, successor, alias }: FormerTool = FORMER_TOOLS[name];
    if (
      isListedAt(doc, range.start) ||
      isSaidGone(doc, range) ||
      (successor && lineAround(doc, range.start).includes(successor))
    )
      return [];
    if (!alias || !successor)
      return isNegated(sentenceAround(doc, range))
        ? []
        : [{ ...hit(range, 'error', `${name} no longer exists, so this step fails. ${remedy}`), release }];
    const call = calls.get(range.start);
    const arg = call && parameter && argumentOf(call, parameter[0]);
    const edits = [
      replace(range, successor),
      ...(arg?.keyRange && arg.value && parameter ? [replace(arg.keyRange, parameter[1])] : []),
    ];
    return [
      {
        ...hit(range, 'stale', aliasMessage(name, successor), safe(...edits)),
        release,
      },
    ];
  });
}

async function scriptHits(doc: Document, name: FormerToolName): Promise<Hit[]> {
  const { release, successor, alias }: FormerTool = FORMER_TOOLS[name];
  const tests = alias && successor && doc.text.includes(name) ? await renamedToolTests(doc, name, successor) : [];
  return tests.map((found) => ({ ...found, release }));
}

export const TOOL_TRANSFORMS: readonly Transform[] = ROWS.map((row) => ({
  id: row.id,
  ...releaseSpan(row.names.map((name) => FORMER_TOOLS[name].release)),
  title: row.title,
  explanation: row.explanation,
  example: row.example,
  triggers: row.names.map((name) => (PLAIN_WORDS.includes(name) ? ([name, ENDS_LIST_ENTRY] as const) : name)),
  find: async (doc) => [
    ...entriesNamed(doc, row.names).map((listed) => formerEntryHit(listed, row.convertSpecifier)),
    ...textHits(doc, row),
    ...(await Promise.all(row.names.map((name) => scriptHits(doc, name)))).flat(),
  ],
}));
