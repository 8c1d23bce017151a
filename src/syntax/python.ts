import type { Document } from '../model/document.js';
import { matchesOf, type Range, rangeOf, textOf } from '../model/range.js';
import { library } from '../support/libraries.js';
import { oncePer } from '../support/once.js';
import type { Node, Tree } from './tree.js';

export const pythonTreeOf = oncePer((doc: Document): Tree => {
  const nodes: Node[] = [];
  let parent: Node | undefined;
  library('@lezer/python')
    .parser.parse(doc.text.replace(/(\\?)\r\n/g, ' $1\n'))
    .iterate({
      enter({ name, from, to }) {
        const isName = name === 'VariableName' || name === 'PropertyName';
        const node = { type: name, start: from, end: to, isName, parent, children: [] };
        parent?.children.push(node);
        nodes.push(node);
        parent = node;
      },
      leave() {
        parent = parent?.parent;
      },
    });
  return { nodes, isValid: !nodes.some((node) => node.type === '⚠') };
});

/** What stands between the quotes of a plain string. */
export function pythonString(doc: Document, node: Node | undefined): Range | undefined {
  const quote = node?.type === 'String' ? /^(?:"""|'''|"|')/.exec(textOf(doc, node))?.[0] : undefined;
  return node && quote ? { start: node.start + quote.length, end: node.end - quote.length } : undefined;
}

/** The items of a list, tuple or set. */
export const pythonItems = (node: Node | undefined): Node[] | undefined =>
  node && /^(?:Array|Tuple|Set)Expression$/.test(node.type)
    ? node.children.filter(({ type }) => /^[A-Z]/.test(type) && type !== 'Comment')
    : undefined;

/** The keyword arguments of a call. */
export function pythonKeywords(doc: Document, call: Node): Map<string, Node> {
  const parts = call.children.at(-1)?.children ?? [];
  return new Map(
    parts.flatMap((part, index) => {
      const name = parts[index - 1];
      const value = parts[index + 1];
      return part.type === 'AssignOp' && name && value ? [[textOf(doc, name), value] as const] : [];
    }),
  );
}

/** A comment or a string. Matching both in one pass keeps a `#` in a string from starting a comment. An open string ends with its line. */
const COMMENT_OR_STRING = /#.*|("""|''')[\s\S]*?(?:(?<!\\)\1|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/** A triple-quoted string on lines of its own, which continues no call, list or assignment. */
const isDocstring = ({ text }: Document, { index, 1: quotes }: RegExpExecArray): boolean =>
  quotes !== undefined && /(?:^|[^\s(,=[{+\\])\s*(?:^|\n)[ \t]*r?$/.test(text.slice(Math.max(0, index - 200), index));

/** Comments and docstrings. Most scripts need no more than these left out, so the parser is not loaded for them. */
export const pythonRemarks = (doc: Document): Range[] =>
  matchesOf(COMMENT_OR_STRING, doc.text)
    .filter((match) => match[0].startsWith('#') || isDocstring(doc, match))
    .map((match) => rangeOf(match));
