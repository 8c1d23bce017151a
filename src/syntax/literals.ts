import type { Document } from '../model/document.js';
import { type Range, textOf } from '../model/range.js';
import { pythonTreeOf } from './python.js';
import { shellRange, shellTreeOf } from './shell.js';
import type { Node } from './tree.js';
import { compiler, type ScriptNode, scriptTreeOf } from './typescript.js';

/** Fixed text in a script, without its quotes and without what is interpolated. */
export interface Literal extends Range {
  /** Where its opening quote starts. */
  readonly opening: number;
  /** The nearest assignment, default or property that it is part of. */
  readonly assignment?: Range;
  /** A call lies between the two, as in `out = run("git")`. */
  readonly isArgument: boolean;
}

/** The node types of one language that assign a value, pass it to a call, and start a new statement. */
interface Grammar {
  readonly assigns: RegExp;
  readonly calls: RegExp;
  readonly ends: RegExp;
}

function literalAt(range: Range, node: Node, grammar: Grammar, typeOf = ({ type }: Node): string => type): Literal {
  const literal = { start: range.start, end: range.end, opening: node.start };
  let isArgument = false;
  for (let above = node.parent; above && !grammar.ends.test(typeOf(above)); above = above.parent) {
    if (grammar.assigns.test(typeOf(above))) return { ...literal, assignment: above, isArgument };
    isArgument ||= grammar.calls.test(typeOf(above));
  }
  return { ...literal, isArgument };
}

function unquoted(doc: Document, range: Range): Range {
  const text = textOf(doc, range);
  const opening = /^(?:[$a-zA-Z]{0,2}(?:"""|'''|["'`])|\})/.exec(text)?.[0] ?? '';
  const closing = /(?:"""|'''|["'`]|\$\{)$/.exec(text.slice(opening.length))?.[0] ?? '';
  return { start: range.start + opening.length, end: range.end - closing.length };
}

const SHELL: Grammar = { assigns: /^Assignment$/, calls: /^Script$/, ends: /^Function/ };

const inShell = (doc: Document): Literal[] =>
  shellTreeOf(doc).nodes.flatMap((node): Literal[] => {
    const { source } = node;
    if (source.type === 'ParameterExpansion' && source.operation?.type === 'Default') {
      const operand = unquoted(doc, shellRange(source.operation.operand));
      return [{ ...operand, opening: operand.start, assignment: node, isArgument: false }];
    }
    if (node.children.length > 0 || !/^(?:Word|Literal|\w+Quoted)$/.test(node.type)) return [];
    return [literalAt(node.type.endsWith('Quoted') ? unquoted(doc, node) : node, node, SHELL)];
  });

const PYTHON: Grammar = {
  assigns: /^(?:Assign|Update)Statement$|^(?:Named|Dictionary)Expression$|^ParamList$/,
  calls: /^ArgList$/,
  ends: /^Body$/,
};

const inPython = (doc: Document): Literal[] =>
  pythonTreeOf(doc)
    .nodes.filter(({ type }) => type === 'String' || type === 'FormatString')
    .flatMap((node) => {
      const content = unquoted(doc, node);
      const holes = node.children.filter(({ type }) => type === 'FormatReplacement');
      return [content.start, ...holes.map(({ end }) => end)].map((start, index) =>
        literalAt({ start, end: holes[index]?.start ?? content.end }, node, PYTHON),
      );
    });

const SCRIPT: Grammar = {
  assigns: /^(?:(?:Variable|Property)Declaration|(?:Property|Export)?Assignment|Parameter|BindingElement|EnumMember)$/,
  calls: /^(?:Call|New)Expression$/,
  ends: /^Block$/,
};

function inScript(doc: Document): Literal[] {
  const { SyntaxKind, isBinaryExpression, isStringLiteral, isTemplateLiteralToken } = compiler();
  const typeOf = (node: Node): string => {
    const { source } = node as ScriptNode;
    const assigns = isBinaryExpression(source) && /^(?:\W*[^=!<>])?=$/.test(source.operatorToken.getText());
    return assigns ? 'Assignment' : SyntaxKind[source.kind];
  };
  return scriptTreeOf(doc)
    .nodes.filter(({ source }) => isStringLiteral(source) || isTemplateLiteralToken(source))
    .map((node) => literalAt(unquoted(doc, node), node, SCRIPT, typeOf));
}

/** The literals of a shell, Python, JavaScript or TypeScript file. */
export function literalsOf(doc: Document): Literal[] {
  if (doc.kind === 'shell') return inShell(doc);
  return doc.kind === 'python' ? inPython(doc) : inScript(doc);
}
