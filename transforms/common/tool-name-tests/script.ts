import type { ts } from 'ts-morph';
import { textAfter, textBefore } from '../../../src/model/lines.js';
import { compiler, scriptNodesOf, spanOf, variablesOf } from '../../../src/syntax/typescript.js';
import { namesFor } from '../hook-input.js';
import { type Document, insert, matchesOf, replace } from '../kit.js';
import { type NameTest, TOOL_NAME } from './test.js';

/** The operator before one more test, with a line break where the chain has one test on each line. */
function linkAfter(doc: Document, test: ts.Node, joiner: string): string {
  const before = textBefore(doc, test.getStart());
  const after = textAfter(doc, test.end).trim();
  if (before.trim() === joiner && !after) return `\n${before}`;
  const isInChain = compiler().isBinaryExpression(test.parent);
  return isInChain && !before.trim() && (after === joiner || !after) ? ` ${joiner}\n${before}` : ` ${joiner} `;
}

export function scriptTests(doc: Document, name: string): NameTest[] {
  const is = compiler();
  // A block of a message from the SDK is told by its test for "tool_use".
  const blocks = new Set(matchesOf(/\b(\w+)\??\.type ?[!=]==? ?["']tool_use["']/g, doc.text).map((match) => match[1]));
  const field = new RegExp(`^(?:(?:[\\w?!]+\\.)*${namesFor(doc, TOOL_NAME)}|\\w+\\[["']tool_name["']\\])$`);
  const isSubject = (node: ts.Node | undefined): boolean => {
    const text = node && node.getWidth() < 200 ? node.getText() : '';
    return field.test(text) || blocks.has(/^(\w+)\??\.name$/.exec(text)?.[1] ?? '');
  };
  /** Whether the node is the `list` of `list.includes(tool_name)`. */
  const isSearched = ({ parent }: ts.Node): boolean =>
    is.isPropertyAccessExpression(parent) &&
    /^(?:includes|has)$/.test(parent.name.text) &&
    is.isCallExpression(parent.parent) &&
    isSubject(parent.parent.arguments[0]);
  function isOnlySearched(array: ts.Node): boolean {
    const list = is.isNewExpression(array.parent) ? array.parent : array;
    const uses = is.isVariableDeclaration(list.parent) && variablesOf(doc).get(list.parent.name.getText())?.uses;
    return uses ? uses.length > 0 && uses.every(isSearched) : isSearched(list);
  }

  function testAt(literal: ts.StringLiteral): NameTest[] {
    const { parent } = literal;
    const twin = (current: string): string => literal.getText().replace(name, current);
    if (is.isArrayLiteralExpression(parent) && isOnlySearched(parent))
      return [{ ...spanOf(literal), widen: (current) => insert(literal.end, `, ${twin(current)}`) }];
    if (is.isCaseClause(parent) && isSubject(parent.parent.parent.expression)) {
      const lead = textBefore(doc, parent.getStart());
      const gap = lead.trim() ? ' ' : `\n${lead}`;
      return [{ ...spanOf(literal), widen: (current) => insert(parent.getStart(), `case ${twin(current)}:${gap}`) }];
    }
    return is.isBinaryExpression(parent) ? comparison(parent, literal) : [];
  }

  function comparison(test: ts.BinaryExpression, literal: ts.StringLiteral): NameTest[] {
    const operator = test.operatorToken.getText();
    const tested = test.left === literal ? test.right : test.left;
    if (!/^[!=]==?$/.test(operator) || !isSubject(tested)) return [];
    const joiner = operator.startsWith('!') ? '&&' : '||';
    const outer = is.isBinaryExpression(test.parent) ? test.parent.operatorToken.getText() : joiner;
    const widen = (current: string) => {
      const link = outer === joiner ? linkAfter(doc, test, joiner) : ` ${joiner} `;
      const both = `${test.getText()}${link}${tested.getText()} ${operator} ${literal.getText().replace(name, current)}`;
      return replace(spanOf(test), outer === joiner || outer === '=' ? both : `(${both})`);
    };
    return [{ ...spanOf(test), widen }];
  }

  const literals = scriptNodesOf(doc, is.isStringLiteral).filter(({ text }) => text === name);
  const tests = literals.flatMap(testAt);
  // Against a type that lists the names, a test for one more would not compile.
  const isTyped = literals.some(({ parent }) => is.isLiteralTypeNode(parent));
  return isTyped ? tests.map(({ start, end }) => ({ start, end })) : tests;
}
