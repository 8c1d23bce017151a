import { anyWordOf, wordsOf } from '../../src/prose/language.js';
import { argumentOf, callAround, callsOf, literalOf, literalText } from '../../src/syntax/calls.js';
import { modeOf, modesOf } from '../common/agents.js';
import { spawnsOf } from '../common/calls.js';
import {
  type Context,
  type Document,
  type Draft,
  found,
  matchesOf,
  oncePer,
  oncePerText,
  type Range,
  replace,
  review,
  type Transform,
  textOf,
} from '../common/kit.js';
import { isOrdered, isRuledOut, phrasesOf, sentenceTextOf } from '../common/orders.js';
import { ownerOf } from '../common/set-up.js';
import { TEAM_FACTS } from '../common/team-facts.js';

/** "Report to `chief`", "`chief` に報告する". It counts in a sentence that names SendMessage. */
const ADDRESSED =
  /(?<=[`"])(?:(?<=(?:\bto:?|\bal?|给|向) ?[`"]{1,2})[\w-]+(?=[`"])|[\w-]+(?=[`"] ?(?:に|へ|宛|에게)))/g;
/** "name: x", "named `x`", "as `x`", "名前は x". */
const NAMED =
  /(?:\bname[ds]?|\bas|called|llamad\w+|nombre|名前|이름|名为|名称)[^\n\w]{1,8}([\w-]+)|([\w-]+)\W{0,3}(?:という名|として|이름|(?:이?라는))/g;

/** The old shapes are send-message's, as are "lead" and "all". */
function recipientsIn(doc: Document): Range[] {
  const inCalls = callsOf(doc)
    .filter((call) => call.tool === 'SendMessage' && !argumentOf(call, 'type') && !argumentOf(call, 'content'))
    .flatMap((call) => literalOf(doc, call, argumentOf(call, 'to')) ?? [])
    .filter(({ text }) => /^(?!(?:team-)?lead$|main$|all$)[\w-]+$/i.test(text));
  const inSentences = phrasesOf(doc, ADDRESSED, /SendMessage/).filter(
    (phrase) =>
      !callAround(doc, phrase.start) &&
      sentenceTextOf(phrase).includes('SendMessage') &&
      isOrdered(phrase) &&
      !isRuledOut(phrase),
  );
  return [...inCalls, ...inSentences.filter((phrase) => !/^(?:team-lead|main)$/.test(textOf(doc, phrase)))];
}

/** The files of a plugin or project. An agent may be spawned from any of them. */
const filesOf = oncePer((context: Context) =>
  oncePerText((owner) =>
    [...new Set(context.project.workflows().flatMap(({ files }) => files))].filter(
      (doc) => doc.kind === 'markdown' && ownerOf(doc, context) === owner,
    ),
  ),
);

const namesIn = oncePer((files: Document[]): string[] => [
  ...new Set(
    files.flatMap(({ text }) =>
      matchesOf(NAMED, text.replace(/^---[\s\S]*?\n---/, '')).map((match) =>
        (match[1] ?? match[2] ?? '').toLowerCase(),
      ),
    ),
  ),
]);

function isLead(doc: Document, name: string, files: Document[], context: Context): boolean {
  const agent = context.project.agentFor(doc, name);
  if (agent && modesOf(agent, context).has('main')) return true;
  if (agent) return modesOf(agent, context).size === 0 && spawnsOf(agent).some((call) => modeOf(call) === 'teammate');
  if (wordsOf('LEADER').includes(name.toLowerCase())) return true;
  const calledLead = new RegExp(`\\b${name}\\b[^.\\n]{0,40}(?:${anyWordOf('LEADS').source})`, 'i');
  return files.some(({ text }) => calledLead.test(text));
}

/** The names that the spawns of an agent type give, where all are written out. */
function namesOfType(type: string, files: Document[]): string[] {
  const names = files.flatMap((doc) =>
    (doc.text.includes(type) ? spawnsOf(doc) : [])
      .filter((call) => literalText(doc, call, 'subagent_type')?.split(':').at(-1) === type)
      .map((call) => literalText(doc, call, 'name') ?? ''),
  );
  return names.every((name) => /^[\w-]+$/.test(name)) ? [...new Set(names)] : [];
}

/** Whom a name that reaches nobody stands for. A name reaches each agent whose name it starts, in any case. */
function meantBy(doc: Document, name: string, context: Context): string[] {
  const files = filesOf(context)(ownerOf(doc, context));
  if (namesIn(files).some((given) => given.startsWith(name.toLowerCase()))) return [];
  if (isLead(doc, name, files, context)) return ['team-lead'];
  return namesOfType(
    name,
    context.project.workflowsOf(doc).flatMap((workflow) => workflow.files),
  );
}

export const messageRecipient: Transform = {
  id: 'message-recipient',
  title: 'A message goes to a name that no agent has',
  explanation:
    "SendMessage reaches an agent by the `name` of its spawn, and the lead as `team-lead`. It is reported where the recipient is the author's own name for the lead, or an agent type that is spawned under another name. The right name is offered for review.",
  example: {
    before: 'SendMessage(to: "captain", message: "Done")',
    after: 'SendMessage(to: "team-lead", message: "Done")',
  },
  triggers: ['SendMessage'],
  facts: [TEAM_FACTS.messages],
  find(doc, context) {
    const meantFor = oncePerText((name) => meantBy(doc, name, context));
    return (doc.role === 'live' ? recipientsIn(doc) : []).flatMap((to): Draft[] => {
      const name = textOf(doc, to);
      const [meant, ...others] = meantFor(name);
      if (!meant) return [];
      const message = `No spawn is named "${name}", so this message reaches nobody. Write "${[meant, ...others].join('" or "')}".`;
      return [found(to, 'error', message, others.length === 0 ? review(replace(to, meant)) : undefined)];
    });
  },
};
