import { anyWordOf } from '../../../src/prose/language.js';
import { argumentOf, type Call, literalOf, literalText } from '../../../src/syntax/calls.js';
import { isAgent } from '../../common/agents.js';
import { spawnsOf } from '../../common/calls.js';
import { type Context, type Document, oncePer, oncePerText } from '../../common/kit.js';

export const RECIPIENT_KEYS = ['to', 'recipient', 'target_agent_id'];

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
export const isNickname = oncePer((context: Context) =>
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
export function currentName(name: string, context: Context): string {
  const bare = name.replace(TEAM_SUFFIX, '');
  return /^(?:team[ -])?lead$/i.test(bare) && !spawnedNames(context).has(bare) ? 'team-lead' : bare;
}

export const recipientOf = (doc: Document, call: Call) =>
  literalOf(doc, call, RECIPIENT_KEYS.map((key) => argumentOf(call, key)).find(Boolean));

/** An agent writes to its peers or to the lead, so a name that no agent has, such as `pm`, may be the lead's. */
export const mayBeLead = (doc: Document, name: string, context: Context): boolean =>
  isUnspawned(name, context) && (isNickname(context)(name) || (isAgent(doc) && !context.project.agentFor(doc, name)));
