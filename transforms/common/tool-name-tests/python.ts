import { groupedBy } from '../../../src/support/grouped.js';
import { pythonItems, pythonString, pythonTreeOf } from '../../../src/syntax/python.js';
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
  const isSearched = ({ parent }: Node, node: Node): boolean =>
    parent?.type === 'BinaryExpression' &&
    parent.children.at(-2)?.type === 'in' &&
    parent.children.at(-1) === node &&
    isSubject(parent.children[0]);
  const usesByName = new Map(
    groupedBy(
      nodes.filter((node) => node.type === 'VariableName'),
      (node) => textOf(doc, node),
    ).map((uses) => [textOf(doc, uses[0]), uses]),
  );
  /** A list that is kept in a variable counts if that is only ever searched for the tool's name. */
  function isOnlySearched(list: Node): boolean {
    const target = list.parent?.type === 'AssignStatement' ? list.parent.children[0] : undefined;
    const uses = target && usesByName.get(textOf(doc, target))?.filter((use) => use !== target);
    return uses ? uses.length > 0 && uses.every((use) => isSearched(use, use)) : isSearched(list, list);
  }

  return nodes.flatMap((literal): NameTest[] => {
    const [content, holder] = [pythonString(doc, literal), literal.parent];
    if (!content || !holder || textOf(doc, content) !== name) return [];
    const [{ start, end }, own] = [literal, textOf(doc, literal)];
    const twin = (current: string): string => own.replace(name, current);
    if (pythonItems(holder))
      return isOnlySearched(holder) ? [{ start, end, widen: (current) => insert(end, `, ${twin(current)}`) }] : [];
    if (holder.type === 'LiteralPattern') {
      const clause = holder.parent?.type === 'OrPattern' ? holder.parent.parent : holder.parent;
      const isOnName = clause?.type === 'MatchClause' && isSubject(clause.parent?.parent?.children[1]);
      return isOnName ? [{ start, end, widen: (current) => insert(end, ` | ${twin(current)}`) }] : [];
    }
    const [left, operator, right] = holder.type === 'BinaryExpression' ? holder.children : [];
    const [other, sign] = [left === literal ? right : left, operator && textOf(doc, operator)];
    if (!other || !isSubject(other) || (sign !== '==' && sign !== '!=')) return [];
    // `a == b == c` is one chained comparison.
    const isChained = holder.parent?.children[1]?.type === 'CompareOp';
    const widen = (current: string) =>
      replace(holder, `${textOf(doc, other)} ${sign === '==' ? 'in' : 'not in'} (${own}, ${twin(current)})`);
    return [{ start: holder.start, end: holder.end, widen: isChained ? undefined : widen }];
  });
}
