import type { Word } from 'unbash';
import { type ShellNode, shellNodesOf, shellRange, wordsOf } from '../../../src/syntax/shell.js';
import { namesFor } from '../hook-input.js';
import { type Document, insert, replace, textOf } from '../kit.js';
import { type NameTest, TOOL_NAME } from './test.js';

export function shellTests(doc: Document, name: string): NameTest[] {
  const variable = new RegExp(`^"?\\$\\{?${namesFor(doc, TOOL_NAME)}(?::?-)?\\}?"?$`);

  function comparison(
    node: ShellNode,
    [left, operator, right]: [Word, string, Word],
    group: (both: string, joiner: string) => string,
  ): NameTest[] {
    const literal = [left, right].find((word) => word.value === name);
    if (!literal || !/^(?:==?|!=)$/.test(operator) || !variable.test((literal === left ? right : left).text)) return [];
    const joiner = operator === '!=' ? '&&' : '||';
    const twin = (current: string): string =>
      doc.text.slice(node.start, literal.pos) +
      literal.text.replace(name, current) +
      doc.text.slice(literal.end, node.end);
    const widen = (current: string) => replace(node, group(`${textOf(doc, node)} ${joiner} ${twin(current)}`, joiner));
    return [{ start: node.start, end: node.end, widen }];
  }

  const inDoubleBrackets = shellNodesOf(doc, 'TestBinary').flatMap((node) => {
    const outer = node.parent?.source;
    return comparison(node, [node.source.left, node.source.operator, node.source.right], (both, joiner) =>
      outer?.type === 'TestNot' || (outer?.type === 'TestLogical' && outer.operator !== joiner) ? `( ${both} )` : both,
    );
  });
  const inBrackets = shellNodesOf(doc, 'Command').flatMap((node) => {
    const [program, left, operator, right, ...rest] = wordsOf(node.source);
    const isTest = program?.text === '[' ? rest.length === 1 : program?.text === 'test' && rest.length === 0;
    return isTest && left && operator && right && node.source.prefix.length === 0
      ? comparison(node, [left, operator.text, right], (both) =>
          node.parent?.type === 'Statement' ? both : `{ ${both}; }`,
        )
      : [];
  });
  const inCases = shellNodesOf(doc, 'Case')
    .filter(({ source: { word } }) => variable.test(word.text) || /^"?\$\(.*\.tool_name\b.*\)"?$/.test(word.text))
    .flatMap(({ source }) => source.items.flatMap((item) => item.pattern))
    .filter((pattern) => pattern.value === name)
    .map((pattern) => ({
      ...shellRange(pattern),
      widen: (current: string) => insert(pattern.end, `|${pattern.text.replace(name, current)}`),
    }));
  return [...inDoubleBrackets, ...inBrackets, ...inCases];
}
