import { RETIRED_MODELS } from '../../src/catalogue/models.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import { textAfter } from '../../src/model/lines.js';
import { scalarOf } from '../../src/syntax/frontmatter.js';
import { keyOf, propertiesOf, stringRange } from '../../src/syntax/json.js';
import { claudeOptions } from '../shared/command-line.js';
import {
  type Document,
  type Hit,
  hit,
  MANUAL,
  type Range,
  replace,
  review,
  type Transform,
  tailOf,
  textOf,
} from '../shared/kit.js';
import { settingAt } from '../shared/settings.js';

const OLD_FAMILIES = ['claude-2.', 'claude-3-', 'claude-sonnet-4', 'claude-opus-4'];

/** Other providers keep their own retirement dates. */
const OTHER_PROVIDER = /CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY)/;

function retiredHit(doc: Document, field: Range, takesAlias: boolean): Hit[] {
  const [, id = '', context = ''] = /^(.*?)(\[1m\])?$/s.exec(textOf(doc, field)) ?? [];
  const model = RETIRED_MODELS.find(({ ids }) => ids.test(id));
  if (!model) return [];
  const isRemapped = id.startsWith('claude-opus-4');
  const effect = isRemapped ? 'Claude Code runs the current Opus in its place' : 'requests for it fail';
  const remedy = takesAlias
    ? `"${model.alias}" follows the current model, whose price and behaviour differ.`
    : 'Name a current model.';
  return [
    hit(
      field,
      isRemapped ? 'stale' : 'error',
      `${id} was retired on ${model.retired}, so ${effect}. ${remedy}`,
      takesAlias ? review(replace(field, model.alias + context)) : MANUAL,
    ),
  ];
}

function settingsHits(doc: Document): Hit[] {
  const pinned = propertiesOf(settingAt(doc, 'env'))
    .map(keyOf)
    .filter((name) => /^ANTHROPIC_(?:DEFAULT_\w+|SMALL_FAST)_MODEL$/.test(name));
  const paths = [
    ['model'],
    ...['ANTHROPIC_MODEL', VARIABLES.subagentModel.name, ...pinned].map((name) => ['env', name]),
  ];
  return paths.flatMap((path) => {
    const value = settingAt(doc, ...path);
    return value?.type === 'string' ? retiredHit(doc, stringRange(value), !pinned.includes(path[1] ?? '')) : [];
  });
}

export const retiredModels: Transform = {
  id: 'retired-models',
  title: 'Retired model ids',
  explanation: `A retired id fails on the Claude API. In Claude Code's own fields (\`model\` in settings and in the frontmatter of agents, skills and commands, \`ANTHROPIC_MODEL\` and \`${VARIABLES.subagentModel.name}\` in settings, \`claude --model\`) it becomes its family's alias, after review, as price and behaviour change. \`ANTHROPIC_DEFAULT_*_MODEL\` takes no alias and is reported. Direct API calls, provider ids and projects set up for Bedrock, Vertex or Foundry are left alone.`,
  example: { before: 'model: claude-3-5-sonnet-20241022', after: 'model: sonnet' },
  triggers: OLD_FAMILIES,
  triggersAnywhere: OLD_FAMILIES,
  find(doc, { project }) {
    const field = doc.role === 'live' ? scalarOf(doc, 'model') : undefined;
    const options = claudeOptions(doc, '--model').flatMap((option) => {
      const value = /^[ =]["']?([\w.[\]-]+)/.exec(textAfter(doc, option.end));
      return value ? [tailOf(value, value[1] as string, option.end)] : [];
    });
    const hits = [
      ...settingsHits(doc),
      ...[...(field ? [field] : []), ...options].flatMap((range) => retiredHit(doc, range, true)),
    ];
    const usesOtherProvider = (other: Document): boolean =>
      other.kind !== 'markdown' && OTHER_PROVIDER.test(other.text);
    return hits.length > 0 && [doc, ...project.settingsFor(doc)].some(usesOtherProvider) ? [] : hits;
  },
};
