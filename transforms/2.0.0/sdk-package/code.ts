import type { ts } from 'ts-morph';
import { textBefore } from '../../../src/model/lines.js';
import { type Query, queriesOf, sdkImportsOf } from '../../../src/syntax/queries.js';
import { contentOf, keyOfMember, memberOf, spanOf, valueOfMember } from '../../../src/syntax/typescript.js';
import {
  type Document,
  type Draft,
  type Edit,
  found,
  insert,
  MANUAL,
  type Range,
  replace,
  review,
  safe,
} from '../../common/kit.js';

/** Adds a first member, so that a spread after it still wins. */
function prepend(doc: Document, object: ts.ObjectLiteralExpression, member: string): Edit {
  const start = object.properties[0]?.getStart();
  if (start === undefined) return insert(object.getStart() + 1, ` ${member} `);
  const lead = textBefore(doc, start);
  return insert(start, `${member},${lead.trim() ? ' ' : `\n${lead}`}`);
}

interface PromptChange {
  /** Absent where the options cannot be seen whole. */
  readonly edits?: Edit[];
  /** The key of the old option, if there is one. */
  readonly old?: Range;
}

function promptChange(doc: Document, { input, options }: Query, quote: string): PromptChange {
  const preset = (more = ''): string =>
    `systemPrompt: { type: ${quote}preset${quote}, preset: ${quote}claude_code${quote}${more} }`;
  const last = input?.properties.at(-1);
  if (input && last && !memberOf(input, 'options'))
    return input.properties.every(keyOfMember) ? { edits: [insert(last.end, `, options: { ${preset()} }`)] } : {};
  if (!options) return {};
  const [custom, append, current] = ['customSystemPrompt', 'appendSystemPrompt', 'systemPrompt'].map((key) =>
    memberOf(options, key),
  );
  const member = custom ?? append;
  if (!member) return { edits: current ? [] : [prepend(doc, options, preset())] };
  const [old, value] = [spanOf(member.name ?? member), valueOfMember(member)];
  if (current || (custom && append) || !value) return { old };
  const source = doc.text
    .slice(value === member.name ? member.getStart() : old.end, member.end)
    .replace(/^\s*:\s*/, '');
  return { old, edits: [replace(spanOf(member), custom ? `systemPrompt: ${source}` : preset(`, append: ${source}`))] };
}

export function codeFindings(doc: Document, oldPackage: string, currentPackage: string): Draft[] {
  const imports = sdkImportsOf(doc);
  const quote = imports[0]?.getText()[0] ?? '"';
  // Queries that share their options change them once.
  const queries = [...new Map(queriesOf(doc).map((query) => [query.options ?? query.call, query])).values()];
  const changesFor = (from: string): PromptChange[] =>
    queries.filter((query) => query.from === from).map((query) => promptChange(doc, query, quote));

  const [oldImports, moved] = [imports.filter(({ text }) => text === oldPackage), changesFor(oldPackage)];
  const caveat = moved.some(({ edits }) => !edits)
    ? ' Give each query a `systemPrompt` yourself: the default is minimal there.'
    : '';
  const renames = oldImports.map((literal) => replace(contentOf(literal), currentPackage));
  const fix = { ...review(), edits: [...renames, ...moved.flatMap(({ edits = [] }) => edits)] };
  const moves = `${oldPackage} no longer holds the SDK, so this import fails. Import ${currentPackage}, with the preset that keeps the system prompt.${caveat}`;
  const ignored = 'The SDK does not know this option, so the prompt is not applied. Use `systemPrompt`.';
  return [
    ...oldImports.map((literal) => found(spanOf(literal), 'error', moves, fix)),
    ...changesFor(currentPackage).flatMap(({ old, edits }) =>
      old ? [found(old, 'silent', ignored, edits ? safe(...edits) : MANUAL)] : [],
    ),
  ];
}
