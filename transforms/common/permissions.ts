import { itemsOf, type JsonNode, stringRange } from '../../src/syntax/json.js';
import { type ToolEntry, toolListsOf } from '../../src/syntax/tool-lists.js';
import { type Context, type Document, type Range, textOf } from './kit.js';
import { settingAt } from './settings.js';

export const SKIPPED = 'Claude Code skips this rule, and stops at start-up to say so.';

export const rulesIn = (doc: Document, list: string): JsonNode[] =>
  itemsOf(settingAt(doc, 'permissions', list)).filter(({ type }) => type === 'string');

/** The rest of a rule may hold a secret, so only its tool is shown. */
export function toolOfRule(rule: JsonNode): Range {
  const { start } = stringRange(rule);
  return { start, end: start + rule.value.search(/[^\w*-]|$/) };
}

export const isInvocable = ({ definition }: Document): boolean => definition === 'command' || definition === 'skill';

/** From a command's `allowed-tools`, or the `--allowedTools` of a script. */
export const ownGrantsOf = (doc: Document): ToolEntry[] =>
  toolListsOf(doc).flatMap(({ purpose, entries, field }) =>
    purpose === 'allow' && (field ? isInvocable(doc) : doc.kind === 'shell') ? entries : [],
  );

/** What a command's `allowed-tools` and the project's settings approve, as written. */
export const grantsFor = (doc: Document, { project }: Context): string[] => [
  ...ownGrantsOf(doc).map((entry) => textOf(doc, entry).replace(/^["']|["']$/g, '')),
  ...project.settingsFor(doc).flatMap((settings) => rulesIn(settings, 'allow').map(({ value }) => value)),
];

export const defaultModeFor = (doc: Document, { project }: Context): string | undefined =>
  project
    .settingsFor(doc)
    .map((one) => settingAt(one, 'permissions', 'defaultMode')?.value)
    .find(Boolean);
