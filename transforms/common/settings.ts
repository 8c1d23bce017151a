import { SETTINGS, SETTINGS_SCHEMA } from '../../src/catalogue/settings.js';
import { FORMER_VARIABLES, isOn, VARIABLES } from '../../src/catalogue/variables.js';
import type { Description } from '../../src/engine/transform.js';
import {
  type JsonNode,
  type JsonPath,
  jsonAt,
  keyOf,
  keyRange,
  propertiesOf,
  propertyRange,
} from '../../src/syntax/json.js';
import { type Document, type Fix, found, type Impact, type Range, type Transform } from './kit.js';

export const settingAt = (doc: Document, ...path: JsonPath): JsonNode | undefined =>
  doc.kind === 'settings' ? jsonAt(doc, path) : undefined;

export const teamsFlagOf = (doc: Document): JsonNode | undefined => settingAt(doc, 'env', VARIABLES.teams.name);

export const turnsTeamsOn = (doc: Document): boolean => isOn(teamsFlagOf(doc)?.value);

/** A file whose hooks or status line live in `~/.claude` is someone's user settings, kept in a repository of dotfiles. */
export const isShared = (doc: Document): boolean =>
  (doc.scope === 'project' || doc.scope === 'local') &&
  !/"command": ?"[^\n]{0,80}(?:~|HOME\}?)\/\.claude\//.test(doc.text);

/** A file as `cc-migrate init` writes it was made for today's defaults, so no older default is missed. */
export const isGenerated = (doc: Document): boolean =>
  settingAt(doc, '$schema')?.value === SETTINGS_SCHEMA &&
  propertiesOf(jsonAt(doc, [])).every((property) =>
    ['$schema', 'env', ...Object.keys(SETTINGS)].includes(keyOf(property)),
  ) &&
  !propertiesOf(settingAt(doc, 'env')).some((property) => keyOf(property) in FORMER_VARIABLES);

/** An object or an array may hold secrets, so only its key is shown. */
export const shownRangeOf = (value: JsonNode): Range => (value.children ? keyRange(value) : propertyRange(value));

export const VOIDS_FILE = 'so Claude Code ignores this whole file, deny rules and hooks included';

interface SettingRule extends Description {
  readonly path: JsonPath;
  /** Without it, the key is stale whatever its value. */
  readonly when?: (value: JsonNode, doc: Document) => boolean;
  readonly impact: Impact;
  readonly message: string;
  readonly fix?: (value: JsonNode, doc: Document) => Fix;
}

/** A transform for one key of a settings file. */
export const settingRule = ({ path, when, impact, message, fix, ...description }: SettingRule): Transform => ({
  ...description,
  triggers: path.slice(-1),
  find(doc) {
    const value = settingAt(doc, ...path);
    if (!value || when?.(value, doc) === false) return [];
    const blocksOthers = message.includes(VOIDS_FILE);
    return [{ blocksOthers, ...found(shownRangeOf(value), impact, message, fix?.(value, doc)) }];
  },
});
