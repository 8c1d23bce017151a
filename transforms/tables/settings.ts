import type { FormerName } from '../../src/catalogue/history.js';
import { FORMER_SETTINGS, type SettingRecord } from '../../src/catalogue/settings.js';
import {
  addProperty,
  type JsonNode,
  keyOf,
  keyRange,
  propertiesOf,
  removeProperty,
  replaceProperty,
} from '../../src/syntax/json.js';
import {
  type Document,
  type Draft,
  type Fix,
  found,
  MANUAL,
  replace,
  safe,
  safeIf,
  type Transform,
} from '../common/kit.js';
import { settingAt, shownRangeOf } from '../common/settings.js';
import { byRule, describe } from './describe.js';

type FormerSetting = FormerName<SettingRecord>;

const TREATMENT =
  'A key is removed or moved. Where both names are set, the old one goes. Moving a key that was ignored needs review, as it then starts to apply.';

/** The new key is the old one's sibling, or a member of a sibling, as `voice.enabled` is. */
function moved(doc: Document, value: JsonNode, { name, successor = '', alias = false }: FormerSetting): Fix {
  if (settingAt(doc, ...successor.split('.'))) return safe(removeProperty(value));
  const parent = name.slice(0, name.lastIndexOf('.') + 1);
  const [key = '', member] = successor.slice(parent.length).split('.');
  if (!successor.startsWith(parent) || (member && value.children)) return MANUAL;
  if (!member) return safeIf(alias, replace(keyRange(value), key));
  const holder = settingAt(doc, ...`${parent}${key}`.split('.'));
  if (!holder) return safeIf(alias, replaceProperty(doc, value, key, { [member]: value.value }));
  if (holder.type !== 'object') return MANUAL;
  return safeIf(alias, removeProperty(value), addProperty(doc, holder, member, value.value));
}

function findingFor(doc: Document, value: JsonNode, former: FormerSetting): Draft {
  const { name, successor, alias } = former;
  const range = shownRangeOf(value);
  if (!successor)
    return found(range, 'stale', `\`${name}\` has no effect any more. Remove it.`, safe(removeProperty(value)));
  const message = `\`${name}\` is ${alias ? 'deprecated' : 'ignored'}. Use \`${successor}\`.`;
  return found(range, alias ? 'stale' : 'silent', message, moved(doc, value, former));
}

/** A key that is gone may also stand in each of `extraKnownMarketplaces`. */
function valuesOf(doc: Document, { name, successor }: FormerSetting): JsonNode[] {
  const markets = successor ? [] : propertiesOf(settingAt(doc, 'extraKnownMarketplaces'));
  const paths = [name.split('.'), ...markets.map((market) => ['extraKnownMarketplaces', keyOf(market), name])];
  return paths.flatMap((path) => settingAt(doc, ...path) ?? []);
}

function exampleOf(path: string | undefined, { type }: SettingRecord): string {
  const sample = type === 'number' ? '400' : 'true';
  return path?.split('.').reduceRight((value, key) => `{ "${key}": ${value} }`, sample) ?? '{}';
}

export const SETTING_TRANSFORMS = byRule(Object.values(FORMER_SETTINGS)).map((formers): Transform => {
  const [{ name, successor, record }] = formers;
  return {
    ...describe('Settings', formers, TREATMENT),
    example: { before: exampleOf(name, record), after: exampleOf(successor, record) },
    triggers: formers.flatMap((former) => former.name.split('.').slice(-1)),
    find: (doc) =>
      formers.flatMap((former) =>
        valuesOf(doc, former).map((value) => ({ release: former.release, ...findingFor(doc, value, former) })),
      ),
  };
});
