import type { Argument } from '../../src/syntax/arguments.js';
import { argumentOf, type Call, literalOf } from '../../src/syntax/calls.js';
import { commentEndAfter } from './calls.js';
import { type Document, type Edit, type Fix, MANUAL, remove, replace, safeIf, textOf } from './kit.js';

/** A message as SendMessage takes it today. The values are source text. */
export interface Message {
  readonly to?: string;
  readonly text?: string;
  /** For a protocol message: its `type` and its other fields. */
  readonly protocol?: readonly (readonly [key: string, value: string])[];
}

/** How a call writes its arguments, so that new ones look the same. */
export function styleOf(doc: Document, call: Call) {
  const keyed = call.args.find((arg) => arg.keyRange && arg.value);
  const keyQuote = keyed?.keyRange ? doc.text.slice(keyed.start, keyed.keyRange.start) : '';
  const assign = keyed?.keyRange && keyed.value ? doc.text.slice(keyed.keyRange.end, keyed.value.start) : ': ';
  const quote =
    call.args
      .map((arg) => /^\\?["']/.exec(arg.value ? textOf(doc, arg.value) : '')?.[0])
      .find(Boolean)
      ?.slice(0, 2) ?? '"';
  const isPython = assign.includes('=');
  const quotesKeys = isPython || /["']/.test(keyQuote);
  const string = (text: string): string => quote + text + quote;
  return {
    string,
    boolean: (value: boolean): string =>
      String(value).replace(/^./, (first) => (isPython ? first.toUpperCase() : first)),
    pair: (key: string, value: string): string => keyQuote + key + assign + value,
    object(fields: NonNullable<Message['protocol']>): string {
      const body = fields.map(([key, value]) => `${quotesKeys ? string(key) : key}: ${value}`).join(', ');
      return quotesKeys ? `{${body}}` : `{ ${body} }`;
    },
  };
}

/** An argument's value; a shorthand such as `{ content }` is its own. */
export function sourceOf(doc: Document, call: Call, ...keys: string[]): string | undefined {
  const arg = keys.map((key) => argumentOf(call, key)).find(Boolean);
  return arg && textOf(doc, arg.value ?? arg);
}

/** Writes `to` and `message` into the first places that the `old` arguments held, and takes out the rest of those. */
export function rewriteMessage(
  doc: Document,
  call: Call,
  old: readonly Argument[],
  message: Message,
  isSafe: boolean,
  ...more: Edit[]
): Fix {
  const style = styleOf(doc, call);
  const isFlat = call.dialect === 'block' || call.dialect === 'bullets';
  const isPlainValue = (arg: Argument): boolean =>
    literalOf(doc, call, arg) !== undefined || /^["'`]/.test(textOf(doc, arg.value ?? arg));
  // In a block, a value in free words cannot move inside braces.
  if (!call.closed || (isFlat && message.protocol && !old.every(isPlainValue))) return MANUAL;
  const body = message.protocol ? style.object(message.protocol) : message.text;
  const pairs = [message.to && style.pair('to', message.to), body && style.pair('message', body)].filter(
    (pair) => typeof pair === 'string',
  );
  // A plain message keeps its `recipient` and `content` lines, with the comments that they have.
  const slots =
    message.protocol || old.length <= pairs.length
      ? old
      : old.filter((arg) => arg.key !== 'type' && arg.key !== 'operation');
  if (slots.length < pairs.length && isFlat) return MANUAL;
  const edits = old.map((arg) => {
    const index = slots.indexOf(arg);
    if (index < 0 || index >= pairs.length) return remove(arg, call.args);
    return replace(arg, index === slots.length - 1 ? pairs.slice(index).join(', ') : (pairs[index] as string));
  });
  const movesComment = old.some((arg) => commentEndAfter(doc, arg) && (message.protocol || !slots.includes(arg)));
  return movesComment ? MANUAL : safeIf(isSafe, ...more, ...edits);
}
