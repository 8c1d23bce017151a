import { lineAround } from '../../src/model/lines.js';
import { anyWordOf } from '../../src/prose/language.js';
import { argumentOf, type Call, callAround, callsOf, literalOf, literalText } from '../../src/syntax/calls.js';
import { isNickname } from '../2.1.75/send-message/recipients.js';
import { modeOf, modesOf } from '../common/agents.js';
import { spawnsOf } from '../common/calls.js';
import type { Context, Document, Range, Transform } from '../common/kit.js';
import { found, matchesOf, oncePer, oncePerText, replace, review, textOf } from '../common/kit.js';
import { isOrdered, isRuledOut, phrasesOf } from '../common/orders.js';
import { ownerOf } from '../common/set-up.js';
import { TEAM_FACTS } from '../common/team-facts.js';

/** "Report to `chief`", "`chief` に報告する". It counts in a sentence that sends a message. */
const ADDRESSED =
  /(?<=[`"])(?:(?<=(?:\bto:?|\bal?|给|向) ?[`"]{1,2})[\w-]+(?=[`"])|[\w-]+(?=[`"] ?(?:に|へ|宛|에게)))/g;
/** "name: x", "named `x`", "as `x`", "名前は x". It counts in a line about spawning. */
const NAMED = /(?:\bname[ds]?|\bas(?= `)|called|llamad\w+|nombre|名前|이름|名[为称])[^\n\w]{1,8}([\w-]+)/g;

/** The old shapes are send-message's, as are calls to "lead" and "all". */
function recipientsIn(doc: Document): Range[] {
  const inCalls = callsOf(doc)
    .filter((call) => call.tool === 'SendMessage' && !argumentOf(call, 'type') && !argumentOf(call, 'content'))
    .flatMap((call) => literalOf(doc, call, argumentOf(call, 'to')) ?? [])
    .filter(({ text }) => !/^(?:lead|all)$/i.test(text));
  const inSentences = phrasesOf(doc, ADDRESSED, /SendMessage|[Ss]end a message to/).filter(
    (phrase) => !callAround(doc, phrase.start) && isOrdered(phrase) && !isRuledOut(phrase),
  );
  return [...inCalls, ...inSentences].filter((to) => /^(?!team-lead$|main$)[\w-]+$/i.test(textOf(doc, to)));
}

const namesInWords = (doc: Document) =>
  matchesOf(NAMED, doc.text)
    .filter(
      ({ index }) => anyWordOf('SPAWN').test(lineAround(doc, index)) || /Agent|teammate/.test(lineAround(doc, index)),
    )
    .map((match) => match[1]);

/** The names given anywhere in a plugin or project, one to a line. */
const namesIn = oncePer((context: Context) =>
  oncePerText((owner): string => {
    const names = context.project
      .liveFiles()
      .filter((doc) => doc.kind === 'markdown' && ownerOf(doc, context) === owner)
      .flatMap((doc) => [...namesInWords(doc), ...spawnsOf(doc).map((call) => literalText(doc, call, 'name'))]);
    return `\n${names.join('\n').toLowerCase()}`;
  }),
);

const bareTypeOf = (doc: Document, call: Call): string | undefined =>
  literalText(doc, call, 'subagent_type')?.split(':').at(-1);

const spawnedTypes = oncePer(
  ({ project }: Context) =>
    new Set(project.everything().flatMap((doc) => spawnsOf(doc).map((call) => bareTypeOf(doc, call)))),
);

function isLead(doc: Document, name: string, context: Context): boolean {
  const agent = context.project.agentFor(doc, name);
  if (!agent) return name === 'lead' || isNickname(context)(name);
  const modes = modesOf(agent, context);
  return modes.has('main') || (modes.size === 0 && spawnsOf(agent).some((call) => modeOf(call) === 'teammate'));
}

/** Whom a name that reaches nobody stands for. A name reaches each agent whose name it starts, in any case. */
function meantBy(doc: Document, name: string, context: Context): string[] {
  const isOfLead = isLead(doc, name, context);
  if (!isOfLead && !spawnedTypes(context).has(name)) return [];
  if (namesIn(context)(ownerOf(doc, context)).includes(`\n${name.toLowerCase()}`)) return [];
  if (isOfLead) return ['team-lead'];
  const files = new Set(context.project.workflowsOf(doc).flatMap((workflow) => workflow.files));
  const names = [...files].flatMap((file) =>
    spawnsOf(file)
      .filter((call) => bareTypeOf(file, call) === name)
      .map((call) => literalText(file, call, 'name') ?? ''),
  );
  return names.every((given) => /^[\w-]+$/.test(given)) ? [...new Set(names)] : [];
}

export const messageRecipient: Transform = {
  id: 'message-recipient',
  title: 'A message goes to a name that no agent has',
  explanation:
    "It is reported where the recipient is the author's own name for the lead, or an agent type that is spawned under another name. In a call, the right name is offered for review.",
  example: {
    before: 'SendMessage(to: "captain", message: "Done")',
    after: 'SendMessage(to: "team-lead", message: "Done")',
  },
  triggers: ['SendMessage'],
  facts: [TEAM_FACTS.messages],
  find(doc, context) {
    const meantFor = oncePerText((name) => meantBy(doc, name, context));
    return (doc.role === 'live' ? recipientsIn(doc) : []).flatMap((to) => {
      const name = textOf(doc, to);
      const [meant, ...others] = meantFor(name);
      if (!meant) return [];
      const message = `No spawn is named "${name}", so this message reaches nobody. Write "${[meant, ...others].join('" or "')}".`;
      // A sentence may say more about the name.
      const isOffered = others.length === 0 && callAround(doc, to.start);
      return [found(to, 'error', message, isOffered ? review(replace(to, meant)) : undefined)];
    });
  },
};
