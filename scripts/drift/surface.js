import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Node, Project } from 'ts-morph';

function jsonTypeOf(type) {
  const base = type.getBaseTypeOfLiteralType();
  if (base.isArray() || base.isTuple()) return 'array';
  return base.isString() || base.isNumber() || base.isBoolean() ? base.getText() : 'object';
}

/** The JSON types that a TypeScript type admits, and its texts if it lists them all. */
function shapeOf(type) {
  const members = (type.isUnion() ? type.getUnionTypes() : [type]).filter((one) => !one.isUndefined() && !one.isNull());
  const texts = members.filter((one) => jsonTypeOf(one) === 'string');
  return {
    types: [...new Set(members.map(jsonTypeOf))],
    values: texts.every((one) => one.isStringLiteral()) ? texts.map((one) => one.getLiteralValue()) : [],
  };
}

/** Each key of a type as a dotted path, down through the object types that are written inline. */
function keysOf(node, prefix = '') {
  return node.getProperties().flatMap((property) => {
    const name = prefix + property.getName();
    const type = property.getTypeNode();
    const isDeprecated = property.getJsDocs().some((doc) => /^\s*@?deprecated/im.test(doc.getInnerText()));
    const inner = Node.isTypeLiteral(type) ? keysOf(type, `${name}.`) : [];
    return [{ name, isDeprecated, ...shapeOf(property.getType()) }, ...inner];
  });
}

const namesIn = (text, pattern) => [...new Set(text.match(pattern))].map((name) => ({ name }));

/** What the packages of a release show of it, by kind. Nothing in them is run. */
export function surfaceOf({ sdk, binary }) {
  const project = new Project();
  const types = project.addSourceFileAtPath(join(sdk, 'sdk.d.ts'));
  const inputs = project.addSourceFileAtPath(join(sdk, 'sdk-tools.d.ts')).getInterfaces();
  const listed = (name) => namesIn(types.getVariableDeclaration(name)?.getText() ?? '', /(?<=['"])\w+(?=['"])/g);
  const code = readFileSync(join(sdk, 'sdk.mjs'), 'utf8');
  return {
    tools: listed('BUILTIN_TOOL_NAMES'),
    parameters: inputs
      .filter((type) => type.getName().endsWith('Input'))
      .flatMap((type) => keysOf(type, type.getName().replace(/Input$/, '.'))),
    settings: keysOf(types.getInterfaceOrThrow('Settings')),
    'hook events': listed('HOOK_EVENTS'),
    'agent fields': keysOf(types.getTypeAliasOrThrow('AgentDefinition').getTypeNodeOrThrow()),
    variables: namesIn(code, /\b(?:CLAUDE|ANTHROPIC|DISABLE|ENABLE)_[A-Z\d_]*[A-Z\d]\b/g),
    // The strings of the binary touch each other, so only an option that takes a value shows where it ends.
    options: [
      ...namesIn(readFileSync(binary, 'latin1'), /--[a-z](?:-?[A-Za-z])*(?= [<[][a-z])/g),
      ...namesIn(code, /(?<=["`])--[a-z][A-Za-z-]+/g),
    ],
  };
}
