import type { Command, ParsedScript, SyntaxNode, Word } from 'unbash';
import type { Document } from '../model/document.js';
import type { Range } from '../model/range.js';
import { library } from '../support/libraries.js';
import { oncePer } from '../support/once.js';
import { nodesBelow, type SourceNode, type Tree } from './tree.js';

export type ShellNode = SourceNode<SyntaxNode>;

const CHILD_KEYS =
  'prefix name suffix word wordlist items pattern clause then elif else commands command body value elements parts script expression operands operand left right target'.split(
    ' ',
  );

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  // The places in a script between escaped backticks refer to another text.
  if (node.type === 'Script' && node.source !== undefined) return [];
  const fields = node as unknown as Record<string, unknown>;
  const children: SyntaxNode[] = [];
  for (const key of node.type === 'Redirected' ? [...CHILD_KEYS, 'redirects'] : CHILD_KEYS) {
    const field = fields[key];
    if (typeof field === 'object' && field) for (const child of [field].flat()) children.push(child as SyntaxNode);
  }
  return children.filter((child) => typeof child === 'object');
}

export const shellRange = ({ pos, end }: { pos: number; end: number }): Range => ({ start: pos, end });

export const shellTreeOf = oncePer((doc: Document): Tree<ShellNode> => {
  // A script that was saved with CRLF is read as its author sees it. Offsets stay the same.
  // A lone word may end a here-document, so no space must follow it.
  const withLf = doc.text.replace(/^(\t*\w+)\r\n/gm, '$1\n\n').replace(/(\\?)\r\n/g, ' $1\n');
  const script = library('unbash').parse(withLf);
  const nodes = nodesBelow<SyntaxNode>(script, childrenOf, (node) => ({ type: node.type, ...shellRange(node) }));
  const hasErrors = ({ source }: ShellNode): boolean => Boolean((source as ParsedScript).errors?.length);
  return { nodes, isValid: !nodes.some(hasErrors) };
});

export type ShellNodeOf<Type extends SyntaxNode['type']> = ShellNode & { source: Extract<SyntaxNode, { type: Type }> };

export const shellNodesOf = <Type extends SyntaxNode['type']>(doc: Document, type: Type): ShellNodeOf<Type>[] =>
  shellTreeOf(doc).nodes.filter((node): node is ShellNodeOf<Type> => node.type === type);

/** The command's name and its arguments. */
export const wordsOf = ({ name, args }: Command): Word[] =>
  [...(name ? [name] : []), ...args].filter((word) => word.type === 'Word');

/** Inside the quotes, if one pair encloses the whole word. */
export function contentOfWord({ text, pos, end }: Pick<Word, 'text' | 'pos' | 'end'>): Range {
  const quotes = Number(/^(?:"[^"]*"|'[^']*')$/.test(text));
  return { start: pos + quotes, end: end - quotes };
}
