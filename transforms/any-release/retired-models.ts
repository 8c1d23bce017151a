import { RETIRED_MODELS } from '../../src/catalogue/models.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import { assignmentsOf } from '../../src/syntax/assignments.js';
import { optionsNamed } from '../../src/syntax/command-line.js';
import { scalarOf } from '../../src/syntax/frontmatter.js';
import { stringRange } from '../../src/syntax/json.js';
import { sdkOptionsOf } from '../../src/syntax/sdk.js';
import {
  type Document,
  type Draft,
  found,
  type Range,
  replace,
  review,
  type Transform,
  textOf,
} from '../common/kit.js';
import { settingAt } from '../common/settings.js';

const OLD_FAMILIES = ['claude-2.', 'claude-3-', 'claude-sonnet-4', 'claude-opus-4'];

/** Other providers keep their own retirement dates. */
const OTHER_PROVIDER = /CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY)|use_(?:bedrock|vertex|foundry)/;

function retiredFinding(doc: Document, field: Range, takesAlias: boolean): Draft[] {
  const [, id = '', context = ''] = /^(.*?)(\[1m\])?$/s.exec(textOf(doc, field)) ?? [];
  const model = RETIRED_MODELS.find(({ ids }) => ids.test(id));
  if (!model) return [];
  const { isRemapped, isAnnounced } = model;
  const effect = isRemapped ? 'Claude Code runs the current Opus in its place' : 'requests for it fail';
  const remedy = takesAlias
    ? `"${model.alias}" follows the current model, whose price and behaviour differ.`
    : 'Name a current model.';
  const cause = isAnnounced ? `is served only until ${model.retired}` : `was retired on ${model.retired}, so ${effect}`;
  const fix = takesAlias ? review(replace(field, model.alias + context)) : undefined;
  return [found(field, isRemapped || isAnnounced ? 'stale' : 'error', `${id} ${cause}. ${remedy}`, fix)];
}

/** Each place where a model reaches Claude Code, and whether it takes an alias. */
function fieldsOf(doc: Document): [Range, boolean][] {
  const setting = settingAt(doc, 'model');
  const named = [
    doc.role === 'live' ? scalarOf(doc, 'model') : undefined,
    setting?.type === 'string' && doc.role !== 'other' ? stringRange(setting) : undefined,
    ...optionsNamed(doc, '--model', '--fallback-model').map(({ values }) => values[0]),
    ...sdkOptionsOf(doc).options.map(({ key, text }) => (/^(?:model|fallbackModel)$/.test(key) ? text : undefined)),
  ];
  // An application may use ANTHROPIC_MODEL for its own calls to the API.
  const isForClaudeCode = doc.role !== 'other' || /\bclaude -|claude-code/.test(doc.text);
  const variables = isForClaudeCode && /_MODEL\b/.test(doc.text) ? assignmentsOf(doc) : [];
  return [
    ...named.flatMap((range): [Range, boolean][] => (range ? [[range, true]] : [])),
    ...variables.flatMap(({ name, value }): [Range, boolean][] => {
      if (name === 'ANTHROPIC_MODEL' || name === VARIABLES.subagentModel.name) return [[value, true]];
      return /^ANTHROPIC_(?:DEFAULT_\w+|SMALL_FAST)_MODEL$/.test(name) ? [[value, false]] : [];
    }),
  ];
}

export const retiredModels: Transform = {
  id: 'retired-models',
  title: 'Retired model ids',
  explanation:
    "A retired id fails on the Claude API. Where it reaches Claude Code (frontmatter, settings, variables, options or the Agent SDK), it becomes its family's alias after review, as price and behaviour change. Direct API calls and projects on Bedrock, Vertex or Foundry are left alone.",
  example: { before: 'model: claude-3-5-sonnet-20241022', after: 'model: sonnet' },
  triggers: [],
  triggersAnywhere: OLD_FAMILIES,
  find(doc, { project }) {
    const drafts = fieldsOf(doc).flatMap(([range, takesAlias]) => retiredFinding(doc, range, takesAlias));
    const usesOtherProvider = (other: Document): boolean =>
      other.kind !== 'markdown' && OTHER_PROVIDER.test(other.text);
    return drafts.length > 0 && [doc.host ?? doc, ...project.settingsFor(doc)].some(usesOtherProvider) ? [] : drafts;
  },
};
