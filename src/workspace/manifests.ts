import { dirname, join, resolve } from 'node:path';
import type { Document } from '../model/document.js';
import type { Plugin } from '../model/project.js';
import { manifestsOf } from '../syntax/hooks.js';
import { itemsOf, type JsonNode, jsonAt, memberAt } from '../syntax/json.js';
import { filesBelow, isDocument, loadDocument } from './documents.js';

export const DEFINITION_FILE = /(?<!README)\.md$/;

function inManifest(folder: string, name: string, key: string): JsonNode | undefined {
  const manifest = loadDocument(folder, join(folder, '.claude-plugin', name));
  return isDocument(manifest) ? jsonAt(manifest, [key]) : undefined;
}

const stringsOf = (node: JsonNode | undefined): string[] =>
  [node, ...itemsOf(node)].flatMap((item) => (item?.type === 'string' ? [item.value] : []));

/** The plugins that a folder's marketplace keeps in this repository. */
export function pluginsListedIn(folder: string): Plugin[] {
  return itemsOf(inManifest(folder, 'marketplace.json', 'plugins')).flatMap((entry) => {
    const [name] = stringsOf(memberAt(entry, 'name'));
    const [source] = stringsOf(memberAt(entry, 'source'));
    return name && source ? [{ name, home: resolve(folder, source) }] : [];
  });
}

export const pluginNameIn = (folder: string): string | undefined =>
  stringsOf(inManifest(folder, 'plugin.json', 'name'))[0];

/** What a pointer tells about the file that it leads to. */
export type Known = Partial<Pick<Document, 'kind' | 'definition'>>;

/** The hooks, agents and commands that a manifest names; not all of them exist. */
export function componentsOf(doc: Document): [file: string, Known][] {
  if (doc.kind !== 'hooks' || !dirname(doc.file).endsWith('.claude-plugin')) return [];
  return manifestsOf(doc).flatMap((manifest) => {
    const home = resolve(doc.file, '../..', stringsOf(memberAt(manifest, 'source'))[0] ?? '');
    const named = (key: string, pattern: RegExp, known: Known): [string, Known][] =>
      stringsOf(memberAt(manifest, key))
        .flatMap((path) => [resolve(home, path), ...filesBelow(resolve(home, path))])
        .filter((file) => pattern.test(file))
        .map((file) => [file, known]);
    return [
      ...named('hooks', /\.json$/, { kind: 'hooks' }),
      ...named('agents', DEFINITION_FILE, { definition: 'agent' }),
      ...named('commands', DEFINITION_FILE, { definition: 'command' }),
    ];
  });
}
