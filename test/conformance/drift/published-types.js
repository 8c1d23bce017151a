import { join } from 'node:path';
import { Project } from 'ts-morph';
import { CLI_PACKAGE, fetchPackage, SDK_PACKAGE } from '../harness/packages.js';

/** The JSON types that a TypeScript type admits, and its texts if it lists them all. */
function shapeOf(type) {
  const members = (type.isUnion() ? type.getUnionTypes() : [type]).filter((one) => !one.isUndefined() && !one.isNull());
  const jsonTypeOf = (one) => {
    const base = one.getBaseTypeOfLiteralType();
    if (base.isArray() || base.isTuple()) return 'array';
    return base.isString() || base.isNumber() || base.isBoolean() ? base.getText() : 'object';
  };
  const texts = members.filter((one) => jsonTypeOf(one) === 'string');
  return {
    types: [...new Set(members.map(jsonTypeOf))],
    values: texts.every((one) => one.isStringLiteral()) ? texts.map((one) => one.getLiteralValue()) : [],
  };
}

/** Each key of a type as a dotted path, down through the object types that are written inline. */
function keyPaths(node, prefix) {
  return node.getProperties().flatMap((property) => {
    const path = `${prefix}${property.getName()}`;
    const type = property.getTypeNode();
    const isDeprecated = property.getJsDocs().some((doc) => /^\s*@?deprecated/im.test(doc.getInnerText()));
    const inner = type?.getKindName() === 'TypeLiteral' ? keyPaths(type, `${path}.`) : [];
    return [{ path, isDeprecated, ...shapeOf(property.getType()) }, ...inner];
  });
}

/** The tools, tool parameters and settings keys in the type files of one release. */
export async function publishedTypes(cliVersion, sdkVersion) {
  const project = new Project();
  const open = async (name, version, file) =>
    project.addSourceFileAtPath(join(await fetchPackage(name, version), file));
  const toolTypes = await open(CLI_PACKAGE, cliVersion, 'sdk-tools.d.ts');
  const sdkTypes = await open(SDK_PACKAGE, sdkVersion, 'sdk.d.ts');
  const toolNames = sdkTypes.getVariableDeclarationOrThrow('BUILTIN_TOOL_NAMES').getTypeNodeOrThrow().getText();
  const inputs = toolTypes.getInterfaces().filter((type) => type.getName().endsWith('Input'));
  return {
    tools: [...toolNames.matchAll(/['"](\w+)['"]/g)].map(([, path]) => ({ path })),
    parameters: inputs.flatMap((type) => keyPaths(type, type.getName().replace(/Input$/, '.'))),
    settings: keyPaths(sdkTypes.getInterfaceOrThrow('Settings'), ''),
  };
}
