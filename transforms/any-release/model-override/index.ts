import { MODEL_ALIASES } from '../../../src/catalogue/models.js';
import type { Argument } from '../../../src/syntax/arguments.js';
import { type Call, literalOf, literalText } from '../../../src/syntax/calls.js';
import { dropArgument, SPAWN, spawnsWith } from '../../common/calls.js';
import { readOf } from '../../common/hook-input.js';
import { type Context, type Document, oncePer, replace, safe, type Transform, textOf } from '../../common/kit.js';
import { judge, type Override, type Verdict } from './judge.js';
import { isAskedFor, proseOverrides, SPELLINGS } from './prose.js';

function overrideOf(doc: Document, call: Call, arg: Argument): Override {
  const bare = arg.value && { text: textOf(doc, arg.value), ...arg.value };
  const model = literalOf(doc, call, arg) ?? (bare && MODEL_ALIASES.includes(bare.text) ? bare : undefined);
  return {
    start: arg.start,
    end: arg.end,
    model: model?.text,
    type: literalText(doc, call, 'subagent_type'),
    isAskedFor: (family) => isAskedFor(doc, call, family),
    drop: (isSafe) => dropArgument(doc, call, arg, isSafe),
    respell: model && call.closed ? (alias) => safe(replace(model, alias)) : undefined,
  };
}

/** Without `--strip-models`, only a model that the call refuses fails, and no alias is refused. */
const isForRefusals = ({ failuresOnly, stripModels }: Context): boolean => Boolean(failuresOnly) && !stripModels;

const verdictsOf = oncePer((context: Context) =>
  oncePer((doc: Document): Verdict[] =>
    [
      ...spawnsWith(doc, 'model').map(({ call, arg }) => overrideOf(doc, call, arg)),
      ...(isForRefusals(context) ? [] : proseOverrides(doc, context)),
    ]
      .filter(({ model = '' }) => !isForRefusals(context) || !MODEL_ALIASES.includes(model))
      .map((override) => judge(doc, override, context)),
  ),
);

const counted = oncePer((_: Context) => new Map<string, number>());

export const modelOverride: Transform = {
  id: 'model-override',
  title: '`model` on a spawn overrides the agent definition',
  explanation: `\`model\` on a call is valid and wins over the definition, which is how workers end up on a costly model by accident. A deliberate choice can stay. A model that a sentence, a parameter list or a table column names for a spawn is an override too.

The first row that fits applies:

| Case | Fix |
| --- | --- |
| A variable or placeholder | none |
| The same family as the definition | removed: safe |
| A full id or \`opus[1m]\`, which fail the call | its alias: safe |
| \`inherit\`, which fails too | removed: safe, or review if the definition names a model |
| The text around the call asks for that model, or it is cheaper than an \`inherit\` definition | reported |
| A custom type whose definition names another model or none, or is not found | removed: review |
| A built-in type or none, on \`opus\` or \`fable\` | removed: review |
| A built-in type or none, on a cheaper model | counted in the totals |

\`--strip-models\`, or \`"stripModels": true\` in \`.cc-migrate.json\`, makes the removal of every literal model safe and every other override a finding that fails \`--check\`. While a hook reads \`model\` from the call, or the file says to always pass it, a valid one is not removed. An agent's own \`model:\` is not an override.`,
  example: {
    before: 'Agent(subagent_type: "tester", model: "opus", prompt: "Write a failing test")',
    after: 'Agent(subagent_type: "tester", prompt: "Write a failing test")',
  },
  triggers: [...SPAWN, readOf('model'), ...SPELLINGS],
  facts: [
    "`model` on a spawn overrides the `model:` of the agent's definition. Where a finding says that only definitions choose models, take the model out of the spawn's instructions and leave the rest.",
  ],
  isChoice: true,
  find(doc, context) {
    const verdicts = doc.kind === 'markdown' ? verdictsOf(context)(doc) : [];
    if (doc.role === 'live' && !counted(context).has(doc.file))
      counted(context).set(doc.file, verdicts.filter((verdict) => verdict === 'cheap').length);
    return verdicts.filter((verdict) => typeof verdict === 'object');
  },
  remarks(context) {
    const count = [...counted(context).values()].reduce((sum, more) => sum + more, 0);
    return count === 0
      ? []
      : [
          `${count} ${count === 1 ? 'spawn picks' : 'spawns pick'} a cheaper model for a built-in agent, which still works; --strip-models removes these too.`,
        ];
  },
};
