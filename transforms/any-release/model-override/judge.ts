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
  const message = "This overrides the agent's model, and only definitions choose models here. Remove it.";
  return found(override, isRefused ? 'error' : 'silent', message, fix);
}

/** A full id, `opus[1m]` or `inherit`. `ownModel` is the definition's. */
function refused(override: Override, family: string | undefined, ownModel: string | undefined): Draft {
  if (family && modelFamily(ownModel ?? '') !== family)
    return found(override, 'error', `${REFUSAL} Use "${family}".`, override.respell?.(family));
  const effect = ownModel ? `; the definition's ${ownModel} then applies` : '';
  return found(override, 'error', `${REFUSAL} Remove it${effect}.`, override.drop(family !== undefined || !ownModel));
}

const isCustom = (type: string): boolean => /^[\w:-]+$/.test(type) && !BUILT_IN_AGENTS.includes(type);

const ownModelOf = (definition: Document | undefined): string | undefined =>
  definition && (scalarOf(definition, 'model')?.text.replace(/^inherit$/, '') || undefined);

function effectOfRemoval(type: string, family: string, definition: Document | undefined): string {
  const ownModel = ownModelOf(definition);
  if (ownModel)
    return `This overrides the model in the definition of ${type}. Removing it means ${family} → ${ownModel}.`;
  const keeping = `\`model: ${family}\` in the definition would keep it`;
  if (definition)
    return `The definition of ${type} names no model, and this spawn picks ${family}. Removing it means ${family} → the lead's model; ${keeping}.`;
  if (isCustom(type))
    return `No definition of ${type} was found, and this spawn picks ${family}. Removing it means ${family} → what the definition says; ${keeping}.`;
  return `This spawn runs on ${family}, whatever the session uses. Removing it means ${family} → the lead's model.`;
}

function valid(doc: Document, override: Override, family: string, definition: Document | undefined): Verdict {
  const { type = '' } = override;
  if (modelFamily(ownModelOf(definition) ?? '') === family) {
    const message =
      'The agent definition already chooses this model. Remove it from the spawn, so that the definition decides.';
    return found(override, 'stale', message, demandsModel(doc) ? undefined : override.drop(true));
  }
  const isCheap = !COSTLY_MODELS.includes(family);
  if (isCheap && !definition && !isCustom(type)) return 'cheap';
  const inherits = definition !== undefined && scalarOf(definition, 'model')?.text === 'inherit';
  if (override.isAskedFor(family) || demandsModel(doc) || (inherits && isCheap))
    return found(
      override,
      'stale',
      `This spawn runs on ${family}, whatever its definition says. That looks intended; --strip-models removes it.`,
    );
  return found(override, 'stale', effectOfRemoval(type, family, definition), override.drop(false));
}

export function judge(doc: Document, override: Override, context: Context): Verdict {
  const { model = '', type = '' } = override;
  const family = modelFamily(model);
  const isValid = model === family;
  const isLiteral = family !== undefined || model === 'inherit';
  const hook = isValid ? hookReading('model', context) : undefined;
  if (context.stripModels) {
    if (!hook) return stripped(override, isLiteral && !isValid, isLiteral);
    return found(
      override,
      'silent',
      `Only definitions choose models here, but ${hook.path} reads \`model\` from the call. Change that hook first.`,
    );
  }
  if (hook || !isLiteral) return undefined;
  const definition = context.project.agentFor(doc, type);
  return isValid ? valid(doc, override, model, definition) : refused(override, family, ownModelOf(definition));
}
