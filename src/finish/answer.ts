/** Lines are those of the task, from 1, and `to` is included. */
export interface AnswerEdit {
  readonly from: number;
  readonly to: number;
  /** The new lines. Empty text deletes the old ones. */
  readonly text: string;
  readonly why: string;
}

/** What a model says to a task. A missing list counts as empty. */
export interface Answer {
  readonly edits?: readonly AnswerEdit[];
  /** Findings that are right as they are. */
  readonly keep?: readonly { readonly line: number; readonly why: string }[];
  /** What only the author can decide. */
  readonly ask?: readonly { readonly line: number; readonly question: string }[];
}

const FIELDS = {
  edits: { from: 'integer', to: 'integer', text: 'string', why: 'string' },
  keep: { line: 'integer', why: 'string' },
  ask: { line: 'integer', question: 'string' },
} as const;

const MAX_ITEMS = 1000;

const objectOf = (entries: readonly (readonly [string, unknown])[]) => ({
  type: 'object',
  properties: Object.fromEntries(entries),
  required: entries.map(([name]) => name),
  additionalProperties: false,
});

/** The answer's shape, as JSON Schema. */
export const answerSchema = (): object =>
  objectOf(
    Object.entries(FIELDS).map(([list, fields]) => [
      list,
      { type: 'array', items: objectOf(Object.entries(fields).map(([name, type]) => [name, { type }])) },
    ]),
  );

/** Throws if a value is not an answer. The message never quotes it. */
export function asAnswer(value: unknown): Required<Answer> {
  const lists = Object(value) as Record<string, unknown>;
  const fail = (fault: string): never => {
    throw new Error(`the answer has the wrong shape: ${fault}`);
  };
  if (!Object.keys(FIELDS).some((list) => list in lists)) fail('it must be an object with "edits", "keep" and "ask"');
  const checked = Object.entries(FIELDS).map(([list, fields]) => {
    const items = lists[list] ?? [];
    if (!Array.isArray(items) || items.length > MAX_ITEMS)
      return fail(`"${list}" must be a list of at most ${MAX_ITEMS}`);
    for (const [name, type] of Object.entries(fields))
      if (items.some((item) => typeof item?.[name] !== type.replace('integer', 'number')))
        fail(`each item of "${list}" needs "${name}", ${type === 'string' ? 'a string' : 'a line number'}`);
    return [list, items.map((item) => Object.fromEntries(Object.keys(fields).map((name) => [name, item[name]])))];
  });
  return Object.fromEntries(checked);
}
