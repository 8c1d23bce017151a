import type { Range } from '../model/range.js';

/** A node of any language's syntax tree. */
export interface Node extends Range {
  readonly type: string;
  readonly parent?: Node;
  readonly children: Node[];
  /** A key or an identifier, as opposed to a value. */
  readonly isName?: boolean;
}

export interface Tree<T extends Node = Node> {
  /** Each parent before its children. */
  readonly nodes: readonly T[];
  readonly isValid: boolean;
}

/** Turns a parser's own tree into the shared form. */
export function nodesBelow<Source>(
  root: Source,
  childrenOf: (source: Source) => readonly Source[],
  describe: (source: Source, parent?: Source) => Pick<Node, 'type' | 'start' | 'end' | 'isName'>,
): SourceNode<Source>[] {
  const nodes: SourceNode<Source>[] = [];
  const pending: [Source, SourceNode<Source> | undefined][] = [[root, undefined]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [source, parent] = next;
    const { type, start, end, isName } = describe(source, parent?.source);
    const node = { type, start, end, isName, source, parent, children: [] };
    nodes.push(node);
    parent?.children.push(node);
    for (const child of childrenOf(source).toReversed()) pending.push([child, node]);
  }
  return nodes;
}

/** It keeps the parser's own node. */
export interface SourceNode<Source> extends Node {
  readonly source: Source;
  readonly parent?: SourceNode<Source>;
  readonly children: SourceNode<Source>[];
}
