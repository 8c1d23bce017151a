import type { Document } from '../model/document.js';
import { type Edit, remove, replace } from '../model/edit.js';
import { indexAt, matchAt, type Range, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { jsonAt, keyOf, keyRange, nodeRange, propertiesOf, removeProperty, stringRange, valueNode } from './json.js';
import { contentOfWord, type ShellNode, shellTreeOf } from './shell.js';
import { removeYamlEntry, type YamlNode, yamlContent, yamlKey, yamlText, yamlTreeOf } from './yaml.js';

/** A place where a parser saw an environment variable set. Its range is that of the name. */
export interface Assignment extends Range {
  readonly name: string;
  /** Without its quotes. */
  readonly value: Range;
  /** Takes it out, where nothing else would go with it. */
  readonly removal?: Edit;
  /** False before a command or beside other variables. */
  readonly isStandalone: boolean;
}

const inSettings = (doc: Document): Assignment[] =>
  propertiesOf(jsonAt(doc, ['env'])).map((property) => {
    const value = valueNode(property);
    return {
      ...keyRange(value),
      name: keyOf(property),
      value: value.type === 'string' ? stringRange(value) : nodeRange(value),
      removal: removeProperty(value),
      isStandalone: true,
    };
  });

const SPACES = /[ \t]*(?:\\\r?\n[ \t]*)?/y;

/** E.g. `export A=1`, which always succeeds. */
const isPlainAssignment = (doc: Document, statement: ShellNode | undefined): boolean =>
  !statement ||
  /^(?:export +)?\w+=(?:[^$`;&|\s]|\$(?![(?]))*$/.test(textOf(doc, statement).replace(/"[^"$`]*"|'[^']*'/g, ''));

/** After `[ -f x ] && . x`, an assignment makes the function or file succeed, unless another command comes to do that. */
function setsStatus(doc: Document, statement: ShellNode): boolean {
  const list = statement.parent?.children ?? [];
  const index = indexAt(list, statement.start);
  if (isPlainAssignment(doc, list[index - 1])) return false;
  const next = list.slice(index + 1).find((other) => !isPlainAssignment(doc, other));
  return !next || /\$\{?\?|^(?:return|exit)\W*$/.test(textOf(doc, next));
}

function shellRemoval(doc: Document, node: ShellNode, command: ShellNode, isAlone: boolean): Edit | undefined {
  if (isAlone)
    return command.parent?.type === 'Statement' && !setsStatus(doc, command.parent) ? remove(command) : undefined;
  if (command.children.at(-1) === node)
    return replace({ start: command.children.at(-2)?.end ?? node.start, end: node.end }, '');
  return replace({ start: node.start, end: node.end + (matchAt(SPACES, doc.text, node.end)?.[0].length ?? 0) }, '');
}

function shellAssignment(doc: Document, node: ShellNode): Assignment[] {
  const command = node.parent;
  const program = command?.source.type === 'Command' ? command.source.name?.text : undefined;
  const mayAssign = node.type === 'Assignment' || (node.type === 'Word' && /^(?:cross-)?env$/.test(program ?? ''));
  const name = mayAssign && /^\w+(?==)/.exec(textOf(doc, node))?.[0];
  if (!name || !command) return [];
  const nameEnd = node.start + name.length;
  const value = contentOfWord({ text: doc.text.slice(nameEnd + 1, node.end), pos: nameEnd + 1, end: node.end });
  const isAlone = command.children.length === (program === 'export' ? 2 : 1);
  const hasEffects = /\$\(|`|[:=][=?]/.test(textOf(doc, value));
  const removal = hasEffects ? undefined : shellRemoval(doc, node, command, isAlone);
  return [{ start: node.start, end: nameEnd, name, value, removal, isStandalone: isAlone }];
}

function yamlAssignment(doc: Document, entry: YamlNode): Assignment[] {
  const isPair = entry.type === 'pair';
  const key = yamlContent(doc, isPair ? entry.children[0] : entry);
  const name = isPair ? yamlKey(entry) : /^\w+(?==)/.exec(yamlText(entry) ?? '')?.[0];
  if (!key || !name) return [];
  const end = key.start + name.length;
  const value = isPair
    ? (yamlContent(doc, entry.children[1]) ?? { start: end, end })
    : { start: end + 1, end: key.end };
  return [{ start: key.start, end, name, value, removal: removeYamlEntry(entry), isStandalone: true }];
}

export const assignmentsOf = oncePer((doc: Document): Assignment[] => {
  if (doc.kind === 'shell') return shellTreeOf(doc).nodes.flatMap((node) => shellAssignment(doc, node));
  if (doc.kind !== 'yaml') return doc.kind === 'settings' ? inSettings(doc) : [];
  return yamlTreeOf(doc)
    .nodes.filter((pair) => /^(?:env|environment|variables)$/.test(yamlKey(pair) ?? ''))
    .flatMap((pair) => pair.children[1]?.children ?? [])
    .flatMap((entry) => yamlAssignment(doc, entry));
});

export const assignmentsTo = (doc: Document, name: string): Assignment[] =>
  doc.text.includes(name) ? assignmentsOf(doc).filter((assignment) => assignment.name === name) : [];
