import { contains } from '../../src/model/range.js';
import { isClaudeCodeScript, SDK_IMPORT } from './calls.js';
import {
  type Document,
  type Edit,
  type Fix,
  type Hit,
  hit,
  insert,
  MANUAL,
  type Range,
  rangeOf,
  replace,
  safe,
} from './kit.js';
import { type CodeLine, codeLinesOf, namesFor } from './scripts.js';

const TOOL_NAME = /tool_?[nN]ame|TOOL_NAME/;

/** A tool's name as a whole string, or as a pattern of a shell `case` or `=~`. */
const literalOf = (name: string): string => String.raw`(?:["'|(^]|^\s*|=~? )${name}(?:\\?["']|\||\)|\$| \])`;

/** The lines of a hook that test the tool's name against `name`. */
export function toolNameTests(doc: Document, name: string): CodeLine[] {
  if (!TOOL_NAME.test(doc.text)) return [];
  const [literal, subject] = [new RegExp(literalOf(name)), new RegExp(`\\b${namesFor(doc, TOOL_NAME)}\\b`)];
  const isBranch =
    /^\s*(?:case |["']?\w+["']?(?: ?\| ?["']?\w+["']?)*\))|^\s*(?:(?:const|let) )?\w*(?:TOOLS|[tT]ools)\w* ?=/;
  return codeLinesOf(doc).filter(({ text }) => literal.test(text) && (subject.test(text) || isBranch.test(text)));
}

export const testsToolName = (doc: Document, name: string): boolean => {
  const literal = new RegExp(literalOf(name));
  return codeLinesOf(doc).some(({ text }) => literal.test(text));
};

/** The forms of shell and Python that can be widened within their line. */
function widenLine(doc: Document, line: CodeLine, old: string, current: string): Edit | undefined {
  const subject = namesFor(doc, TOOL_NAME);
  const forms: [RegExp, (...groups: string[]) => string][] =
    doc.kind === 'python'
      ? [
          [
            new RegExp(`(==|!=) ?(["'])${old}\\2`),
            (operator, quote) =>
              `${operator === '==' ? 'in' : 'not in'} (${quote}${old}${quote}, ${quote}${current}${quote})`,
          ],
          [
            new RegExp(`(?<=\\bin [([{].*)(["'])${old}\\1(?=[,\\]}]|(?<=, .*)\\))`),
            (quote) => `${quote}${old}${quote}, ${quote}${current}${quote}`,
          ],
        ]
      : [
          [
            new RegExp(`\\[\\[ ("?\\$\\{?${subject}\\}?"?) (==?|!=) (["']?)${old}\\3 \\]\\]`),
            (left, operator, quote) =>
              `[[ ${left} ${operator} ${quote}${old}${quote} ${operator === '!=' ? '&&' : '||'} ${left} ${operator} ${quote}${current}${quote} ]]`,
          ],
          [
            new RegExp(`(?<!\\[)\\[ ("\\$\\{?${subject}\\}?") (==?|!=) (["']?)${old}\\3 \\]`),
            (left, operator, quote) =>
              `{ [ ${left} ${operator} ${quote}${old}${quote} ] ${operator === '!=' ? '&&' : '||'} [ ${left} ${operator} ${quote}${current}${quote} ]; }`,
          ],
          [
            new RegExp(`(?<=^\\s*(?:["']?\\w+["']?\\|)*)(["']?)${old}\\1(?=(?:\\|["']?\\w+["']?)*\\))`),
            (quote) => `${quote}${old}${quote}|${quote}${current}${quote}`,
          ],
        ];
  for (const [pattern, write] of doc.kind === 'python' || doc.kind === 'shell' ? forms : []) {
    const match = pattern.exec(line.text);
    if (match)
      return replace(
        rangeOf(match, line.start),
        (/\S$/.test(line.text.slice(0, match.index)) && /^[=!]/.test(match[0]) ? ' ' : '') + write(...match.slice(1)),
      );
  }
  return undefined;
}

async function widenInCode(doc: Document, old: string, current: string): Promise<(Range & { fix: Fix })[]> {
  const { Node, SyntaxKind, sourceFileOf, spanOf } = await import('../../src/syntax/typescript.js');
  const blockName =
    SDK_IMPORT.test(doc.text) && doc.text.includes('tool_use')
      ? '|\\w*(?:[bB]lock|[tT]ool\\w*|content|item|part|\\bb|\\bc)\\??\\.name'
      : '';
  const subject = new RegExp(`^(?:[\\w.?!]*\\b${namesFor(doc, TOOL_NAME)}|\\w+\\[["']tool_name["']\\]${blockName})$`);
  return sourceFileOf(doc)
    .getDescendantsOfKind(SyntaxKind.StringLiteral)
    .filter((literal) => literal.getLiteralText() === old)
    .flatMap((literal) => {
      const parent = literal.getParentOrThrow();
      const holder = parent.getParent();
      const twin = literal.getText().replace(old, current);
      const found = (edit: Edit) => [{ ...spanOf(literal), fix: safe(edit) }];
      if (Node.isBinaryExpression(parent)) {
        const operator = parent.getOperatorToken().getText();
        const other = parent.getLeft() === literal ? parent.getRight() : parent.getLeft();
        if (!/^[!=]==?$/.test(operator) || !subject.test(other.getText())) return [];
        const joiner = operator.startsWith('!') ? '&&' : '||';
        const both = `${parent.getText()} ${joiner} ${other.getText()} ${operator} ${twin}`;
        const outer = Node.isBinaryExpression(holder) ? holder.getOperatorToken().getText() : joiner;
        return found(replace(spanOf(parent), outer === joiner || outer === '=' ? both : `(${both})`));
      }
      if (Node.isCaseClause(parent)) {
        const onToolName = subject.test(
          parent.getFirstAncestorByKindOrThrow(SyntaxKind.SwitchStatement).getExpression().getText(),
        );
        const lead = doc.text.slice(parent.getStartLinePos(), parent.getStart());
        return onToolName ? found(insert(parent.getStart(), `case ${twin}:${lead.trim() ? ' ' : `\n${lead}`}`)) : [];
      }
      const lookup =
        Node.isArrayLiteralExpression(parent) && Node.isPropertyAccessExpression(holder)
          ? holder.getParent()
          : undefined;
      const isLookup = Node.isCallExpression(lookup) && subject.test(lookup.getArguments()[0]?.getText() ?? '');
      const listName = Node.isArrayLiteralExpression(parent)
        ? parent.getFirstAncestorByKind(SyntaxKind.VariableDeclaration)?.getName()
        : undefined;
      const isNamedLookup =
        listName !== undefined &&
        new RegExp(
          `\\b${listName.replace(/\W/g, '')}\\.(?:includes|has)\\([\\w.?]*${namesFor(doc, TOOL_NAME)}\\)`,
        ).test(doc.text);
      return isLookup || isNamedLookup ? found(insert(literal.getEnd(), `, ${twin}`)) : [];
    });
}

/** Hooks get the current name of a renamed tool, so a test for the old one alone is never true. Both are accepted afterwards. */
export async function renamedToolTests(doc: Document, old: string, current: string): Promise<Hit[]> {
  if (doc.kind === 'markdown' || !testsToolName(doc, old) || testsToolName(doc, current)) return [];
  const message = `Claude Code now reports this tool as "${current}", so a test for "${old}" is never true. Accept both names.`;
  const parsed = isClaudeCodeScript(doc) ? await widenInCode(doc, old, current) : [];
  const lines =
    doc.role === 'other' ? [] : toolNameTests(doc, old).filter((line) => !parsed.some((test) => contains(line, test)));
  const byLine = lines.map((line) => {
    const edit = widenLine(doc, line, old, current);
    return { ...line, fix: edit ? safe(edit) : MANUAL };
  });
  const tests = [...parsed, ...byLine];
  // A script that names the new tool counts as mended, so mending only some of its tests would hide the others.
  const isWhole = tests.every((test) => test.fix.grade !== 'manual');
  return tests.map((test) => hit(test, 'silent', message, isWhole ? test.fix : MANUAL));
}
