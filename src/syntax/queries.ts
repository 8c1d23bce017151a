import type { ts } from 'ts-morph';
import type { Document } from '../model/document.js';
import { oncePer } from '../support/once.js';
import { compiler, memberOf, scriptNodesOf, unwrapped, valueOfMember, variablesOf } from './typescript.js';

export const SDK_IMPORT = /(?:from|import\(|require\() ?["']@anthropic-ai\/claude-(?:agent-sdk|code)["']/;

/** A call of the Agent SDK's `query`, in JavaScript or TypeScript. */
export interface Query {
  readonly call: ts.CallExpression;
  /** The package that it was imported from. */
  readonly from: string;
  readonly input?: ts.ObjectLiteralExpression;
  readonly options?: ts.ObjectLiteralExpression;
}

/** The string literals that import the SDK, under its old name or its current one. */
export const sdkImportsOf = oncePer((doc: Document): ts.StringLiteral[] => {
  const { isStringLiteral, isCallExpression, isImportDeclaration, isExportDeclaration } = compiler();
  return scriptNodesOf(doc, isStringLiteral).filter(
    ({ text, parent }) =>
      /^@anthropic-ai\/claude-(?:agent-sdk|code)$/.test(text) &&
      (isImportDeclaration(parent) ||
        isExportDeclaration(parent) ||
        (isCallExpression(parent) && /^(?:require|import)$/.test(parent.expression.getText()))),
  );
});

/** The name under which an import gives `query`. */
function queryNameOf(literal: ts.StringLiteral): string | undefined {
  const clause = compiler().findAncestor(literal, compiler().isStatement)?.getText() ?? '';
  const named = /\bquery(?:(?: as |: ?)(\w+))?\s*[,}]/.exec(clause);
  const whole = /(?:\* as|const|let|var) (\w+)/.exec(clause)?.[1];
  return named ? (named[1] ?? 'query') : whole && `${whole}.query`;
}

export const queriesOf = oncePer((doc: Document): Query[] => {
  const { isCallExpression, isIdentifier, isObjectLiteralExpression, findAncestor } = compiler();
  const sources = new Map(sdkImportsOf(doc).map((literal) => [queryNameOf(literal), literal.text]));
  const calls = scriptNodesOf(doc, isCallExpression).filter(
    ({ expression }) => expression.getWidth() < 80 && sources.has(expression.getText()),
  );
  const isQuery = new Set<ts.Node | undefined>(calls);
  // A variable that anything but a query uses may be read or changed there.
  const onlyFeedsQueries = oncePer((uses: ts.Identifier[]): boolean =>
    uses.every(
      (use) => !compiler().isPropertyAccessExpression(use.parent) && isQuery.has(findAncestor(use, isCallExpression)),
    ),
  );
  const objectOf = (node: ts.Expression | undefined): ts.ObjectLiteralExpression | undefined => {
    const variable = node && isIdentifier(node) ? variablesOf(doc).get(node.text) : undefined;
    const value = variable && onlyFeedsQueries(variable.uses) ? variable.value : node;
    const object = value && unwrapped(value);
    return object && isObjectLiteralExpression(object) ? object : undefined;
  };
  return calls.map((call) => {
    const input = objectOf(call.arguments[0]);
    const options = input && objectOf(valueOfMember(memberOf(input, 'options')));
    return { call, from: sources.get(call.expression.getText()) as string, input, options };
  });
});
