import type { Document } from '../model/document.js';
import { oncePer } from '../support/once.js';
import { itemsOf, type JsonNode, jsonAt, keyOf, propertiesOf, valueNode } from './json.js';

export interface HookGroup {
  readonly event: string;
  readonly matcher?: JsonNode;
  /** The string nodes of its shell commands. */
  readonly commands: readonly JsonNode[];
}

function member(object: JsonNode, key: string, type: JsonNode['type']): JsonNode | undefined {
  const property = propertiesOf(object).findLast((candidate) => keyOf(candidate) === key);
  return property && valueNode(property).type === type ? valueNode(property) : undefined;
}

/** The hooks of a settings file, a `hooks.json` or a plugin manifest. */
export const hookGroupsOf = oncePer((doc: Document): HookGroup[] =>
  propertiesOf(jsonAt(doc, ['hooks'])).flatMap((property) =>
    itemsOf(valueNode(property)).map((group) => ({
      event: keyOf(property),
      matcher: member(group, 'matcher', 'string'),
      commands: itemsOf(member(group, 'hooks', 'array')).flatMap((hook) => member(hook, 'command', 'string') ?? []),
    })),
  ),
);
