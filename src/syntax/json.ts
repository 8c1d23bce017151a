import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Document, isJson } from '../model/document.js';
import { type Edit, insert, remove, replace } from '../model/edit.js';
import { indentOf, positionOf, textBefore } from '../model/lines.js';
import type { Range } from '../model/range.js';
import { oncePer } from '../support/once.js';

import { nodesBelow, type Tree } from './tree.js';

export type JsonNode = Node;
export type JsonPath = readonly string[];

export interface JsonProblem {
  readonly offset: number;
  readonly line: number;
  readonly column: number;
  /** Never quotes the file, which may hold secrets. */
  readonly cause: string;
  /** True if it is not JSON at all, so that Claude Code drops the whole file. */
  readonly malformed: boolean;
}

export const nodeRange = (node: Node): Range => ({ start: node.offset, end: node.offset + node.length });

export const keyOf = (property: Node): string => property.children?.[0]?.value;

export const valueNode = (property: Node): Node => property.children?.[1] as Node;

export const propertiesOf = (node: Node | undefined): Node[] => (node?.type === 'object' && node.children) || [];

export const itemsOf = (node: Node | undefined): Node[] => (node?.type === 'array' && node.children) || [];

/** An object's value for a key. Of two equal keys the last counts. */
export function memberAt(object: Node | undefined, key: string): Node | undefined {
  const property = propertiesOf(object).findLast((candidate) => keyOf(candidate) === key);
  return property && valueNode(property);
}

/** Inside the quotes. */
export const stringRange = (node: Node): Range => ({ start: node.offset + 1, end: node.offset + node.length - 1 });

function describeError(text: string, { error, offset }: ParseError): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return 'a comment';
  if (/^(?:<{7}|={7}|>{7})/.test(text.slice(offset))) return 'a merge conflict marker';
  if (offset >= text.trimEnd().length) return 'the file ends too early';
  if (text.slice(0, offset).trimEnd().endsWith(',') && /[\]}]/.test(text[offset] ?? '')) return 'a trailing comma';
  return code.replace(/(?<=[a-z])[A-Z]/g, ' $&').toLowerCase();
}

/** The second of two equal keys at the top level or in one of its objects: an edit could reach the one that loses. */
function duplicateKey(root: Node): Node | undefined {
  for (const object of [root, ...propertiesOf(root).map(valueNode)]) {
    const seen = new Set<string>();
    for (const property of propertiesOf(object)) {
      if (seen.has(keyOf(property))) return property;
      seen.add(keyOf(property));
    }
  }
  return undefined;
}

const parsed = oncePer((doc: Document): { root?: Node; problem?: JsonProblem } => {
  if (!isJson(doc) || !doc.text.trim()) return {};
  const problem = (offset: number, cause: string, malformed = true) => ({
    problem: { offset, ...positionOf(doc, offset), cause, malformed },
  });
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(doc.text, errors, { disallowComments: true, allowTrailingComma: false });
  } catch {
    return problem(0, 'nested too deeply', false);
  }
  if (errors[0]) return problem(errors[0].offset, describeError(doc.text, errors[0]));
  if (root?.type !== 'object') return problem(root?.offset ?? 0, 'the top level is not an object');
  const twin = duplicateKey(root);
  return twin ? problem(twin.offset, 'a key that is already set above', false) : { root };
});

export function jsonTreeOf(doc: Document): Tree {
  const { root } = parsed(doc);
  const describe = (node: Node) => ({
    type: node.type,
    isName: node.parent?.type === 'property' && node.parent.children?.[0] === node,
    ...nodeRange(node),
  });
  return { nodes: root ? nodesBelow(root, (node) => node.children ?? [], describe) : [], isValid: root !== undefined };
}

export const jsonProblemOf = (doc: Document): JsonProblem | undefined => parsed(doc).problem;

/** The value at a path of keys; nothing in a file that has a problem. */
export function jsonAt(doc: Document, path: JsonPath): Node | undefined {
  const { root } = parsed(doc);
  return root && findNodeAtLocation(root, [...path]);
}

/** A value's property, key included. */
export const propertyRange = (value: Node): Range => nodeRange(value.parent ?? value);

export const keyRange = (value: Node): Range => stringRange(value.parent?.children?.[0] ?? value);

/** One list per container, so that several removals from it compose. */
export const memberRanges = oncePer((container: Node): Range[] => (container.children ?? []).map(nodeRange));

/** Takes out a property, given its value. */
export const removeProperty = (value: Node): Edit =>
  remove(propertyRange(value), memberRanges(value.parent?.parent as Node));

export const indentUnit = (doc: Document): string => /^[ \t]+(?=")/m.exec(doc.text)?.[0] ?? '  ';

/** `"key": value` in the file's own layout; on one line where `indent` is absent. */
function printProperty(doc: Document, key: string, value: unknown, indent: string | undefined): string {
  const json = JSON.stringify(value, null, indentUnit(doc));
  return `${JSON.stringify(key)}: ${indent === undefined ? json.replace(/\n\s*/g, ' ') : json.replaceAll('\n', `\n${indent}`)}`;
}

function indentAt(doc: Document, property: Range): string | undefined {
  const lead = textBefore(doc, property.start);
  return lead.trim() ? undefined : lead;
}

/** Adds a property right after the one that holds `sibling`. */
export function addPropertyAfter(doc: Document, sibling: Node, key: string, value: unknown): Edit {
  const property = propertyRange(sibling);
  const indent = indentAt(doc, property);
  return insert(
    property.end,
    `,${indent === undefined ? ' ' : `\n${indent}`}${printProperty(doc, key, value, indent)}`,
  );
}

/** Adds a property at the end of an object, which may be empty. */
export function addProperty(doc: Document, object: Node, key: string, value: unknown): Edit {
  const last = propertiesOf(object).at(-1);
  if (last) return addPropertyAfter(doc, valueNode(last), key, value);
  const outer = indentOf(textBefore(doc, object.offset));
  const inner = outer + indentUnit(doc);
  return replace(nodeRange(object), `{\n${inner}${printProperty(doc, key, value, inner)}\n${outer}}`);
}

/** Puts another key and value in the place of the property that holds `old`. */
export function replaceProperty(doc: Document, old: Node, key: string, value: unknown): Edit {
  const property = propertyRange(old);
  return replace(property, printProperty(doc, key, value, indentAt(doc, property)));
}

export function describeJsonProblem(doc: Document): string | undefined {
  const problem = jsonProblemOf(doc);
  if (!problem) return undefined;
  const where = `line ${problem.line}, column ${problem.column}: ${problem.cause}`;
  return problem.malformed
    ? `not valid JSON at ${where}. Claude Code ignores the whole file`
    : `cannot be edited safely at ${where}`;
}
