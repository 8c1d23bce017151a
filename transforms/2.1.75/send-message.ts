import { lineAround } from '../../src/model/lines.js';
import { rangeAt } from '../../src/model/range.js';
import { sentenceAround } from '../../src/prose/sentence.js';
import { isNegated, isSaidGone } from '../../src/prose/stance.js';
import { argumentOf, type Call, callsOf, literalOf, literalText } from '../../src/syntax/calls.js';
import { callsIn, SDK_PACKAGE, spawnsOf } from '../shared/calls.js';
import {
  type Context,
  type Document,
  type Hit,
  hit,
  matchesOf,
  oncePer,
  rangeOf,
  replace,
  safe,
  type Transform,
  textOf,
} from '../shared/kit.js';
import { type Message, rewriteMessage, sourceOf, styleOf } from '../shared/messages.js';

const STAR_REFUSED_SINCE = '2.1.118';
const MESSAGES = {
  shape: 'SendMessage takes `to` and `message` now, so this call fails.',
  unnested: 'With `type` beside `to`, this is sent as plain text and requests nothing. Put `type` inside `message`.',
  teammate: 'The Teammate tool no longer exists, so this call fails.',
  broadcast: 'Broadcasts no longer exist, so this call fails. Send one message to each teammate.',
};

/** The protocol message and the verdict that each operation of the old Teammate tool stood for. */
const OPERATIONS = new Map<string, [type: string, approve?: boolean]>([
  ['write', ['message']],
  ['broadcast', ['broadcast']],
  ['requestShutdown', ['shutdown_request']],
  ['approveShutdown', ['shutdown_response', true]],
  ['rejectShutdown', ['shutdown_response', false]],
  ['approvePlan', ['plan_approval_response', true]],
  ['rejectPlan', ['plan_approval_response', false]],
]);
const MOVED_KEYS =
  /^(?:type|operation|to|recipient|target_agent_id|message|content|value|reason|feedback|request_id|requestId|approved?)$/;
const RECIPIENT_KEYS = ['to', 'recipient', 'target_agent_id'];

const spawnsALead = oncePer(({ project }: Context): boolean =>
  project.documents.some(
    (doc) =>
      /name\W{1,6}lead\b/.test(doc.text) && spawnsOf(doc).some((call) => literalText(doc, call, 'name') === 'lead'),
  ),
);

/** The name that reaches whom the author meant. */
function currentName(name: string, context: Context): string {
  const bare = name.replace(/(?<=.)@\S+$/, '');
  return bare === 'lead' && !spawnsALead(context) ? 'team-lead' : bare;
}

const recipientOf = (doc: Document, call: Call) =>
  literalOf(doc, call, RECIPIENT_KEYS.map((key) => argumentOf(call, key)).find(Boolean));

/** The message that a call in an old shape meant, and whether all of it carries over. */
function meaningOf(
  doc: Document,
  call: Call,
  [type, verdict]: [string, boolean?],
  context: Context,
): { message: Message; isWhole: boolean } {
  const style = styleOf(doc, call);
  const name = recipientOf(doc, call)?.text;
  const given = sourceOf(doc, call, ...RECIPIENT_KEYS);
  const to = name ? given?.replace(name, () => currentName(name, context)) : given;
  const text = sourceOf(doc, call, 'message', 'content', 'value', 'reason', 'feedback');
  const texts = call.args.filter((arg) => /^(?:message|content|value|reason|feedback)$/.test(arg.key ?? '')).length;
  if (type === 'message') return { message: { to, text }, isWhole: to !== undefined && texts <= 1 };

  const approve = verdict === undefined ? sourceOf(doc, call, 'approve', 'approved') : style.boolean(verdict);
  const id = sourceOf(doc, call, 'request_id', 'requestId');
  const isRequest = type === 'shutdown_request';
  const isResponse = type === 'shutdown_response';
  // An approval of a shutdown refuses a reason, and a refusal needs one.
  const dropsText = isResponse && /^true$/i.test(approve ?? '') && text !== undefined;
  const lacksText =
    isResponse && !/^true$/i.test(approve ?? '') && (text === undefined || !/^false$/i.test(approve ?? ''));
  const fields = {
    type: style.string(type),
    request_id: isRequest ? undefined : id,
    approve,
    [type === 'plan_approval_response' ? 'feedback' : 'reason']: dropsText ? undefined : text,
  };
  const protocol = Object.entries(fields).filter((field): field is [string, string] => field[1] !== undefined);
  const message = { to: to ?? style.string(isResponse ? 'team-lead' : '<teammate>'), protocol };
  const hasStranger = call.args.some(
    ({ key }) => key !== undefined && !MOVED_KEYS.test(key) && key !== 'summary' && key !== 'team_name',
  );
  const isComplete = isRequest ? id === undefined : id !== undefined && approve !== undefined;
  return {
    message,
    isWhole: (to !== undefined || isResponse) && !dropsText && !lacksText && texts <= 1 && isComplete && !hasStranger,
  };
}

function oldShapeHit(doc: Document, call: Call, meaning: [string, boolean?], context: Context): Hit {
  const [type] = meaning;
  const isTeammate = call.tool !== 'SendMessage';
  const cause = isTeammate ? MESSAGES.teammate : MESSAGES.shape;
  if (type === 'broadcast' || /^(?:\*|all)$/.test(recipientOf(doc, call)?.text ?? ''))
    return hit(call, 'error', MESSAGES.broadcast);
  const isKnown = /^(?:message|shutdown_request|shutdown_response|plan_approval_response)$/.test(type);
  if (!isKnown || (isTeammate && !call.name))
    return hit(call, 'error', `${cause} Send a plain \`message\`, or nest a protocol message in it.`);
  const { message, isWhole } = meaningOf(doc, call, meaning, context);
  const old = call.args.filter((arg) => MOVED_KEYS.test(arg.key ?? ''));
  const renaming = isTeammate && call.name ? [replace(call.name, 'SendMessage')] : [];
  const isQuiet = !isTeammate && argumentOf(call, 'to') && argumentOf(call, 'message');
  const text =
    isQuiet && type !== 'message'
      ? MESSAGES.unnested
      : `${cause} Use ${message.protocol ? '`{to, message: {type, …}}`' : '`{to, message}`'}.`;
  const impact = !isQuiet ? 'error' : type === 'message' ? 'stale' : 'silent';
  if (!message.to && !message.text) return hit(call, impact, text);
  return hit(call, impact, text, rewriteMessage(doc, call, old, message, isWhole, ...renaming));
}

function recipientHit(doc: Document, call: Call, context: Context): Hit[] {
  const to = recipientOf(doc, call);
  if (!to) return [];
  if (to.text === '*') return [{ ...hit(call, 'error', MESSAGES.broadcast), release: STAR_REFUSED_SINCE }];
  if (to.text === 'all')
    return [
      hit(call, 'silent', 'No teammate is named "all", so this reaches nobody. Send one message to each teammate.'),
    ];
  const name = currentName(to.text, context);
  if (name === to.text) return [];
  const [impact, cause] = to.text.includes('@')
    ? (['error', 'A recipient with "@team" is refused'] as const)
    : (['silent', 'No agent is named "lead", so this reaches nobody'] as const);
  return [hit(to, impact, `${cause}. Use "${name}".`, safe(replace(to, name)))];
}

function callHits(doc: Document, call: Call, context: Context): Hit[] {
  if (call.tool.startsWith('Teammate')) {
    const operation = literalText(doc, call, 'operation') ?? '';
    const meaning = OPERATIONS.get(operation);
    if (meaning) return [oldShapeHit(doc, call, meaning, context)];
    return /^(?:discoverTeams|(?:request|approve|reject)Join)$/.test(operation)
      ? [hit(call, 'error', `${MESSAGES.teammate} Agents cannot join a team: the lead spawns each one.`)]
      : [];
  }
  if (call.tool !== 'SendMessage') return [];
  const type = argumentOf(call, 'type');
  const isOld =
    type ??
    argumentOf(call, 'recipient') ??
    (argumentOf(call, 'to') && !argumentOf(call, 'message') && argumentOf(call, 'content'));
  return isOld
    ? [oldShapeHit(doc, call, [type ? (literalOf(doc, call, type)?.text ?? '') : 'message'], context)]
    : recipientHit(doc, call, context);
}

/** Sentences that spell out the old fields. */
function proseHits(doc: Document): Hit[] {
  const calls = callsOf(doc).filter((call) => call.tool === 'SendMessage' || call.tool === 'Teammate');
  return matchesOf(/`recipient(?::[^`\n]*)?`|\btype`?: ?`?"broadcast"|`broadcast`/g, doc.text)
    .map((match) => rangeOf(match))
    .filter(
      (range) =>
        !rangeAt(calls, range.start) &&
        (textOf(doc, range).includes('broadcast') || /SendMessage/.test(lineAround(doc, range.start))) &&
        !/hook|payload/i.test(lineAround(doc, range.start)),
    )
    .filter((range) => !isSaidGone(doc, range) && !isNegated(sentenceAround(doc, range)))
    .map((range) =>
      hit(
        range,
        'error',
        'SendMessage has no `recipient` and no broadcast any more, so a call written this way fails. Describe `to` and `message`, one call to each teammate.',
      ),
    );
}

export const sendMessage: Transform = {
  id: 'send-message',
  release: '2.1.75',
  lastRelease: STAR_REFUSED_SINCE,
  title: 'SendMessage takes `{to, message}`',
  explanation: `The flat \`{type, recipient, content}\` shape fails, as do the messaging operations of the older \`Teammate\` tool. \`recipient\` becomes \`to\`; \`content\` becomes \`message\`, or its \`reason\` or \`feedback\`; the \`type\`, \`request_id\` and \`approve\` of a protocol message move inside \`message\`. \`name@team\` loses its suffix, and \`lead\` becomes \`team-lead\` unless a spawn is named \`lead\`.

A broadcast is reported, as one message per teammate is the only way. Hook scripts that read \`recipient\` are left alone: hooks still receive it.`,
  example: {
    before: 'SendMessage(type: "shutdown_request", recipient: "lint", content: "Done")',
    after: 'SendMessage(to: "lint", message: { type: "shutdown_request", reason: "Done" })',
  },
  triggers: ['SendMessage', 'Teammate'],
  triggersAnywhere: [SDK_PACKAGE],
  async find(doc, context) {
    const calls = (await callsIn(doc, /SendMessage\(|name: ["']SendMessage/)).flatMap((call) =>
      callHits(doc, call, context),
    );
    return doc.kind === 'markdown' ? [...calls, ...proseHits(doc)] : calls;
  },
};
