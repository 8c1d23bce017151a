import type { Pair, ParsedNode, Scalar, YAMLMap } from 'yaml';
import type { Document } from '../model/document.js';
import { type Edit, remove } from '../model/edit.js';
import { type Range, trimmed } from '../model/range.js';
import { library } from '../support/libraries.js';
import { oncePer } from '../support/once.js';
import { nodesBelow, type SourceNode, type Tree } from './tree.js';

type Source = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

export type YamlNode = SourceNode<Source>;

const OPTIONS = { uniqueKeys: false, logLevel: 'silent', prettyErrors: false } as const;

function childrenOf(node: Source): Source[] {
  if ('key' in node) return [node.key, node.value].filter((part) => part !== null);
  return 'items' in node ? (node.items as Source[]) : [];
}

function rangeOfSource(text: string, node: Source): Range {
  const first = 'key' in node ? (node.key ?? node.value) : node;
  const last = 'key' in node ? (node.value ?? node.key) : node;
  // A block collection's own range runs on over the comments after it.
  const inner = 'items' in last && !last.flow ? (last.items.at(-1) as Source) : undefined;
  const range = { start: first.range[0], end: inner ? rangeOfSource(text, inner).end : last.range[1] };
  return range.start === range.end ? range : trimmed(text, range);
}

export const yamlTreeOf = oncePer((doc: Document): Tree<YamlNode> => {
  const { parseAllDocuments, isAlias, isMap, isSeq } = library('yaml');
  const documents = parseAllDocuments(doc.text, OPTIONS);
  const anchors: string[] = [];
  function typeOf(node: Source): string {
    if ('key' in node) return 'pair';
    // With this count in its type, an alias that loses its anchor is a change of the tree.
    if (isAlias(node)) return `alias ${anchors.filter((name) => name === node.source).length}`;
    if (node.anchor) anchors.push(node.anchor);
    if (isMap(node)) return 'map';
    return isSeq(node) ? 'list' : 'scalar';
  }
  const describe = (node: Source, parent?: Source) => ({
    type: typeOf(node),
    isName: parent !== undefined && 'key' in parent && parent.key === node,
    ...rangeOfSource(doc.text, node),
  });
  return {
    nodes: documents.flatMap(({ contents }) => (contents ? nodesBelow<Source>(contents, childrenOf, describe) : [])),
    isValid: documents.every(({ errors }) => errors.length === 0),
  };
});

/** A scalar's value as text; nothing for a collection or an alias. */
export const yamlText = (node: YamlNode | undefined): string | undefined =>
  node && library('yaml').isScalar(node.source) ? String(node.source.value ?? '') : undefined;

export const yamlKey = (pair: YamlNode | undefined): string | undefined =>
  pair?.type === 'pair' ? yamlText(pair.children[0]) : undefined;

export const yamlPair = (map: YamlNode | undefined, key: string): YamlNode | undefined =>
  map?.children.findLast((pair) => yamlKey(pair) === key);

export const yamlValue = (map: YamlNode | undefined, key: string): YamlNode | undefined =>
  yamlPair(map, key)?.children[1];

export const isFlow = (collection: YamlNode): boolean => Boolean((collection.source as YAMLMap).flow);

/** A scalar's text as it stands in the file, where that is also its value but for indentation and folding. */
export function yamlContent(doc: Document, node: YamlNode | undefined): (Range & { isFolded: boolean }) | undefined {
  if (!node || !library('yaml').isScalar(node.source)) return undefined;
  const { type, value } = node.source as Scalar;
  const isFolded = type !== 'BLOCK_LITERAL';
  if (type?.startsWith('BLOCK')) {
    const start = doc.text.indexOf('\n', node.start) + 1;
    return start > 0 && start < node.end ? { start, end: node.end, isFolded } : undefined;
  }
  if (type === 'PLAIN') return { start: node.start, end: node.end, isFolded };
  const inner = { start: node.start + 1, end: node.end - 1, isFolded };
  return doc.text.slice(inner.start, inner.end) === value ? inner : undefined;
}

/** Takes an entry out. A block that it alone fills would be left null, so that goes with it. */
export function removeYamlEntry(entry: YamlNode): Edit | undefined {
  const collection = entry.parent as YamlNode;
  if (collection.children.length > 1 || isFlow(collection)) return remove(entry, collection.children);
  const holder = collection.parent;
  const siblings = holder?.type === 'pair' ? holder.parent?.children : undefined;
  return holder && siblings && siblings.length > 1 ? remove(holder, siblings) : undefined;
}

/** Each top-level value with a character that YAML treats specially, in quotes; and tabs as spaces. */
const repaired = (yaml: string): string =>
  yaml
    .replace(/^([A-Za-z_-]+):[ \t]+(.+?)\r?$/gm, (line, key: string, value: string) =>
      /[{}[\]*&#!|>%@`]|: /.test(value) && !/^(["']).*\1$/.test(value) ? `${key}: ${JSON.stringify(value)}` : line,
    )
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));

/**
 * Where Claude Code gives up on a frontmatter, if it does. It takes more than a strict parser: after a failure
 * it quotes the awkward values and tries again.
 */
export function frontmatterErrorIn(yaml: string): number | undefined {
  let errorAt: number | undefined;
  for (const text of [yaml, repaired(yaml)]) {
    try {
      const document = library('yaml').parseDocument(text, OPTIONS);
      if (document.errors.length === 0 && typeof (document.toJS() ?? {}) === 'object') return undefined;
      errorAt ??= document.errors.at(-1)?.pos[0];
    } catch {
      // An alias without its anchor, or nesting past the stack, is thrown and not listed.
    }
  }
  return errorAt ?? 0;
}
