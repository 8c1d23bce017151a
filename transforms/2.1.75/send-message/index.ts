import { leadInsOf } from '../../../src/prose/lead-in.js';
import { anySays, fits, type Mention, says, sentencesOfBlock, surroundingsOf } from '../../../src/prose/sentence.js';
import { argumentOf, type Call, callAround, callsOf, literalText } from '../../../src/syntax/calls.js';
import { blockAfter, fenceAt } from '../../../src/syntax/outline.js';
import { scriptCallsOf } from '../../../src/syntax/script-calls.js';
import { type Context, type Document, type Draft, found, replace, safe, type Transform } from '../../common/kit.js';
import { foundInProse, mentionsOf } from '../../common/prose.js';
import { TEAM_FACTS } from '../../common/team-facts.js';
import { type Intent, NO_BROADCAST, NO_TEAMMATE_TOOL, oldShapeFinding } from './old-shape.js';
import { currentName, recipientOf } from './recipients.js';

const STAR_REFUSED_SINCE = '2.1.118';
const MESSAGES = {
  fields:
    'SendMessage has no `recipient` and no broadcast any more, so a call written this way fails. Describe `to` and `message`, one call to each teammate.',
  flatType:
    'SendMessage has no `type` of its own any more. Plain text needs none, and a shutdown request has it inside `message`.',
};

/** What each operation of the old Teammate tool stood for. */
const OPERATIONS = new Map<string, Intent>([
  ['write', { type: 'message' }],
  ['broadcast', { type: 'broadcast' }],
  ['requestShutdown', { type: 'shutdown_request' }],
  ['approveShutdown', { type: 'shutdown_response', approves: true }],
  ['rejectShutdown', { type: 'shutdown_response', approves: false }],
  ['approvePlan', { type: 'plan_approval_response', approves: true }],
  ['rejectPlan', { type: 'plan_approval_response', approves: false }],
]);

function recipientFinding(doc: Document, call: Call, context: Context): Draft[] {
  const to = recipientOf(doc, call);
  if (!to) return [];
  if (to.text === '*') return [{ ...found(call, 'error', NO_BROADCAST), release: STAR_REFUSED_SINCE }];
  if (to.text === 'all')
    return [
      found(call, 'silent', 'No teammate is named "all", so this reaches nobody. Send one message to each teammate.'),
    ];
  const name = currentName(to.text, context);
  if (name === to.text) return [];
  const fix = safe(replace(to, name));
  if (to.text.includes('@')) return [found(to, 'error', `A recipient with "@team" is refused. Use "${name}".`, fix)];
  return [found(to, 'silent', `No agent is named "lead", so this reaches nobody. Use "${name}".`, fix)];
}

function operationFindings(doc: Document, call: Call, context: Context): Draft[] {
  const operation = literalText(doc, call, 'operation') ?? '';
  const intent = OPERATIONS.get(operation);
  if (intent) return [oldShapeFinding(doc, call, intent, context)];
  const joinsTeam = /^(?:discoverTeams|(?:request|approve|reject)Join)$/.test(operation);
  return joinsTeam
    ? [found(call, 'error', `${NO_TEAMMATE_TOOL} Agents cannot join a team: the lead spawns each one.`)]
    : [];
}

/** A message to an e-mail address, or one in an application's code, is some other SendMessage. */
const isApplications = (doc: Document, call: Call): boolean =>
  /@.*\./.test(recipientOf(doc, call)?.text ?? '') ||
  (doc.kind === 'markdown' &&
    /^(?:csharp|cs|java|go|kotlin|swift|rust|cpp)$/.test(fenceAt(doc, call.start)?.language ?? ''));

function callFindings(doc: Document, call: Call, context: Context): Draft[] {
  if (call.tool.startsWith('Teammate')) return operationFindings(doc, call, context);
  if (call.tool !== 'SendMessage' || isApplications(doc, call)) return [];
  const has = (key: string): boolean => argumentOf(call, key) !== undefined;
  if (has('type')) return [oldShapeFinding(doc, call, { type: literalText(doc, call, 'type') ?? '' }, context)];
  const isOld = has('recipient') || (has('to') && has('content') && !has('message'));
  return isOld ? [oldShapeFinding(doc, call, { type: 'message' }, context)] : recipientFinding(doc, call, context);
}

const OLD_FIELD =
  /recipient(?:(?<=`.{9})\b|(?<=\b.{9})(?=[:=] ?["'`<{]))|broadcast\b(?<=(?:[`(]|type ").{9})|type(?<=\b.{4})(?=`?[:=] ?`?"?(?:message|broadcast|shutdown_request)\b)/g;

/** The sentences around a mention, with the next entries of its list. */
function sentencesNear(doc: Document, mention: Mention) {
  const { passage } = mention.sentence;
  const next = passage.marker && passage.block ? blockAfter(doc, passage.block) : undefined;
  const blocks = [passage.block?.heading, next, next && blockAfter(doc, next)];
  return [
    ...surroundingsOf(mention),
    ...leadInsOf(doc, passage),
    ...blocks.flatMap((block) => sentencesOfBlock(doc, block)),
  ];
}

/** A sentence, list or table that spells out the old fields. */
function fieldFinding(doc: Document, mention: Mention, context: Context): Draft[] {
  const near = sentencesNear(doc, mention);
  if (anySays(near, 'PAYLOAD') || fits(mention, 'NOT $any* $it')) return [];
  const isBroadcast = /^(?:type\W+)?broadcast/.test(doc.text.slice(mention.start, mention.start + 20));
  if (!isBroadcast && doc.text.startsWith('type', mention.start)) {
    const isFlatType = fits(mention, "SendMessage (!message !'.' $any)* $it") && !says(mention.sentence, 'RECEIVES');
    return isFlatType ? [foundInProse(mention, context, 'stale', MESSAGES.flatType)] : [];
  }
  const isOfMessages =
    anySays(near, 'SendMessage|summary|request_id|shutdown_request') ||
    (isBroadcast && doc.text[mention.start - 1] === '`');
  // "Prefer a message to a broadcast" works as written.
  const isAdvice = isBroadcast && says(mention.sentence, 'prefer|sparingly|rarely|expensive|costly|only|NOT');
  return isOfMessages ? [foundInProse(mention, context, isAdvice ? 'stale' : 'error', MESSAGES.fields)] : [];
}

export const sendMessage: Transform = {
  id: 'send-message',
  release: '2.1.75',
  lastRelease: STAR_REFUSED_SINCE,
  title: 'SendMessage takes `{to, message}`',
  explanation: `The flat \`{type, recipient, content}\` shape fails, as do the messaging operations of the older \`Teammate\` tool. \`recipient\` becomes \`to\`; \`content\` becomes \`message\`, or its \`reason\` or \`feedback\`; the \`type\`, \`request_id\` and \`approve\` of a protocol message move inside \`message\`. \`name@team\` loses its suffix, and \`lead\` becomes \`team-lead\` unless a spawn is named \`lead\`. Another name for the lead, such as \`captain\`, is left for \`finish\`, as a message to it would reach nobody. So is, in an agent, a name that no spawn or agent has.

A broadcast is reported, as one message per teammate is the only way. Hook scripts that read \`recipient\` are left alone: hooks still receive it.`,
  example: {
    before: 'SendMessage(type: "shutdown_request", recipient: "lint", content: "Done")',
    after: 'SendMessage(to: "lint", message: { type: "shutdown_request", reason: "Done" })',
  },
  triggers: ['SendMessage', 'Teammate'],
  facts: [TEAM_FACTS.messages, TEAM_FACTS.stopping],
  find: (doc, context) => [
    ...(doc.kind === 'script' && doc.role === 'live' ? scriptCallsOf(doc, 'SendMessage') : callsOf(doc)).flatMap(
      (call) => callFindings(doc, call, context),
    ),
    ...mentionsOf(doc, OLD_FIELD, ({ index }) => !callAround(doc, index)).flatMap((mention) =>
      fieldFinding(doc, mention, context),
    ),
  ],
};
