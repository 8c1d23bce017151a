import type { Document } from '../model/document.js';
import { type Edit, remove, replace } from '../model/edit.js';
import { matchAt, type Range, textOf } from '../model/range.js';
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

function shellAssignment(doc: Document, node: ShellNode): Assignment[] {
  const { source, parent: command } = node;
  const program = command?.source.type === 'Command' ? command.source.name?.text : undefined;
  const name =
    source.type === 'Assignment'
      ? source.name
      : source.type === 'Word' && (program === 'env' || program === 'cross-env')
        ? /^\w+(?==)/.exec(source.text)?.[0]
        : undefined;
  if (!name || !command) return [];
  const nameEnd = node.start + name.length;
  const value = contentOfWord({ text: doc.text.slice(nameEnd + 1, node.end), pos: nameEnd + 1, end: node.end });
  const isAlone = command.children.length === (program === 'export' ? 2 : 1);
  const hasEffects = /\$\(|`|[:=][=?]/.test(textOf(doc, value));
  const isLast = command.children.at(-1) === node;
  const beside = isLast
    ? replace({ start: command.children.at(-2)?.end ?? node.start, end: node.end }, '')
    : replace({ start: node.start, end: node.end + (matchAt(SPACES, doc.text, node.end)?.[0].length ?? 0) }, '');
  const statement = command.parent?.type === 'Statement' ? remove(command) : undefined;
  const removal = hasEffects ? undefined : isAlone ? statement : beside;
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
  // An anchor may be used elsewhere.
  const removal = /(?:^|\s)&\w/.test(textOf(doc, entry.parent?.children.length === 1 ? entry.parent : entry))
    ? undefined
    : removeYamlEntry(entry);
  return [{ start: key.start, end, name, value, removal, isStandalone: true }];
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
