import { groupsByKey } from '../../../src/support/grouped.js';
import { once } from '../../../src/support/once.js';
import { pythonItems, pythonTreeOf } from '../../../src/syntax/python.js';
import type { Node } from '../../../src/syntax/tree.js';
import { namesFor } from '../hook-input.js';
import { type Document, insert, replace, textOf } from '../kit.js';
import { type NameTest, TOOL_NAME } from './test.js';

export function pythonTests(doc: Document, name: string): NameTest[] {
  const { nodes } = pythonTreeOf(doc);
  const subject = new RegExp(
    `^(?:(?:\\w+\\.)*${namesFor(doc, TOOL_NAME)}|[\\w.()]+(?:\\[["']tool_name["']\\]|\\.get\\(["']tool_name["'][^()]*\\)))$`,
  );
  const isSubject = (node: Node | undefined): boolean =>
    node !== undefined && node.end - node.start < 200 && subject.test(textOf(doc, node));
  /** Whether the node is the right side of `tool_name in …`. */
  const isSearched = (node: Node): boolean => {
    const parts = node.parent?.type === 'BinaryExpression' ? node.parent.children : [];
    return parts.at(-2)?.type === 'in' && parts.at(-1) === node && isSubject(parts[0]);
  };
  const usesByName = once(() =>
    groupsByKey(
      nodes.filter(({ isName }) => isName),
      (node) => textOf(doc, node),
    ),
  );
  /** A list that is kept in a variable counts if that is only ever searched for the tool's name. */
  function isOnlySearched(list: Node): boolean {
    const target = list.parent?.type === 'AssignStatement' ? list.parent.children[0] : undefined;
    if (!target) return isSearched(list);
    const uses = (usesByName().get(textOf(doc, target)) ?? []).filter((use) => use !== target);
    return uses.length > 0 && uses.every(isSearched);
  }

  function comparison(test: Node, literal: Node): NameTest[] {
    const [left, operator, right] = test.children;
    const sign = operator && textOf(doc, operator);
    if ((sign !== '==' && sign !== '!=') || !isSubject(left === literal ? right : left)) return [];
    const tested = textOf(doc, (left === literal ? right : left) as Node);
    const own = textOf(doc, literal);
    const widen = (current: string) =>
      replace(test, `${tested} ${sign === '==' ? 'in' : 'not in'} (${own}, ${own.replace(name, current)})`);
    // `a == b == c` is one chained comparison.
    const isChained = test.parent?.children[1]?.type === 'CompareOp';
    return [{ start: test.start, end: test.end, widen: isChained ? undefined : widen }];
  }

  function testAt(literal: Node): NameTest[] {
    const { start, end, parent } = literal;
    const followedBy = (separator: string): NameTest[] => [
      { start, end, widen: (current) => insert(end, separator + textOf(doc, literal).replace(name, current)) },
    ];
    if (parent?.type === 'BinaryExpression') return comparison(parent, literal);
    if (parent && pythonItems(parent) && isOnlySearched(parent)) return followedBy(', ');
    const clause = parent?.parent?.type === 'OrPattern' ? parent.parent.parent : parent?.parent;
    const isCase = parent?.type === 'LiteralPattern' && clause?.type === 'MatchClause';
    return isCase && isSubject(clause.parent?.parent?.children[1]) ? followedBy(' | ') : [];
  }

  return nodes.filter((node) => node.type === 'String' && textOf(doc, node).slice(1, -1) === name).flatMap(testAt);
}
