import { relative, resolve, sep } from 'node:path';
import { itemsOf, type JsonNode, jsonAt, keyRange, replaceProperty } from '../../src/syntax/json.js';
import { type Context, type Document, type Draft, found, review, type Transform } from '../common/kit.js';

const REFUSED = 'Claude Code does not load this plugin';

const isManifest = (doc: Document): boolean => doc.role === 'live' && /\.claude-plugin.plugin\.json$/.test(doc.file);

/** The paths that Claude Code takes for this one; none if that is not clear. */
function validPaths(doc: Document, key: string, { value: path }: JsonNode, { project }: Context): string[] {
  if (typeof path !== 'string' || !/^(?:\.\/|\.?\w|\.$)/.test(path)) return [];
  const dotted = /^\.(?:\/|$)/.test(path) ? path : `./${path}`;
  if (key !== 'agents' || path.endsWith('.md')) return [dotted];
  const home = resolve(doc.file, '../..');
  return project
    .everything()
    .filter(({ definition, file }) => definition === 'agent' && file.startsWith(resolve(home, path) + sep))
    .map(({ file }) => `./${relative(home, file).replaceAll(sep, '/')}`);
}

function pathFindings(doc: Document, key: string, context: Context): Draft[] {
  const field = jsonAt(doc, [key]);
  if (!field) return [];
  // Hooks may be given inline, and commands as a map.
  const items =
    field.type === 'string' ? [field] : itemsOf(field).filter(({ type }) => key !== 'hooks' || type === 'string');
  const paths = items.map((item) => validPaths(doc, key, item, context));
  if (items.every((item, index) => paths[index]?.join() === item.value)) return [];
  // A list of bare words may name the commands, and not their files.
  const arePaths =
    key === 'agents' || items.every(({ value }) => /[./]/.test(value) || (field.type === 'string' && key !== 'hooks'));
  const isWhole = arePaths && paths.every(({ length }) => length > 0) && items.length >= itemsOf(field).length;
  const value = field.type === 'string' && key !== 'agents' ? paths.flat()[0] : paths.flat();
  const message = `${REFUSED}, as \`${key}\` takes only paths that start with "./"${key === 'agents' ? ' and end in ".md"' : ''}.`;
  return [
    found(keyRange(field), 'error', message, isWhole ? review(replaceProperty(doc, field, key, value)) : undefined),
  ];
}

function nameFindings(doc: Document): Draft[] {
  const root = jsonAt(doc, []);
  const name = jsonAt(doc, ['name']);
  if (!root || (name?.type === 'string' && /^\S+$/.test(name.value))) return [];
  const place = name ? keyRange(name) : { start: root.offset, end: root.offset + 1 };
  return [found(place, 'error', `${REFUSED}, as it needs a \`name\` without spaces.`)];
}

export const pluginManifest: Transform = {
  id: 'plugin-manifest',
  title: "A plugin's manifest is refused",
  explanation:
    'One invalid path keeps the whole plugin from loading. After review, a path gets its `./`, and a folder under `agents` becomes the list of its files.',
  example: { before: '{ "name": "kit", "skills": "lib" }', after: '{ "name": "kit", "skills": "./lib" }' },
  triggers: [],
  isAlwaysFor: isManifest,
  isCheck: true,
  find: (doc, context) => [
    ...nameFindings(doc),
    ...['agents', 'commands', 'skills', 'hooks'].flatMap((key) => pathFindings(doc, key, context)),
  ],
};
