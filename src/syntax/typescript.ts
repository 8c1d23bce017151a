import { createRequire } from 'node:module';
import type { Node as AnyNode, ObjectLiteralExpression, SourceFile } from 'ts-morph';
import type { Document } from '../model/document.js';
import type { Range } from '../model/range.js';
import { oncePer } from '../support/once.js';
import type { Argument } from './arguments.js';
import type { Call } from './calls.js';

// ts-morph takes about 300 ms to load: import this module with `import()`, and only for a file that needs it.
const tsMorph: typeof import('ts-morph') = createRequire(import.meta.url)('ts-morph');
export const { Node, SyntaxKind } = tsMorph;
export type Node = AnyNode;

const project = new tsMorph.Project({
  useInMemoryFileSystem: true,
  skipLoadingLibFiles: true,
  compilerOptions: { allowJs: true },
});
let serial = 0;

export const sourceFileOf = oncePer((doc: Document): SourceFile => {
  const extension = /\.[cm]?[jt]sx?$/.exec(doc.file)?.[0] ?? '.ts';
  return project.createSourceFile(`${serial++}${extension}`, doc.text);
});

export const spanOf = (node: Node): Range => ({ start: node.getStart(), end: node.getEnd() });

/** Inside the quotes. */
export const contentOf = (literal: Node): Range => ({ start: literal.getStart() + 1, end: literal.getEnd() - 1 });

/** An object's members in the form that the pseudo-call scanner gives, so that one rule serves both. */
export const membersOf = oncePer((object: ObjectLiteralExpression): Argument[] =>
  object.getProperties().map((property) => {
    if (!Node.isPropertyAssignment(property) && !Node.isShorthandPropertyAssignment(property)) return spanOf(property);
    const name = property.getNameNode();
    const keyRange = Node.isStringLiteral(name) ? contentOf(name) : spanOf(name);
    const value = Node.isPropertyAssignment(property) ? spanOf(property.getInitializerOrThrow()) : undefined;
    return { ...spanOf(property), key: name.getText().replace(/["']/g, ''), keyRange, value };
  }),
);

/** The tool that an object is the input of: by the function it is passed to, the `name` beside it, or its own keys. */
function toolOf(object: ObjectLiteralExpression): string | undefined {
  const parent = object.getParent();
  const callee = Node.isCallExpression(parent) ? parent.getExpression().getText() : '';
  if (/^(?:\w+\.)?(?:Agent|Task|SendMessage|Task(?:Create|Get|List|Update))$/.test(callee))
    return callee.split('.').at(-1);
  const holder = Node.isPropertyAssignment(parent) && parent.getName() === 'input' ? parent.getParent() : undefined;
  const named = /["'](\w+)["']/.exec(holder?.getProperty('name')?.getText() ?? '')?.[1];
  return named ?? (object.getProperty('subagent_type') ? 'Agent' : undefined);
}

export const toolInputsOf = oncePer((doc: Document): Call[] =>
  sourceFileOf(doc)
    .getDescendantsOfKind(SyntaxKind.ObjectLiteralExpression)
    .flatMap((object) => {
      const tool = toolOf(object);
      const args = tool ? membersOf(object) : [];
      const gaps = args.map((arg, index) => doc.text.slice(args[index - 1]?.end ?? object.getStart(), arg.start));
      return tool
        ? [
            {
              ...spanOf(object),
              tool,
              dialect: 'object',
              args,
              closed: true,
              hasComments: gaps.some((gap) => gap.includes('/')),
            },
          ]
        : [];
    }),
);
