import { isOn, VARIABLES } from '../../src/catalogue/variables.js';
import { type JsonNode, type JsonPath, jsonAt } from '../../src/syntax/json.js';
import type { Document } from './kit.js';

export const settingAt = (doc: Document, ...path: JsonPath): JsonNode | undefined =>
  doc.kind === 'settings' ? jsonAt(doc, path) : undefined;

export const teamsFlagOf = (doc: Document): JsonNode | undefined => settingAt(doc, 'env', VARIABLES.teams.name);

export const turnsTeamsOn = (doc: Document): boolean => isOn(teamsFlagOf(doc)?.value);
