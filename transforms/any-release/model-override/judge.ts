import { COSTLY_MODELS, MODEL_ALIASES, modelFamily } from '../../../src/catalogue/models.js';
import { BUILT_IN_AGENTS } from '../../../src/catalogue/tools.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { says } from '../../../src/prose/sentence.js';
import { scalarOf } from '../../../src/syntax/frontmatter.js';
import { fenceAt } from '../../../src/syntax/outline.js';
import { hookReading } from '../../common/hook-input.js';
import { type Context, type Document, type Draft, type Fix, found, oncePer, type Range } from '../../common/kit.js';
import { mentionsOf } from '../../common/prose.js';

/** A model that a call, a sentence or a table names for a spawn. */
export interface Override extends Range {
  /** Absent for a variable. */
  readonly model?: string;
  /** The `subagent_type`, where it is known. */
  readonly type?: string;
  /** Whether the text around it asks for that model. */
  isAskedFor(family: string): boolean;
  drop(isSafe: boolean): Fix;
  respell?(alias: string): Fix;
}

/** `cheap`: a deliberate choice that is only counted. */
export type Verdict = Draft | 'cheap' | undefined;

const REFUSAL = `A spawn takes only ${MODEL_ALIASES.join(', ')} as its model, so this call fails.`;

/** "Always pass `model`." */
const demandsModel = oncePer((doc: Document): boolean =>
  mentionsOf(doc, new RegExp(anyWordOf('MODEL').source, 'gi'), ({ index }) => !fenceAt(doc, index)).some(
    ({ sentence }) => says(sentence, 'DEMANDS_MODEL'),
  ),
);

function stripped(override: Override, isRefused: boolean, isLiteral: boolean): Draft {
  const fix = isLiteral ? override.drop(true) : undefined;
  const impact = isRefused ? 'error' : 'silent';
  return found(
    override,
    impact,
    "This overrides the agent's model, and only definitions choose models here. Remove it.",
    fix,
  );
}

export function judge(doc: Document, override: Override, context: Context): Verdict {
  const { project, stripModels } = context;
  const { model, type = '' } = override;
  const family = modelFamily(model ?? '');
  const isLiteral = family !== undefined || model === 'inherit';
  const isRefused = isLiteral && model !== family;
  const hook = isLiteral && !isRefused ? hookReading('model', context) : undefined;
  if (hook && stripModels)
    return found(
      override,
      'silent',
      `Only definitions choose models here, but ${hook.path} reads \`model\` from the call. Change that hook first.`,
    );
  if (hook) return undefined;
  if (stripModels) return stripped(override, isRefused, isLiteral);
  if (!isLiteral) return undefined;

  const definition = project.agentFor(doc, type);
  const defined = definition && scalarOf(definition, 'model')?.text;
  const ownModel = defined && defined !== 'inherit' ? defined : undefined;
  if (family && modelFamily(ownModel ?? '') === family) {
    const message = `${isRefused ? REFUSAL : 'The agent definition already chooses this model.'} Remove it from the spawn, so that the definition decides.`;
    return found(
      override,
      isRefused ? 'error' : 'stale',
      message,
      isRefused || !demandsModel(doc) ? override.drop(true) : undefined,
    );
  }
  if (!family)
    return found(
      override,
      'error',
      `${REFUSAL} Remove it${ownModel ? `; the definition's ${ownModel} then applies` : ''}.`,
      override.drop(!ownModel),
    );
  if (isRefused) return found(override, 'error', `${REFUSAL} Use "${family}".`, override.respell?.(family));

  const isCustom = definition !== undefined || (/^[\w:-]+$/.test(type) && !BUILT_IN_AGENTS.includes(type));
  const isCheap = !COSTLY_MODELS.includes(family);
  if (!isCustom && isCheap) return 'cheap';
  const isDeliberate = override.isAskedFor(family) || demandsModel(doc) || (defined === 'inherit' && isCheap);
  if (isDeliberate)
    return found(
      override,
      'stale',
      `This spawn runs on ${family}, whatever its definition says. That looks intended; --strip-models removes it.`,
    );
  const cause = definition ? `The definition of ${type} names no model` : `No definition of ${type} was found`;
  const message = ownModel
    ? `This overrides the model in the definition of ${type}. Removing it means ${family} → ${ownModel}.`
    : isCustom
      ? `${cause}, and this spawn picks ${family}. Removing it means ${family} → ${definition ? "the lead's model" : 'what the definition says'}; \`model: ${family}\` in the definition would keep it.`
      : `This spawn runs on ${family}, whatever the session uses. Removing it means ${family} → the lead's model.`;
  return found(override, 'stale', message, override.drop(false));
}
