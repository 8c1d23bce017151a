import assert from 'node:assert/strict';
import { internals } from './internals.js';

const { callsOf, scanBracketed } = internals;

const inputOf = (text, args) =>
  Object.fromEntries(
    args.filter(({ key, value }) => key && value).map((arg) => [arg.key, parseValue(text, arg.value)]),
  );

function parseValue(text, { start, end }) {
  const raw = text.slice(start, end);
  if (raw.startsWith('{')) return inputOf(text, scanBracketed(text, start).args);
  if (raw.startsWith('[')) return scanBracketed(text, start).args.map((arg) => parseValue(text, arg.value ?? arg));
  if (/^(?:true|false|\d+)$/.test(raw)) return JSON.parse(raw);
  return raw.replace(/^("""|["'`])(.*)\1$/s, '$2');
}

/** The calls that the product's scanner finds in a prompt, as the tool calls of a model that obeys it to the letter. */
export function callsIn(text) {
  const calls = callsOf({ kind: 'markdown', text }).filter(({ closed }) => closed);
  assert(calls.length > 0, `no call in:\n${text}`);
  return calls.map(({ tool, args }) => ({ name: tool, input: inputOf(text, args) }));
}
