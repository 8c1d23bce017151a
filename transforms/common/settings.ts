import { SETTINGS, SETTINGS_SCHEMA } from '../../src/catalogue/settings.js';
import { FORMER_VARIABLES, isOn, VARIABLES } from '../../src/catalogue/variables.js';
import { type JsonNode, type JsonPath, jsonAt, keyOf, propertiesOf } from '../../src/syntax/json.js';
import type { Document } from './kit.js';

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
