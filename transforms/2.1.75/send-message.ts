import { neighbourText } from '../../src/model/lines.js';
import { anyWordOf } from '../../src/prose/language.js';
import { leadInsOf } from '../../src/prose/lead-in.js';
import { anySays, fits, says, sentencesOfBlock, surroundingsOf } from '../../src/prose/sentence.js';
import { argumentOf, type Call, callAround, callsOf, literalOf, literalText } from '../../src/syntax/calls.js';
import { fenceAt } from '../../src/syntax/outline.js';
import { scriptCallsOf } from '../../src/syntax/script-calls.js';
import { isAgent } from '../common/agents.js';
import { spawnsOf } from '../common/calls.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  oncePer,
  oncePerText,
  replace,
  safe,
  type Transform,
} from '../common/kit.js';
import { type Message, rewriteMessage, sourceOf, styleOf } from '../common/messages.js';
import { foundInProse, mentionsOf } from '../common/prose.js';
import { TEAM_FACTS } from '../common/team-facts.js';

const STAR_REFUSED_SINCE = '2.1.118';
const MESSAGES = {
  shape: 'SendMessage takes `to` and `message` now, so this call fails.',
  unnested: 'With `type` beside `to`, this is sent as plain text and requests nothing. Put `type` inside `message`.',
  fields:
    'SendMessage has no `recipient` and no broadcast any more, so a call written this way fails. Describe `to` and `message`, one call to each teammate.',
  flatType:
    'SendMessage has no `type` of its own any more. Plain text needs none, and a shutdown request has it inside `message`.',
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

/** The names that the project's spawns give. */
const spawnedNames = oncePer(
  ({ project }: Context): Set<string | undefined> =>
    new Set(
      project.documents
        .filter((doc) => doc.kind === 'markdown' && /\bname\b.{0,4}[:=]/.test(doc.text) && /Agent|Task/.test(doc.text))
        .flatMap((doc) => spawnsOf(doc).map((call) => literalText(doc, call, 'name'))),
    ),
);

/** A written-out name that no spawn gives. */
const isUnspawned = (name: string, context: Context): boolean =>
  !/[{}<>$[\]]|^(?:|team-lead|main)$/.test(name) && !spawnedNames(context).has(name);

/** A name for the lead, such as `captain`: it is a leader's title, or the text calls it the lead. */
const isNickname = oncePer((context: Context) =>
  oncePerText((name): boolean => {
    // No teammate can have such a name.
    if (!/^[\w-]+$/.test(name)) return /[^ -~]| /.test(name);
    const calledLead = new RegExp(`\\b${name}\\b[^.\\n]{0,40}(?:${anyWordOf('LEADS').source})`, 'i');
    return (
      new RegExp(`^(?:${anyWordOf('LEADER').source})$`, 'i').test(name) ||
      context.project.documents.some((doc) => doc.role === 'live' && calledLead.test(doc.text))
    );
  }),
);

/** `name@team` has no dot after the `@`, unlike an e-mail address. */
const TEAM_SUFFIX = /(?<=^[\w{}<>$-]+)@[\w{}<>$-]+$/;

/** The name that reaches whom the author meant. */
function currentName(name: string, context: Context): string {
  const bare = name.replace(TEAM_SUFFIX, '');
  return /^(?:team[ -])?lead$/i.test(bare) && !spawnedNames(context).has(bare) ? 'team-lead' : bare;
}

const recipientOf = (doc: Document, call: Call) =>
  literalOf(doc, call, RECIPIENT_KEYS.map((key) => argumentOf(call, key)).find(Boolean));

/** The message that a call in an old shape meant, and whether all of it carries over. Nothing if a part that it needs is missing. */
function meaningOf(
  doc: Document,
  call: Call,
  [type, verdict]: [string, boolean?],
  context: Context,
): { message: Message; isWhole: boolean } | undefined {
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
  if ((!to && !isResponse) || (!isRequest && (id === undefined || approve === undefined))) return undefined;
  const message = { to: to ?? style.string('team-lead'), protocol };
  const hasStranger = call.args.some(
    ({ key }) => key !== undefined && !MOVED_KEYS.test(key) && key !== 'summary' && key !== 'team_name',
  );
  return { message, isWhole: !dropsText && !lacksText && texts <= 1 && !(isRequest && id) && !hasStranger };
}

function oldShapeFinding(doc: Document, call: Call, meaning: [string, boolean?], context: Context): Draft {
  const [type] = meaning;
  const isTeammate = call.tool !== 'SendMessage';
  const cause = isTeammate ? MESSAGES.teammate : MESSAGES.shape;
  if (type === 'broadcast' || /^(?:\*|all)$/.test(recipientOf(doc, call)?.text ?? ''))
    return found(call, 'error', MESSAGES.broadcast);
  const isKnown = /^(?:message|shutdown_request|shutdown_response|plan_approval_response)$/.test(type);
  if (!isKnown || (isTeammate && !call.name))
    return found(call, 'error', `${cause} Send a plain \`message\`, or nest a protocol message in it.`);
  const { message = {}, isWhole = false } = meaningOf(doc, call, meaning, context) ?? {};
  const name = currentName(recipientOf(doc, call)?.text ?? '', context);
  // An agent writes to its peers or to the lead, so a name that no agent has, such as `pm`, may be the lead's.
  const mayBeLead =
    isUnspawned(name, context) && (isNickname(context)(name) || (isAgent(doc) && !context.project.agentFor(doc, name)));
  const old = call.args.filter((arg) => MOVED_KEYS.test(arg.key ?? ''));
  const renaming = isTeammate && call.name ? [replace(call.name, 'SendMessage')] : [];
  const isQuiet = !isTeammate && argumentOf(call, 'to') && argumentOf(call, 'message');
  const text =
    isQuiet && type !== 'message'
      ? MESSAGES.unnested
      : `${cause} Use ${type === 'message' ? '`{to, message}`' : '`{to, message: {type, …}}`'}.${mayBeLead ? ` No spawn is named "${name}": if that is the lead, its name is "team-lead".` : ''}`;
  const impact = !isQuiet ? 'error' : type === 'message' ? 'stale' : 'silent';
  // The `type` of a list of arguments may stand in the sentence above it.
  const isTypedAbove = !call.name && /\btype\W{1,4}\w/.test(neighbourText(doc, call.start, -1));
  if (isTypedAbove || (!message.to && !message.text)) return found(call, impact, text);
  return found(call, impact, text, rewriteMessage(doc, call, old, message, isWhole && !mayBeLead, ...renaming));
}

function recipientFinding(doc: Document, call: Call, context: Context): Draft[] {
  const to = recipientOf(doc, call);
  if (!to) return [];
  if (to.text === '*') return [{ ...found(call, 'error', MESSAGES.broadcast), release: STAR_REFUSED_SINCE }];
  if (to.text === 'all')
    return [
      found(call, 'silent', 'No teammate is named "all", so this reaches nobody. Send one message to each teammate.'),
    ];
  const name = currentName(to.text, context);
  if (name === to.text) return [];
  const [impact, cause] = to.text.includes('@')
    ? (['error', 'A recipient with "@team" is refused'] as const)
    : (['silent', 'No agent is named "lead", so this reaches nobody'] as const);
  return [found(to, impact, `${cause}. Use "${name}".`, safe(replace(to, name)))];
}

function callFindings(doc: Document, call: Call, context: Context): Draft[] {
  if (call.tool.startsWith('Teammate')) {
    const operation = literalText(doc, call, 'operation') ?? '';
    const meaning = OPERATIONS.get(operation);
    if (meaning) return [oldShapeFinding(doc, call, meaning, context)];
    return /^(?:discoverTeams|(?:request|approve|reject)Join)$/.test(operation)
      ? [found(call, 'error', `${MESSAGES.teammate} Agents cannot join a team: the lead spawns each one.`)]
      : [];
  }
  // A message to an e-mail address, or one in an application's code, is some other SendMessage.
  const isForeign =
    /@.*\./.test(recipientOf(doc, call)?.text ?? '') ||
    (doc.kind === 'markdown' &&
      /^(?:csharp|cs|java|go|kotlin|swift|rust|cpp)$/.test(fenceAt(doc, call.start)?.language ?? ''));
  if (call.tool !== 'SendMessage' || isForeign) return [];
  const type = argumentOf(call, 'type');
  const isOld =
    type ??
    argumentOf(call, 'recipient') ??
    (argumentOf(call, 'to') && !argumentOf(call, 'message') && argumentOf(call, 'content'));
  return isOld
    ? [oldShapeFinding(doc, call, [type ? (literalOf(doc, call, type)?.text ?? '') : 'message'], context)]
    : recipientFinding(doc, call, context);
}

const OLD_FIELD =
  /recipient(?:(?<=`.{9})\b|(?<=\b.{9})(?=[:=] ?["'`<{]))|broadcast\b(?<=(?:[`(]|type ").{9})|type(?<=\b.{4})(?=`?[:=] ?`?"?(?:message|broadcast|shutdown_request)\b)/g;

/** Sentences, lists and tables that spell out the old fields. */
function proseFindings(doc: Document, context: Context): Draft[] {
  return mentionsOf(doc, OLD_FIELD).flatMap((mention) => {
    const { passage } = mention.sentence;
    const near = [
      ...surroundingsOf(mention),
      ...leadInsOf(doc, passage),
      ...sentencesOfBlock(doc, passage.block?.heading),
    ];
    const isBroadcast = /^(?:type\W+)?broadcast/.test(doc.text.slice(mention.start, mention.start + 20));
    const isFlatType = doc.text[mention.start] === 't' && !isBroadcast;
    const isOfMessages = isFlatType
      ? fits(mention, "SendMessage (!message !'.' $any)* $it") && !says(mention.sentence, 'RECEIVES')
      : anySays(near, 'SendMessage|summary|request_id|shutdown_request') ||
        (isBroadcast && doc.text[mention.start - 1] === '`');
    if (callAround(doc, mention.start) || !isOfMessages || anySays(near, 'PAYLOAD') || fits(mention, 'NOT $any* $it'))
      return [];
    return [
      foundInProse(mention, context, isFlatType ? 'stale' : 'error', isFlatType ? MESSAGES.flatType : MESSAGES.fields),
    ];
  });
}

export const sendMessage: Transform = {
  id: 'send-message',
  release: '2.1.75',
  lastRelease: STAR_REFUSED_SINCE,
  title: 'SendMessage takes `{to, message}`',
  explanation: `The flat \`{type, recipient, content}\` shape fails, as do the messaging operations of the older \`Teammate\` tool. \`recipient\` becomes \`to\`; \`content\` becomes \`message\`, or its \`reason\` or \`feedback\`; the \`type\`, \`request_id\` and \`approve\` of a protocol message move inside \`message\`. \`name@team\` loses its suffix, and \`lead\` becomes \`team-lead\` unless a spawn is named \`lead\`. Another name for the lead, such as \`captain\`, needs review, as a message to it would reach nobody. So does, in an agent, a name that no spawn or agent has.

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
    ...proseFindings(doc, context),
  ],
};
