import { dirname, join, resolve } from 'node:path';
import type { Definition, Document } from '../model/document.js';
import type { Plugin } from '../model/project.js';
import { manifestsOf } from '../syntax/hooks.js';
import { itemsOf, type JsonNode, jsonAt, memberAt } from '../syntax/json.js';
import { isDocument, loadDocument } from './documents.js';

function manifestIn(folder: string, name: string): Document | undefined {
  return [loadDocument(folder, join(folder, '.claude-plugin', name))].find(isDocument);
}

const stringsOf = (node: JsonNode | undefined): string[] =>
  [node, ...itemsOf(node)].flatMap((item) => (item?.type === 'string' ? [item.value] : []));

/** The plugins that a folder's marketplace keeps in this repository. */
export function pluginsListedIn(folder: string): Plugin[] {
  const marketplace = manifestIn(folder, 'marketplace.json');
  return itemsOf(marketplace && jsonAt(marketplace, ['plugins'])).flatMap((entry) => {
    const [[name], [source]] = [stringsOf(memberAt(entry, 'name')), stringsOf(memberAt(entry, 'source'))];
    return name && source ? [{ name, home: resolve(folder, source) }] : [];
  });
}

export function pluginNameIn(folder: string): string | undefined {
  const manifest = manifestIn(folder, 'plugin.json');
  return stringsOf(manifest && jsonAt(manifest, ['name']))[0];
}

/** A file or folder that a manifest names, and what it holds. */
export interface Component {
  readonly path: string;
  readonly holds: Definition | 'hooks';
}

const COMPONENTS = { agents: 'agent', commands: 'command', skills: 'skill', hooks: 'hooks' } as const;

export function componentsOf(doc: Document): Component[] {
  if (!dirname(doc.file).endsWith('.claude-plugin')) return [];
  return manifestsOf(doc).flatMap((manifest) => {
    const home = resolve(dirname(doc.file), '..', stringsOf(memberAt(manifest, 'source'))[0] ?? '');
    return Object.entries(COMPONENTS).flatMap(([key, holds]) =>
      stringsOf(memberAt(manifest, key)).map((path) => ({ path: resolve(home, path), holds })),
    );
  });
}
