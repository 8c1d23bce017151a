import { maskedMessage } from '../report/sanitize.js';
import { causeOf, UsageError } from '../support/errors.js';
import { read, search } from './browse.js';
import { check } from './check.js';
import type { OpenDraft } from './draft.js';
import { edit, note } from './edit.js';
import type { Visit } from './scope.js';
import { start } from './start.js';

/** The part of JSON Schema that the tools use. */
export interface ToolSchema {
  readonly type: 'object' | 'array' | 'string' | 'integer';
  readonly properties?: Readonly<Record<string, ToolSchema>>;
  readonly required?: string[];
  readonly items?: ToolSchema;
}

export interface DraftTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: ToolSchema;
  /** It leaves the draft as it is. No tool writes to the project. */
  readonly isReadOnly: boolean;
  /** Never throws: a refusal or a wrong argument is a text for the model. */
  call(args?: unknown): { text: string; isError: boolean };
}

const TEXT: ToolSchema = { type: 'string' };
const LINE: ToolSchema = { type: 'integer' };
const MAX_TEXT = 200_000;
const MAX_ITEMS = 200;

const object = (needed: Record<string, ToolSchema>, optional: Record<string, ToolSchema> = {}): ToolSchema => ({
  type: 'object',
  properties: { ...needed, ...optional },
  required: Object.keys(needed),
});

function checkShape(value: unknown, { type, properties = {}, required = [], items }: ToolSchema, name: string): void {
  const fits = {
    string: typeof value === 'string' && value.length <= MAX_TEXT,
    integer: Number.isInteger(value),
    array: Array.isArray(value) && value.length <= MAX_ITEMS,
    object: typeof value === 'object' && value !== null,
  };
  const limit = {
    string: ` of at most ${MAX_TEXT} characters`,
    array: ` of at most ${MAX_ITEMS}`,
    integer: '',
    object: '',
  };
  if (!fits[type]) throw new UsageError(`\`${name}\` must be of the type ${type}${limit[type]}.`);
  if (items) for (const item of value as unknown[]) checkShape(item, items, name);
  for (const [key, schema] of Object.entries(properties)) {
    const given = (value as Record<string, unknown>)[key];
    if (given !== undefined || required.includes(key)) checkShape(given, schema, key);
  }
}

interface Definition extends Omit<DraftTool, 'call'> {
  run(draft: OpenDraft, args: never, visit: Visit): string;
}

const NOTE = object({ path: TEXT, line: LINE, text: TEXT });

const DEFINITIONS: readonly Definition[] = [
  {
    name: 'start',
    description:
      'Call this first. Gives the brief, the facts about the release, and the workflows to mend with their files and findings. In a large project it gives one workflow at a time: name the next in `workflow`.',
    inputSchema: object({}, { workflow: TEXT }),
    isReadOnly: true,
    run: start,
  },
  {
    name: 'search',
    description:
      'Finds lines in the draft of all skills, agents, hooks, docs and their tests. `pattern` is a JavaScript regular expression, and case is ignored. `path` keeps to the files whose path contains it.',
    inputSchema: object({ pattern: TEXT }, { path: TEXT }),
    isReadOnly: true,
    run: search,
  },
  {
    name: 'read',
    description:
      'Gives a file of the draft, each line after its number and a bar. Of a long file it gives the headings, the findings and every line on agents and teams, and folds the rest into rows such as `12-40 …`. `from` and `to` open such a fold.',
    inputSchema: object({ path: TEXT }, { from: LINE, to: LINE }),
    isReadOnly: true,
    run: read,
  },
  {
    name: 'edit',
    description:
      'Makes one change to the draft, which the author accepts or declines whole. In each edit, in order, `new` replaces `old`, which must occur exactly once in its file; keep it short. An empty `old` makes a file. `why` is one sentence for the author. The reply says whether the change passed, was flagged for a yes (also fine) or was refused.',
    inputSchema: object({ why: TEXT, edits: { type: 'array', items: object({ path: TEXT, old: TEXT, new: TEXT }) } }),
    isReadOnly: false,
    run: edit,
  },
  {
    name: 'check',
    description: 'Gives what is still open in the draft, and the changes so far. `workflow` keeps it to one.',
    inputSchema: object({}, { workflow: TEXT }),
    isReadOnly: true,
    run: check,
  },
  {
    name: 'ask',
    description: 'Records a question about a line that only the author can decide. No answer comes back.',
    inputSchema: NOTE,
    isReadOnly: false,
    run: (draft, args) => note(draft, 'ask', args),
  },
  {
    name: 'keep',
    description: 'Records why a line with a finding is right as it is, so that no rule changes it either.',
    inputSchema: NOTE,
    isReadOnly: false,
    run: (draft, args) => note(draft, 'keep', args),
  },
];

/** The tools through which a model works on a draft. With `jobId`, `start` and `check` keep to that job. */
export function toolsFor(draft: () => OpenDraft, jobId?: string): DraftTool[] {
  const visit: Visit = { jobId, said: new Set() };
  let hasStarted = false;
  return DEFINITIONS.map(({ run, ...tool }) => ({
    ...tool,
    call(args = {}) {
      try {
        checkShape(args, tool.inputSchema, 'arguments');
        // A long session may start again after the user has added files.
        const isRestart = tool.name === 'start' && hasStarted && !Object(args).workflow;
        hasStarted ||= tool.name === 'start';
        return { text: run(draft().refresh(isRestart), args as never, visit), isError: false };
      } catch (error) {
        return { text: error instanceof UsageError ? error.message : maskedMessage(causeOf(error)), isError: true };
      }
    },
  }));
}
