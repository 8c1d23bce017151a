import type { Document } from '../model/document.js';
import type { Call } from './calls.js';
import { compiler, keyOfMember, scriptNodesOf, spanOf } from './typescript.js';

/** The calls of a tool with one object literal, in JavaScript or TypeScript. */
export function scriptCallsOf(doc: Document, tool: string): Call[] {
  if (!doc.text.includes(`${tool}({`)) return [];
  const { isCallExpression, isObjectLiteralExpression, isPropertyAssignment } = compiler();
  return scriptNodesOf(doc, isCallExpression).flatMap((call): Call[] => {
    const [object] = call.arguments;
    if (call.expression.getText() !== tool || !object || !isObjectLiteralExpression(object)) return [];
    const args = object.properties.map((member) => ({
      ...spanOf(member),
      key: keyOfMember(member),
      keyRange: member.name && spanOf(member.name),
      value: isPropertyAssignment(member) ? spanOf(member.initializer) : undefined,
    }));
    const closed = args.every(({ key }) => key !== undefined);
    return [
      { ...spanOf(call), tool, name: spanOf(call.expression), dialect: 'brackets', args, closed, hasComments: false },
    ];
  });
}
