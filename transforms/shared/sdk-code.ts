import type { CallExpression, ObjectLiteralExpression, StringLiteral } from 'ts-morph';
import { textBefore } from '../../src/model/lines.js';
import { contentOf, membersOf, Node, SyntaxKind, sourceFileOf, spanOf } from '../../src/syntax/typescript.js';
import { type Document, type Edit, type Hit, hit, insert, MANUAL, replace, review, safe, textOf } from './kit.js';

/** The string literals that import a package. */
function importsOf(doc: Document, name: string): StringLiteral[] {
  return sourceFileOf(doc)
    .getDescendantsOfKind(SyntaxKind.StringLiteral)
    .filter((literal) => {
      const parent = literal.getParent();
      const isLoaded = Node.isCallExpression(parent) && /^(?:require|import)$/.test(parent.getExpression().getText());
      return (
        literal.getLiteralText() === name &&
        (isLoaded || Node.isImportDeclaration(parent) || Node.isExportDeclaration(parent))
      );
    });
}

/** The calls of `query` under whatever name these imports give it. */
function queriesFrom(doc: Document, imports: readonly StringLiteral[]): CallExpression[] {
  const names = imports.flatMap((literal) => {
    const clause = literal.getFirstAncestor((node) => Node.isStatement(node))?.getText() ?? '';
    const named = /\bquery(?:(?: as |: ?)(\w+))?\s*[,}]/.exec(clause);
    const whole = /(?:\* as|const|let|var) (\w+)/.exec(clause)?.[1];
    return named ? [named[1] ?? 'query'] : whole ? [`${whole}.query`] : [];
  });
  return sourceFileOf(doc)
    .getDescendantsOfKind(SyntaxKind.CallExpression)
    .filter((call) => names.includes(call.getExpression().getText()));
}

/** An object literal, given directly or through a variable of this file. */
function objectOf(doc: Document, node: Node | undefined): ObjectLiteralExpression | undefined {
  if (Node.isPropertyAssignment(node) || Node.isAsExpression(node) || Node.isSatisfiesExpression(node))
    return objectOf(doc, Node.isPropertyAssignment(node) ? node.getInitializer() : node.getExpression());
  if (!Node.isIdentifier(node) && !Node.isShorthandPropertyAssignment(node))
    return node?.asKind(SyntaxKind.ObjectLiteralExpression);
  const [only, another] = sourceFileOf(doc)
    .getDescendantsOfKind(SyntaxKind.VariableDeclaration)
    .filter((variable) => variable.getName() === node.getText());
  const value = another ? undefined : only?.getInitializer();
  return Node.isIdentifier(value) ? undefined : objectOf(doc, value);
}

/** Adds a first member, so that a spread after it still wins. */
function prepend(doc: Document, object: ObjectLiteralExpression, member: string): Edit {
  const [first] = membersOf(object);
  if (!first) return insert(object.getStart() + 1, ` ${member} `);
  const lead = textBefore(doc, first.start);
  return insert(first.start, `${member},${lead.trim() ? ' ' : `\n${lead}`}`);
}

interface PromptChange {
  readonly edits: Edit[];
  /** The old option, if there is one. */
  readonly old?: { start: number; end: number };
  readonly isUnclear?: boolean;
}

function promptChange(doc: Document, query: CallExpression, quote: string): PromptChange {
  const preset = (more = ''): string =>
    `systemPrompt: { type: ${quote}preset${quote}, preset: ${quote}claude_code${quote}${more} }`;
  const input = objectOf(doc, query.getArguments()[0]);
  const given = input?.getProperty('options');
  const options = objectOf(doc, given);
  const last = input && membersOf(input).at(-1);
  if (last && !given)
    return {
      edits: [insert(last.end, `, options: { ${preset()} }`)],
      isUnclear: membersOf(input).some((member) => !member.key),
    };
  if (!options) return { edits: [], isUnclear: true };
  const [custom, append, current] = ['customSystemPrompt', 'appendSystemPrompt', 'systemPrompt'].map((key) =>
    membersOf(options).find((member) => member.key === key),
  );
  const old = custom ?? append;
  if (!old) return { edits: current ? [] : [prepend(doc, options, preset())] };
  if (current || (custom && append)) return { edits: [], old, isUnclear: true };
  const value = textOf(doc, old.value ?? old);
  return { edits: [replace(old, custom ? `systemPrompt: ${value}` : preset(`, append: ${value}`))], old };
}

export function sdkCodeHits(doc: Document, oldPackage: string, currentPackage: string): Hit[] {
  const [oldImports, currentImports] = [importsOf(doc, oldPackage), importsOf(doc, currentPackage)];
  const quote = [...oldImports, ...currentImports][0]?.getText()[0] ?? '"';
  const changesFor = (imports: StringLiteral[]): PromptChange[] =>
    queriesFrom(doc, imports).map((query) => promptChange(doc, query, quote));

  const moved = changesFor(oldImports);
  const caveat = moved.some((change) => change.isUnclear)
    ? ' Give each query a `systemPrompt` yourself: the default is minimal there.'
    : '';
  const fix = review(
    ...oldImports.map((literal) => replace(contentOf(literal), currentPackage)),
    ...moved.flatMap((change) => (change.isUnclear ? [] : change.edits)),
  );
  const imports = oldImports.map((literal) =>
    hit(
      spanOf(literal),
      'error',
      `${oldPackage} no longer holds the SDK, so this import fails. Import ${currentPackage}, with the preset that keeps the system prompt.${caveat}`,
      fix,
    ),
  );

  const message = 'The SDK does not know this option, so the prompt is not applied. Use `systemPrompt`.';
  const options = changesFor(currentImports).flatMap(({ old, edits, isUnclear }) =>
    old ? [hit(old, 'silent', message, isUnclear ? MANUAL : safe(...edits))] : [],
  );
  return [...imports, ...options];
}
