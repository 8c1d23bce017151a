import type { SourceFile, ts } from 'ts-morph';
import type { Document } from '../model/document.js';
import type { Range } from '../model/range.js';
import { groupedBy } from '../support/grouped.js';
import { library } from '../support/libraries.js';
import { oncePer } from '../support/once.js';
import { nodesBelow, type SourceNode, type Tree } from './tree.js';

export type ScriptNode = SourceNode<ts.Node>;

export const compiler = (): typeof ts => library('ts-morph').ts;

function sourceFileOf(doc: Document): SourceFile {
  const project = new (library('ts-morph').Project)({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { allowJs: true, noResolve: true, noLib: true },
  });
  return project.createSourceFile(`file${/\.[cm]?[jt]sx?$/.exec(doc.file)?.[0] ?? '.ts'}`, doc.text);
}

function childrenOf(node: ts.Node): ts.Node[] {
  const children: ts.Node[] = [];
  node.forEachChild((child) => {
    children.push(child);
  });
  return children;
}

export const scriptTreeOf = oncePer((doc: Document): Tree<ScriptNode> => {
  const file = sourceFileOf(doc);
  const { isBinaryExpression, isIdentifier } = compiler();
  const nodes = nodesBelow<ts.Node>(file.compilerNode, childrenOf, (node) => ({
    // With the operator in the type, a change of precedence is a change of the tree.
    type: `${node.kind}${isBinaryExpression(node) ? node.operatorToken.getText() : ''}`,
    start: node.getStart(file.compilerNode),
    end: node.end,
    isName: isIdentifier(node),
  }));
  return { nodes, isValid: file.getProject().getProgram().getSyntacticDiagnostics(file).length === 0 };
});

export const scriptNodesOf = <T extends ts.Node>(doc: Document, is: (node: ts.Node) => node is T): T[] =>
  scriptTreeOf(doc)
    .nodes.map((node) => node.source)
    .filter(is);

export const spanOf = (node: ts.Node): Range => ({ start: node.getStart(), end: node.end });

/** Inside the quotes. */
export const contentOf = (literal: ts.Node): Range => ({ start: literal.getStart() + 1, end: literal.end - 1 });

const identifiersOf = oncePer(
  (doc: Document): Map<string, ts.Identifier[]> =>
    new Map(
      groupedBy(scriptNodesOf(doc, compiler().isIdentifier), ({ text }) => text).map((same) => [same[0].text, same]),
    ),
);

/** The value of the only variable of this name, and each other place that names it. */
export const variablesOf = oncePer((doc: Document): Map<string, { value: ts.Expression; uses: ts.Identifier[] }> => {
  const { isVariableDeclaration, isParameter, isBindingElement, isPropertyAssignment, isPropertyAccessExpression } =
    compiler();
  const declares = (name: ts.Identifier): boolean =>
    (isVariableDeclaration(name.parent) || isParameter(name.parent) || isBindingElement(name.parent)) &&
    name.parent.name === name;
  const isProperty = (name: ts.Identifier): boolean =>
    (isPropertyAssignment(name.parent) || isPropertyAccessExpression(name.parent)) && name.parent.name === name;
  const variables = new Map<string, { value: ts.Expression; uses: ts.Identifier[] }>();
  for (const [text, names] of identifiersOf(doc)) {
    const [only, another] = names.filter(declares);
    const value = only && !another && isVariableDeclaration(only.parent) ? only.parent.initializer : undefined;
    // Another file may use one that is exported.
    const isExported =
      value && compiler().getCombinedModifierFlags(value.parent as ts.Declaration) & compiler().ModifierFlags.Export;
    if (value && !isExported)
      variables.set(text, { value, uses: names.filter((name) => name !== only && !isProperty(name)) });
  }
  return variables;
});

/** Without parentheses, `as` and `satisfies`. */
export function unwrapped(node: ts.Expression): ts.Expression {
  const { isParenthesizedExpression, isAsExpression, isSatisfiesExpression } = compiler();
  return isParenthesizedExpression(node) || isAsExpression(node) || isSatisfiesExpression(node)
    ? unwrapped(node.expression)
    : node;
}

export const keyOfMember = ({ name }: ts.ObjectLiteralElementLike): string | undefined =>
  name && 'text' in name ? name.text : undefined;

export const memberOf = (object: ts.ObjectLiteralExpression, key: string): ts.ObjectLiteralElementLike | undefined =>
  object.properties.findLast((member) => keyOfMember(member) === key);

/** A shorthand such as `{ options }` is its own value. */
export function valueOfMember(member: ts.ObjectLiteralElementLike | undefined): ts.Expression | undefined {
  if (member && compiler().isPropertyAssignment(member)) return unwrapped(member.initializer);
  return member && compiler().isShorthandPropertyAssignment(member) ? member.name : undefined;
}
