import { lineIndexAt, lineText, neighbourLine } from '../../../src/model/lines.js';
import { argumentOf, type Call } from '../../../src/syntax/calls.js';
import { FENCE_LINE } from '../../../src/syntax/outline.js';
import { type Context, type Document, type Draft, type Fix, found, MANUAL, replace } from '../../common/kit.js';
import { type Message, rewriteMessage, sourceOf, styleOf } from '../../common/messages.js';
import { currentName, mayBeLead, RECIPIENT_KEYS, recipientOf } from './recipients.js';

export const NO_TEAMMATE_TOOL = 'The Teammate tool no longer exists, so this call fails.';
export const NO_BROADCAST = 'Broadcasts no longer exist, so this call fails. Send one message to each teammate.';
const UNNESTED =
  'With `type` beside `to`, this is sent as plain text and requests nothing. Put `type` inside `message`.';

/** The kind of a message, and the answer that an operation such as `approvePlan` gave by its name. */
export interface Intent {
  readonly type: string;
  readonly approves?: boolean;
}

const TEXT_KEYS = ['message', 'content', 'value', 'reason', 'feedback'];
const MOVED_KEYS = [
  'type',
  'operation',
  'request_id',
  'requestId',
  'approve',
  'approved',
  ...RECIPIENT_KEYS,
  ...TEXT_KEYS,
];

/** `isWhole`: all of the old call carries over. */
type Translation = Message & { readonly isWhole: boolean };

function answerFields(doc: Document, call: Call, { approves }: Intent): { request_id?: string; approve?: string } {
  const approve =
    approves === undefined ? sourceOf(doc, call, 'approve', 'approved') : styleOf(doc, call).boolean(approves);
  return { request_id: sourceOf(doc, call, 'request_id', 'requestId'), approve };
}

/** An approval of a shutdown refuses a reason, and a refusal needs one. */
function shutdownAnswer(approve: string, text: string | undefined): { reason?: string; isWhole: boolean } {
  if (/^true$/i.test(approve)) return { isWhole: text === undefined };
  return { reason: text, isWhole: text !== undefined && /^false$/i.test(approve) };
}

/** Nothing if a part that the message needs is missing. */
function protocolMessage(doc: Document, call: Call, intent: Intent, { to, text }: Message): Translation | undefined {
  const { string } = styleOf(doc, call);
  const { request_id, approve } = answerFields(doc, call, intent);
  const protocolOf = (fields: Record<string, string | undefined>) =>
    Object.entries({ type: string(intent.type), ...fields }).filter(
      (field): field is [string, string] => field[1] !== undefined,
    );
  if (intent.type === 'shutdown_request')
    return to ? { to, protocol: protocolOf({ approve, reason: text }), isWhole: !request_id } : undefined;
  if (request_id === undefined || approve === undefined) return undefined;
  if (intent.type === 'plan_approval_response')
    return to ? { to, protocol: protocolOf({ request_id, approve, feedback: text }), isWhole: true } : undefined;
  const { reason, isWhole } = shutdownAnswer(approve, text);
  return { to: to ?? string('team-lead'), protocol: protocolOf({ request_id, approve, reason }), isWhole };
}

function textAbove(doc: Document, { start }: Call): string {
  const line = neighbourLine(doc, lineIndexAt(doc, start), -1) ?? -1;
  return lineText(doc, FENCE_LINE.test(lineText(doc, line)) ? (neighbourLine(doc, line, -1) ?? -1) : line);
}

function oldShapeFix(doc: Document, call: Call, intent: Intent, context: Context): Fix {
  const name = recipientOf(doc, call)?.text ?? '';
  const given = sourceOf(doc, call, ...RECIPIENT_KEYS);
  const plain = { to: given?.replace(name, () => currentName(name, context)), text: sourceOf(doc, call, ...TEXT_KEYS) };
  const isPlain = intent.type === 'message';
  const message = isPlain ? { ...plain, isWhole: given !== undefined } : protocolMessage(doc, call, intent, plain);
  // The `type` of a list of arguments may stand in the sentence above it.
  const isTypedAbove = !call.name && /\btype\W{1,4}\w/.test(textAbove(doc, call));
  // A message to a name that nobody has would fail quietly in the new shape.
  if (mayBeLead(doc, currentName(name, context), context)) return MANUAL;
  if (!message || isTypedAbove || (!message.to && !message.text)) return MANUAL;
  const keys = call.args.flatMap(({ key }) => key ?? []);
  const hasOneText = keys.filter((key) => TEXT_KEYS.includes(key)).length <= 1;
  const knowsKeys = isPlain || keys.every((key) => [...MOVED_KEYS, 'summary', 'team_name'].includes(key));
  const isSafe = message.isWhole && hasOneText && knowsKeys;
  const old = call.args.filter(({ key = '' }) => MOVED_KEYS.includes(key));
  const renaming = call.name && call.tool !== 'SendMessage' ? [replace(call.name, 'SendMessage')] : [];
  return rewriteMessage(doc, call, old, message, isSafe, ...renaming);
}

export function oldShapeFinding(doc: Document, call: Call, intent: Intent, context: Context): Draft {
  const isTeammateTool = call.tool !== 'SendMessage';
  const cause = isTeammateTool ? NO_TEAMMATE_TOOL : 'SendMessage takes `to` and `message` now, so this call fails.';
  const name = currentName(recipientOf(doc, call)?.text ?? '', context);
  if (intent.type === 'broadcast' || name === '*' || name === 'all') return found(call, 'error', NO_BROADCAST);
  const isKnown = /^(?:message|shutdown_request|shutdown_response|plan_approval_response)$/.test(intent.type);
  if (!isKnown || (isTeammateTool && !call.name))
    return found(call, 'error', `${cause} Send a plain \`message\`, or nest a protocol message in it.`);
  const fix = oldShapeFix(doc, call, intent, context);
  const isPlain = intent.type === 'message';
  if (!isTeammateTool && argumentOf(call, 'to') && argumentOf(call, 'message'))
    return isPlain
      ? found(call, 'stale', 'SendMessage ignores `type`. Remove it.', fix)
      : found(call, 'silent', UNNESTED, fix);
  const form = isPlain ? '{to, message}' : '{to, message: {type, …}}';
  const warning = mayBeLead(doc, name, context)
    ? ` No spawn is named "${name}": if that is the lead, its name is "team-lead".`
    : '';
  return found(call, 'error', `${cause} Use \`${form}\`.${warning}`, fix);
}
