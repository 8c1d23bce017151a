import { dirname, sep } from 'node:path';
import { jsonAt } from '../../src/syntax/json.js';
import { queriesOf, sdkImportsOf } from '../../src/syntax/queries.js';
import { keyOfMember, spanOf, valueOfMember } from '../../src/syntax/typescript.js';
import { SDK_PACKAGE } from '../common/calls.js';
import { type Context, type Document, type Draft, found, replace, safe, type Transform } from '../common/kit.js';

const OLD = '@anthropic-ai/claude-code';
const CURRENT = '@anthropic-ai/claude-agent-sdk';
const IMPORTS_OLD = /(?:from|import\(|require\() ?["']@anthropic-ai\/claude-code["']/;
const PRESET = 'systemPrompt: { type: "preset", preset: "claude_code"';

const pinsVersionOne = (manifest: Document): boolean =>
  ['dependencies', 'devDependencies'].some((section) => /^[\^~=]?[01]\b/.test(jsonAt(manifest, [section, OLD])?.value));

function oldImports(doc: Document, { project }: Context): Draft[] {
  const isPinned = project
    .everything()
    .some((other) => doc.file.startsWith(dirname(other.file) + sep) && pinsVersionOne(other));
  const cause = isPinned
    ? 'The SDK in version 1 is no longer updated'
    : 'This package no longer holds the SDK, so the import fails';
  const message = `${cause}. Move to ${CURRENT} in package.json, imports, mocks and bundler settings at once, and give each query \`${PRESET} }\`.`;
  return sdkImportsOf(doc)
    .filter(({ text }) => text === OLD)
    .map((literal) => found(spanOf(literal), isPinned ? 'stale' : 'error', message));
}

function oldOptions(doc: Document): Draft[] {
  const everyOptions = new Set(queriesOf(doc).flatMap(({ from, options }) => (from === CURRENT && options) || []));
  return [...everyOptions].flatMap(({ properties }) => {
    const prompts = properties.filter((member) => /systemPrompt$/i.test(keyOfMember(member) ?? ''));
    const old = prompts.find((member) => /^(?:custom|append)/.test(keyOfMember(member) ?? ''));
    if (!old?.name) return [];
    const value = old.getText().replace(/^["']?\w+["']?\s*:\s*/, '');
    const current =
      keyOfMember(old) === 'customSystemPrompt' ? `systemPrompt: ${value}` : `${PRESET}, append: ${value} }`;
    // A spread may bring a `systemPrompt` of its own.
    const isAlone = prompts.length === 1 && properties.every(keyOfMember) && valueOfMember(old);
    const message = 'The SDK does not know this option, so the prompt is not applied. Use `systemPrompt`.';
    return [found(spanOf(old.name), 'silent', message, isAlone ? safe(replace(spanOf(old), current)) : undefined)];
  });
}

export const sdkPackage: Transform = {
  id: 'sdk-package',
  release: '2.0.0',
  title: 'The Agent SDK has its own package and one `systemPrompt` option',
  explanation: `Importing \`${OLD}\` fails from 2.0.25. That is reported, as the move takes in mocks, lock files and peers. Under \`${CURRENT}\`, \`customSystemPrompt\` and \`appendSystemPrompt\` become \`systemPrompt\`.`,
  example: {
    before: `import { query } from "${CURRENT}";\nquery({ prompt, options: { customSystemPrompt: rules } });`,
    after: `import { query } from "${CURRENT}";\nquery({ prompt, options: { systemPrompt: rules } });`,
  },
  triggers: [],
  triggersAnywhere: [SDK_PACKAGE],
  find(doc, context) {
    if (doc.kind !== 'script') return [];
    if (IMPORTS_OLD.test(doc.text)) return oldImports(doc, context);
    return /(?:custom|append)SystemPrompt/.test(doc.text) ? oldOptions(doc) : [];
  },
};
