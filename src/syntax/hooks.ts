import { TOOL_EVENTS } from '../catalogue/hook-events.js';
import type { Document } from '../model/document.js';
import { oncePer } from '../support/once.js';
import { itemsOf, type JsonNode, jsonAt, keyOf, memberAt, propertiesOf, valueNode } from './json.js';

export interface HookGroup {
  readonly event: string;
  /** The event's list of groups. */
  readonly list: JsonNode;
  readonly node: JsonNode;
  readonly matcher?: JsonNode;
  readonly hooks: readonly JsonNode[];
  /** The string nodes of the commands that a shell runs. */
  readonly commands: readonly JsonNode[];
}

export const TOOL_EVENT = new RegExp(`^(?:${TOOL_EVENTS.join('|')})$`);

function stringAt(object: JsonNode, key: string): JsonNode | undefined {
  const node = memberAt(object, key);
  return node?.type === 'string' ? node : undefined;
}

/** The file itself and, for a marketplace, each of its plugins. */
export const manifestsOf = (doc: Document): JsonNode[] =>
  [jsonAt(doc, []), ...itemsOf(jsonAt(doc, ['plugins']))].filter((node) => node !== undefined);

/** The properties that map an event to its groups. */
export const hookEventsOf = (doc: Document): JsonNode[] =>
  manifestsOf(doc).flatMap((manifest) => propertiesOf(memberAt(manifest, 'hooks')));

/** The hooks of a settings file, a `hooks.json`, a plugin manifest or a marketplace. */
export const hookGroupsOf = oncePer((doc: Document): HookGroup[] =>
  hookEventsOf(doc).flatMap((property) =>
    itemsOf(valueNode(property)).map((node) => {
      const hooks = itemsOf(memberAt(node, 'hooks'));
      return {
        event: keyOf(property),
        list: valueNode(property),
        node,
        matcher: stringAt(node, 'matcher'),
        hooks,
        commands: hooks.flatMap((hook) => (memberAt(hook, 'args') ? [] : (stringAt(hook, 'command') ?? []))),
      };
    }),
  ),
);

/** Each hook's program and arguments, as one line. */
export const commandLinesOf = ({ hooks }: HookGroup): string[] =>
  hooks.map((hook) =>
    [memberAt(hook, 'command'), ...itemsOf(memberAt(hook, 'args'))].map((word) => word?.value ?? '').join(' '),
  );
