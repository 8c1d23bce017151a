import { dirname } from 'node:path';
import { type JsonNode, jsonAt, keyOf, propertiesOf } from '../../src/syntax/json.js';
import type { Context, Document } from './kit.js';

export const isMcpFile = (doc: Document): boolean => doc.file.endsWith('.mcp.json');

export const serversIn = (doc: Document): JsonNode[] => propertiesOf(jsonAt(doc, ['mcpServers']));

/** The servers of the project that a settings file belongs to. */
export const serverNamesFor = (settings: Document, { project }: Context): string[] =>
  project
    .everything()
    .filter((doc) => isMcpFile(doc) && dirname(doc.file) === dirname(dirname(settings.file)))
    .flatMap((doc) => serversIn(doc).map(keyOf));
