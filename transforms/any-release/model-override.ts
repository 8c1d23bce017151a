import { COSTLY_MODELS, MODEL_ALIASES, modelFamily } from '../../src/catalogue/models.js';
import { BUILT_IN_AGENTS } from '../../src/catalogue/tools.js';
import type { Argument } from '../../src/syntax/arguments.js';
import { type Call, literalOf, literalText } from '../../src/syntax/calls.js';
import { scalarOf } from '../../src/syntax/frontmatter.js';
import { definitionOf, dropArgument, SPAWN, spawnsWith } from '../shared/calls.js';
import {
  type Context,
  type Document,
  type Hit,
  hit,
  type Impact,
  MANUAL,
  replace,
  safe,
  type Transform,
  textOf,
} from '../shared/kit.js';

/** `cheap`: a deliberate choice that is only counted. */
function judge(doc: Document, call: Call, arg: Argument, context: Context): Hit | 'cheap' | undefined {
  const bare = arg.value && { text: textOf(doc, arg.value), ...arg.value };
  const model = literalOf(doc, call, arg) ?? (bare && MODEL_ALIASES.includes(bare.text) ? bare : undefined);
  const family = modelFamily(model?.text ?? '');
  if (!model || (!family && model.text !== 'inherit')) return undefined;

  const definition = definitionOf(doc, call, context);
  const defined = definition && scalarOf(definition, 'model')?.text;
  const ownModel = defined && defined !== 'inherit' ? defined : undefined;
  const isRefused = model.text !== family;
  const refusal = `A spawn takes only ${MODEL_ALIASES.join(', ')} as its model, so this call fails.`;
  const drop = (impact: Impact, message: string, isSafe: boolean): Hit =>
    hit(arg, impact, message, dropArgument(doc, call, arg, isSafe || context.stripModels));

  if (family && modelFamily(ownModel ?? '') === family) {
    return drop(
      isRefused ? 'error' : 'stale',
      `${isRefused ? refusal : 'The agent definition already chooses this model.'} Remove it from the call, so that the definition decides.`,
      true,
    );
  }
  if (!family)
    return drop(
      'error',
      `${refusal} Remove it${ownModel ? `; the definition's ${ownModel} then applies` : ''}.`,
      !ownModel,
    );
  if (isRefused && !context.stripModels)
    return hit(arg, 'error', `${refusal} Use "${family}".`, call.closed ? safe(replace(model, family)) : MANUAL);

  const impact = isRefused ? 'error' : 'stale';
  const type = literalText(doc, call, 'subagent_type') ?? '';
  if (ownModel)
    return drop(
      impact,
      `This call overrides the model of ${type}'s definition. Removing it means ${family} → ${ownModel}.`,
      false,
    );
  if (definition || (/^[\w:-]+$/.test(type) && !BUILT_IN_AGENTS.includes(type))) {
    const cause = definition ? `The definition of ${type} names no model` : `No definition of ${type} was found`;
    return drop(
      impact,
      `${cause}, and this call picks ${family}. Removing it means ${family} → ${definition ? "the lead's model" : 'what the definition says'}; \`model: ${family}\` in the definition would keep it.`,
      false,
    );
  }
  if (!COSTLY_MODELS.includes(family) && !context.stripModels) return 'cheap';
  return drop(
    impact,
    `This call runs its agent on ${family}, whatever the session uses. Removing it means ${family} → the lead's model.`,
    false,
  );
}

const verdictsIn = (doc: Document, context: Context) =>
  spawnsWith(doc, 'model').map(({ call, arg }) => judge(doc, call, arg, context));

export const modelOverride: Transform = {
  id: 'model-override',
  title: '`model` on a spawn overrides the agent definition',
  explanation: `\`model\` on a call is valid and wins over the definition, which is how workers end up on a costly model by accident. A deliberate choice can stay.

The first row that fits applies:

| Case | Fix |
| --- | --- |
| A variable or placeholder | none |
| The same family as the definition | removed: safe |
| A full id or \`opus[1m]\`, which fail the call | its alias: safe |
| \`inherit\`, which fails too | removed: safe, or review if the definition names a model |
| A custom type whose definition names another model or none, or is not found | removed: review |
| A built-in type or none, on \`opus\` or \`fable\` | removed: review |
| A built-in type or none, on a cheaper model | counted in the totals |

\`--strip-models\` makes the removal of every literal model safe. An agent's own \`model:\` is not an override.`,
  example: {
    before: 'Agent(subagent_type: "tester", model: "opus", prompt: "Write a failing test")',
    after: 'Agent(subagent_type: "tester", prompt: "Write a failing test")',
  },
  triggers: SPAWN,
  find: (doc, context) => verdictsIn(doc, context).filter((verdict) => typeof verdict === 'object'),
  remarks(context) {
    const documents = context.project.documents.filter((doc) => doc.role === 'live' && doc.text.includes('model'));
    const count = documents.flatMap((doc) => verdictsIn(doc, context)).filter((verdict) => verdict === 'cheap').length;
    return count === 0
      ? []
      : [
          `${count} ${count === 1 ? 'spawn picks' : 'spawns pick'} a cheaper model for a built-in agent, which still works; --strip-models removes these too.`,
        ];
  },
};
