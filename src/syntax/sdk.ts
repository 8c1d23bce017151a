import type { ts } from 'ts-morph';
import { STALE_TOOLS } from '../catalogue/calls.js';
import type { Document } from '../model/document.js';
import { type Range, textOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { pythonItems, pythonKeywords, pythonString, pythonTreeOf } from './python.js';
import { queriesOf, SDK_IMPORT } from './queries.js';
import { compiler, contentOf, keyOfMember, memberOf, spanOf, valueOfMember } from './typescript.js';

const PYTHON_SDK_IMPORT = /^[ \t]*(?:from|import) claude_(?:agent|code)_sdk\b/m;

/** One literal option, named as in TypeScript. */
export interface SdkOption {
  readonly key: string;
  /** Inside the quotes, for a string. */
  readonly text?: Range;
  /** For a list: each item, with what stands inside its quotes. */
  readonly items?: readonly (Range & { readonly text?: Range })[];
}

/** The literal values that provably reach the Agent SDK. */
export interface SdkOptions {
  readonly options: readonly SdkOption[];
  readonly prompts: readonly Range[];
}

function inScript(doc: Document): SdkOptions {
  const { isStringLiteralLike, isArrayLiteralExpression, isObjectLiteralExpression, isTemplateExpression } = compiler();
  const stringOf = (node: ts.Node | undefined): Range | undefined =>
    node && (isStringLiteralLike(node) || isTemplateExpression(node)) ? contentOf(node) : undefined;
  const optionsIn = (object: ts.Expression | undefined): SdkOption[] =>
    (object && isObjectLiteralExpression(object) ? object.properties : []).flatMap((member) => {
      const key = keyOfMember(member);
      const value = valueOfMember(member);
      if (!key || !value) return [];
      if (key === 'agents' && isObjectLiteralExpression(value))
        return value.properties.flatMap((agent) => optionsIn(valueOfMember(agent)));
      const items = isArrayLiteralExpression(value)
        ? value.elements.map((item) => ({ ...spanOf(item), text: stringOf(item) }))
        : undefined;
      return [{ key, text: stringOf(value), items }];
    });
  const queries = queriesOf(doc);
  const options = [...new Set(queries.map((query) => query.options))].flatMap(optionsIn);
  const prompts = [...new Set(queries.map((query) => query.input))].flatMap(
    (input) => (input && stringOf(valueOfMember(memberOf(input, 'prompt')))) ?? [],
  );
  return { options, prompts };
}

function inPython(doc: Document): SdkOptions {
  const options = pythonTreeOf(doc)
    .nodes.filter(
      ({ type, children: [callee] }) =>
        type === 'CallExpression' &&
        callee &&
        /^(?:claude_\w+_sdk\.)?(?:Claude(?:Agent|Code)Options|AgentDefinition|query)$/.test(textOf(doc, callee)),
    )
    .flatMap((call) => [...pythonKeywords(doc, call)])
    .map(([name, value]) => ({
      key: name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      text: pythonString(doc, value),
      items: pythonItems(value)?.map((item) => ({ start: item.start, end: item.end, text: pythonString(doc, item) })),
    }));
  return { options, prompts: [] };
}

export const usesSdk = oncePer(
  (doc: Document): boolean =>
    (doc.kind === 'script' && SDK_IMPORT.test(doc.text)) || (doc.kind === 'python' && PYTHON_SDK_IMPORT.test(doc.text)),
);

/** What a rule could find in an option. Without any of it, the parser is not worth loading. */
const WORTH_PARSING = new RegExp(
  String.raw`[Tt]ools["']?\s*[:=]\s*\[|claude-\d|claude-(?:opus|sonnet)-4|[Tt]eam|\b(?:${STALE_TOOLS.join('|')})\b`,
);

export const sdkOptionsOf = oncePer((doc: Document): SdkOptions => {
  if (!usesSdk(doc) || !WORTH_PARSING.test(doc.text)) return { options: [], prompts: [] };
  const { options, prompts } = doc.kind === 'python' ? inPython(doc) : inScript(doc);
  return { options, prompts: [...prompts, ...options.flatMap(({ key, text }) => (key === 'prompt' && text) || [])] };
});
